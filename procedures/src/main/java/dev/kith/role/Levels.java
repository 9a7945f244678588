package dev.kith.role;

import dev.kith.model.Model;

/**
 * Prepares rows for a non-negative factorization by sharing each value among a few levels. That lets a low or middling
 * value define a role as well as a high one; otherwise only proportions would count, and a hub would look like a leaf
 * writ large.
 *
 * @param weights how much each column counts
 * @param reach how many levels away a value stops counting
 */
public record Levels(float[] lowest, float[] highest, float[] weights, int reach) {
    public static final int COUNT = 4;

    /** A range this narrow is rounding error, which must not be stretched into a difference. */
    private static final float MIN_RANGE = 1e-4f;

    /** How one kind of row is levelled. */
    public interface Scheme {
        /** How much each column counts. */
        float[] weights();

        int reach();

        /** The least span of a column's levels, so that a small spread is not taken for different roles. */
        default float leastRange(int column) {
            return 0;
        }
    }

    /** Those of a given model, or else those that span the values of {@code sample}. */
    static Levels of(Model model, float[][] sample, Scheme scheme) {
        float[] weights = scheme.weights();
        float[][] rows = model.matrix("levels", 3, weights.length, () -> {
            float[] lowest = sample[0].clone();
            float[] highest = sample[0].clone();
            for (float[] row : sample) {
                for (int k = 0; k < row.length; k++) {
                    lowest[k] = Math.min(lowest[k], row[k]);
                    highest[k] = Math.max(highest[k], row[k]);
                }
            }
            for (int k = 0; k < highest.length; k++) {
                highest[k] = Math.max(highest[k], lowest[k] + scheme.leastRange(k));
            }
            return new float[][] {lowest, highest, weights};
        });
        return new Levels(rows[0], rows[1], rows[2], scheme.reach());
    }

    int width() {
        return COUNT * weights.length;
    }

    float[] encode(float[] row) {
        float[] levels = new float[width()];
        for (int k = 0; k < row.length; k++) {
            float range = highest[k] - lowest[k];
            float position =
                    range > MIN_RANGE ? (COUNT - 1) * Math.max(0, Math.min(1, (row[k] - lowest[k]) / range)) : 0;
            for (int level = 0; level < COUNT; level++) {
                levels[COUNT * k + level] = weights[k] * Math.max(0, 1 - Math.abs(position - level) / reach);
            }
        }
        return levels;
    }
}
