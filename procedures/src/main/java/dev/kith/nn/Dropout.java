package dev.kith.nn;

import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;

/** A random mask (Srivastava et al. 2014) that is never stored: its seed gives it again for the gradient. */
record Dropout(double rate, long seed) {
    private static final int BITS = 16;
    private static final int LEVELS = 1 << BITS;

    float[][] of(float[][] matrix, Job job) {
        return Rows.map(matrix, job, (row, values) -> apply(row, values, 0, values.length));
    }

    /** Masks the values of row {@code row}, in place. */
    void apply(int row, float[] values, int from, int to) {
        int threshold = (int) (rate * LEVELS);
        float gain = (float) LEVELS / (LEVELS - threshold);
        long rowSeed = Seeds.mix(seed, row);
        for (int start = from; start < to; start += Long.SIZE / BITS) {
            long bits = Seeds.mix(rowSeed, start);
            for (int k = start; k < Math.min(to, start + Long.SIZE / BITS); k++, bits >>>= BITS) {
                // The sign bit, since a branch here is mispredicted every other time.
                values[k] *= gain * ((threshold - 1 - (int) (bits & (LEVELS - 1))) >>> 31);
            }
        }
    }
}
