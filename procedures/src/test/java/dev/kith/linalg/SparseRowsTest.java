package dev.kith.linalg;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparseRowsTest {
    @Property(seed = "1", tries = 100)
    void productsEqualThoseOfTheDenseMatrix(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 40) int rows,
            @ForAll @IntRange(min = 1, max = 40) int columns) {
        SimpleMatrix x = Matrices.of(Matrices.random(rows, columns, seed))
                .elementOp((int row, int column, double value) -> Math.abs(value) < 0.8 ? 0 : value);
        SparseRows sparse = Jobs.run(job -> SparseRows.of(Matrices.floats(x), job));
        for (float value : sparse.values()) {
            assertThat(value).isNotZero();
        }
        assertActsAs(sparse, x);
        assertActsAs(Jobs.run(sparse::transposed), x.transpose());
    }

    /** Enough entries to be transposed in parts, and a factor large enough to be read ahead in. */
    @ParameterizedTest
    @ValueSource(ints = {3, 16, 42, 130})
    void aLargeMatrixWithLongAndEmptyRowsSurvivesTwoTransposes(int width) {
        int size = 1000;
        int[][] columns = new int[size][];
        float[][] values = new float[size][];
        Arrays.setAll(
                columns,
                row -> IntStream.range(0, row < 5 ? size : row % 7 * 70).toArray());
        Arrays.setAll(values, row -> Matrices.random(1, columns[row].length, row)[0]);
        SparseRows matrix = Jobs.run(job -> SparseRows.joined(columns, values, size, job));
        SparseRows again = Jobs.run(job -> matrix.transposed(job).transposed(job));

        assertArrayEquals(matrix.offsets(), again.offsets());
        assertArrayEquals(matrix.columns(), again.columns());
        assertArrayEquals(matrix.values(), again.values());

        float[][] small = Matrices.random(size, width, 1);
        float[][] expected = new float[size][width];
        float[][] out = new float[size][width];
        Jobs.perform(job -> matrix.multiply(small, expected, job));
        Jobs.perform(job -> matrix.multiply(Arrays.copyOf(small, 300_000), out, job));
        assertArrayEquals(expected, out);
    }

    private static void assertActsAs(SparseRows sparse, SimpleMatrix dense) {
        float[][] right = Matrices.random(sparse.columnCount(), 19, 1);
        float[][] out = Matrices.random(sparse.rowCount(), 19, 2);
        Jobs.perform(job -> sparse.multiply(right, out, job));
        assertClose(out, dense.mult(Matrices.of(right)), 1e-5);
    }
}
