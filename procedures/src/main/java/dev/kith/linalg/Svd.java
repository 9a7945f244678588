package dev.kith.linalg;

import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.Arrays;

/** Singular value decompositions X = UΣVᵀ of tall matrices, and of large operators by random projection. */
public final class Svd {
    /** The eigenproblem on a matrix of this width cannot be cancelled, and takes most of a second. */
    public static final int MAX_RANK = 512;

    /** The columns that {@link #randomized} carries beyond the rank. */
    public static final int OVERSAMPLING = 10;

    /** Below this share of the largest, a squared singular value is rounding error. */
    private static final double NOISE = 1e-7;

    /** Below this share of the largest, {@link #thin} cannot tell a singular value from 0. */
    private static final double RESOLUTION = 2e-3;

    /** A matrix that is known only by its products with tall ones. */
    public interface Operator {
        void multiply(float[][] x, float[][] out);

        /** A product that may be cut to the share {@code effort} of the work, for rounds whose errors later ones undo. */
        default void multiplyRoughly(float[][] x, float[][] out, double effort) {
            multiply(x, out);
        }
    }

    private Svd() {}

    public static long thinBytes(long rows, int width, int threads) {
        return Dense.scratchBytes(rows, width, threads) + 40L * width * width;
    }

    public static long randomizedBytes(long rows, int rank, int threads) {
        return randomizedBytes(rows, rows, rank, threads);
    }

    public static long randomizedBytes(long rows, long columns, int rank, int threads) {
        return Bytes.matrix(rows + columns, rank + OVERSAMPLING)
                + thinBytes(Math.max(rows, columns), rank + OVERSAMPLING, threads);
    }

    /**
     * Replaces a tall matrix by the first {@code rank} columns of UΣ^power; power 0 orthonormalizes it. It works
     * through XᵀX, which takes two passes and resolves singular values down to a thousandth of the largest.
     *
     * @return the singular values, largest first
     */
    public static double[] thin(float[][] x, int rank, double power, Job job) {
        SymmetricEigen gram = new SymmetricEigen(Dense.innerProducts(x, x, job));
        double[] squares = gram.values();
        double floor = Math.max(Float.MIN_NORMAL, NOISE * squares[0]);
        double[] singularValues = new double[rank];
        Arrays.setAll(singularValues, column -> Math.sqrt(Math.max(floor, squares[column])));
        Dense.transform(x, gram.vectors(rank, column -> Math.pow(singularValues[column], power - 1)), job);
        return singularValues;
    }

    /** UΣ^power and the singular values, largest first. */
    public record Factors(float[][] rows, double[] singularValues) {
        /** Multiplies {@code x} by Σ⁻¹, clearing the columns whose σ cannot be told from rounding error. */
        public void divideBySingularValues(float[][] x, Job job) {
            double floor = Math.max(Float.MIN_NORMAL, NOISE * singularValues[0] * singularValues[0]);
            float[] inverses = new float[singularValues.length];
            for (int k = 0; k < inverses.length; k++) {
                inverses[k] = singularValues[k] * singularValues[k] > 2 * floor ? (float) (1 / singularValues[k]) : 0;
            }
            job.forEach(x.length, inverses.length, (worker, from, to) -> {
                for (int row = from; row < to; row++) {
                    for (int k = 0; k < inverses.length; k++) {
                        x[row][k] *= inverses[k];
                    }
                }
            });
        }
    }

    /** The leading {@code rank} factors of an operator on {@code size} rows (Halko, Martinsson, Tropp 2011). */
    public static Factors randomized(
            int size, Operator matrix, Operator transposed, int rank, int rounds, double power, Job job) {
        return randomized(size, size, matrix, transposed, rank, rounds, power, job);
    }

    /** The same for an operator of any shape; the rank is at most its shorter side. */
    public static Factors randomized(
            int rows, int columns, Operator matrix, Operator transposed, int rank, int rounds, double power, Job job) {
        int width = Math.min(Math.min(rows, columns), rank + OVERSAMPLING);
        float[][] left = Dense.uniform(rows, width, 1, job.seed(), job);
        float[][] right = Dense.zeros(columns, width, job);
        for (int round = 0; round <= rounds; round++) {
            job.phase("factorizing", round, rounds + 1);
            transposed.multiplyRoughly(left, right, Math.pow((round + 0.5) / (rounds + 1), 2));
            thin(right, width, 0, job);
            matrix.multiplyRoughly(right, left, Math.pow((round + 1.0) / (rounds + 1), 2));
            if (round < rounds) {
                thin(left, width, 0, job);
            }
        }
        // Narrowing makes new rows, for which this matrix leaves the room.
        Arrays.fill(right, null);
        return new Factors(left, thin(left, rank, power, job));
    }

    /** How many of these singular values, the largest first, can be told from 0. */
    public static int resolved(double[] singularValues) {
        return (int) Arrays.stream(singularValues)
                .filter(value -> value > RESOLUTION * singularValues[0])
                .count();
    }
}
