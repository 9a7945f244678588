package dev.kith.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Objects;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;

/** Bridges to EJML, whose double-precision algebra is the twin of Kith's own. */
public final class Matrices {
    private Matrices() {}

    /** Values between -1 and 1. */
    public static float[][] random(int rows, int columns, long seed) {
        Random random = new Random(seed);
        float[][] matrix = new float[rows][columns];
        for (float[] row : matrix) {
            for (int k = 0; k < columns; k++) {
                row[k] = random.nextFloat(-1, 1);
            }
        }
        return matrix;
    }

    public static float[][] copy(float[][] rows) {
        return Arrays.stream(rows).map(float[]::clone).toArray(float[][]::new);
    }

    /** In double precision, which EJML would not choose for floats. A null row becomes zeros. */
    public static SimpleMatrix of(float[][] rows) {
        int width = Arrays.stream(rows).filter(Objects::nonNull).findFirst().orElseThrow().length;
        return new SimpleMatrix(rows.length, width)
                .elementOp((int row, int k, double zero) -> rows[row] == null ? 0 : rows[row][k]);
    }

    public static float[][] floats(SimpleMatrix matrix) {
        float[][] rows = new float[matrix.getNumRows()][matrix.getNumCols()];
        for (int row = 0; row < rows.length; row++) {
            for (int k = 0; k < rows[row].length; k++) {
                rows[row][k] = (float) matrix.get(row, k);
            }
        }
        return rows;
    }

    /** The dot products of rows, which unlike coordinates are the same for every valid factorization. */
    public static SimpleMatrix gram(SimpleMatrix rows) {
        return rows.mult(rows.transpose());
    }

    /** Rows that add up to 1, or stay zero. */
    public static SimpleMatrix stochastic(SimpleMatrix matrix) {
        return divideRows(matrix, SimpleMatrix::elementSum);
    }

    /** Rows that have length 1, or stay zero. */
    public static SimpleMatrix unitRows(SimpleMatrix matrix) {
        return divideRows(matrix, SimpleMatrix::normF);
    }

    /** The first {@code rank} columns of UΣ^power. */
    public static SimpleMatrix leftFactor(SimpleMatrix matrix, int rank, double power) {
        var svd = matrix.svd(true);
        return svd.getU()
                .cols(0, rank)
                .elementOp((int row, int k, double value) -> value * Math.pow(svd.getSingleValue(k), power));
    }

    public static void assertClose(SimpleMatrix actual, SimpleMatrix expected, double tolerance) {
        assertThat(actual.hasUncountable()).as("has NaN or infinity").isFalse();
        assertThat(actual.minus(expected).elementMaxAbs())
                .as("largest difference")
                .isLessThanOrEqualTo(tolerance);
    }

    public static void assertClose(float[][] actual, SimpleMatrix expected, double tolerance) {
        assertClose(of(actual), expected, tolerance);
    }

    private static SimpleMatrix divideRows(SimpleMatrix matrix, ToDoubleFunction<SimpleMatrix> size) {
        double[] sizes = IntStream.range(0, matrix.getNumRows())
                .mapToDouble(row -> size.applyAsDouble(matrix.getRow(row)))
                .toArray();
        return matrix.elementOp((int row, int k, double value) -> sizes[row] == 0 ? 0 : value / sizes[row]);
    }
}
