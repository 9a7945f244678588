package dev.kith.linalg;

import dev.kith.runtime.KithException;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/** The eigenvalues of a small symmetric matrix, from the largest down, and their eigenvectors. */
public final class SymmetricEigen {
    private final EigenDecomposition_F64<DMatrixRMaj> eigen;
    private final int[] order;

    /** May overwrite {@code matrix}. */
    public SymmetricEigen(DMatrixRMaj matrix) {
        eigen = DecompositionFactory_DDRM.eig(matrix.numRows, true, true);
        if (!eigen.decompose(matrix)) {
            throw new KithException("The factorization did not converge. Try another randomSeed.");
        }
        order = IntStream.range(0, matrix.numRows).toArray();
        IntArrays.stableSort(order, (a, b) -> Double.compare(eigen.getEigenvalue(b).real, eigen.getEigenvalue(a).real));
    }

    public double[] values() {
        return Arrays.stream(order)
                .mapToDouble(k -> eigen.getEigenvalue(k).real)
                .toArray();
    }

    /** As columns. */
    public DMatrixRMaj vectors() {
        return CommonOps_DDRM.concatColumnsMulti(
                Arrays.stream(order).mapToObj(eigen::getEigenVector).toArray(DMatrixRMaj[]::new));
    }

    /** The first {@code count} eigenvectors as columns, each of the given length. */
    public float[][] vectors(int count, IntToDoubleFunction length) {
        float[][] columns = new float[order.length][count];
        for (int column = 0; column < count; column++) {
            double scale = length.applyAsDouble(column);
            DMatrixRMaj vector = Objects.requireNonNull(eigen.getEigenVector(order[column]));
            for (int k = 0; k < columns.length; k++) {
                columns[k][column] = (float) (vector.data[k] * scale);
            }
        }
        return columns;
    }
}
