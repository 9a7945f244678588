package dev.kith.nn;

import dev.kith.linalg.Dense;
import dev.kith.linalg.SparseRows;
import dev.kith.linalg.Vectors;
import dev.kith.runtime.Job;

/** Matrix operations that give a new matrix and leave their arguments alone, as a tape needs. */
final class Rows {
    /** Changes a copy of row {@code row}. */
    interface Change {
        void apply(int row, float[] values);
    }

    private Rows() {}

    static float[][] map(float[][] matrix, Job job, Change change) {
        float[][] result = new float[matrix.length][];
        job.forEach(matrix.length, 8L * Dense.width(matrix), (worker, from, to) -> {
            for (int row = from; row < to; row++) {
                result[row] = matrix[row].clone();
                change.apply(row, result[row]);
            }
        });
        return result;
    }

    static float[][] sum(float[][] a, float[][] b, Job job) {
        return map(a, job, (row, values) -> Vectors.addScaled(values, 1, b[row]));
    }

    /** Value by value. */
    static float[][] times(float[][] a, float[][] b, Job job) {
        return map(a, job, (row, values) -> {
            float[] factors = b[row];
            for (int k = 0; k < values.length; k++) {
                values[k] *= factors[k];
            }
        });
    }

    static float[][] product(SparseRows left, float[][] right, Job job) {
        float[][] result = Dense.zeros(left.rowCount(), Dense.width(right), job);
        left.multiply(right, result, job);
        return result;
    }

    /** The transpose of {@code left} times {@code right}. */
    static float[][] transposedProduct(float[][] left, float[][] right, Job job) {
        return Dense.floats(Dense.innerProducts(left, right, job));
    }
}
