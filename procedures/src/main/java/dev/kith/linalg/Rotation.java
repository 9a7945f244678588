package dev.kith.linalg;

import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;

/**
 * A fixed rotation that spreads a vector's length evenly over its coordinates: random signs, then a Walsh-Hadamard
 * transform (Ailon, Chazelle, STOC 2006). Distances and angles stay as they are.
 *
 * <p>Neo4j's vector index by default clips the largest coordinates and rounds the rest, and so cannot find a vector
 * whose length lies in a few of them.
 */
public final class Rotation {
    private final int block;
    private final float[] factors;

    public Rotation(int dimension) {
        block = Integer.highestOneBit(dimension);
        factors = new float[block];
        for (int k = 0; k < block; k++) {
            factors[k] = (float) ((Seeds.mix(0, k) < 0 ? -1 : 1) / Math.sqrt(block));
        }
    }

    public void apply(float[][] rows, Job job) {
        job.forEach(rows.length, 8L * block, (worker, from, to) -> {
            for (int row = from; row < to; row++) {
                apply(rows[row]);
            }
        });
    }

    /** The transform takes a power of two, so other lengths are covered by two overlapping blocks. */
    public void apply(float[] row) {
        transform(row, 0);
        if (row.length > block) {
            transform(row, row.length - block);
        }
    }

    private void transform(float[] row, int start) {
        for (int k = 0; k < block; k++) {
            row[start + k] *= factors[k];
        }
        for (int half = 1; half < block; half *= 2) {
            for (int pair = 0; pair < block / 2; pair++) {
                int low = start + pair + (pair & -half);
                float difference = row[low] - row[low + half];
                row[low] += row[low + half];
                row[low + half] = difference;
            }
        }
    }
}
