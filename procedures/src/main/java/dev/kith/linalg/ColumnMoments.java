package dev.kith.linalg;

import dev.kith.runtime.Job;

/** Each column's mean, variance and number of non-zeros, by updates that a large common offset does not upset. */
public final class ColumnMoments {
    /** Fixed, so that the order of additions is. */
    private static final int MAX_SLABS = 64;

    private static final int MIN_ROWS_PER_SLAB = 1024;

    private final double[] means;
    private final double[] squaredDeviations;
    private final int[] nonZeros;
    private int count;

    private ColumnMoments(int width) {
        means = new double[width];
        squaredDeviations = new double[width];
        nonZeros = new int[width];
    }

    public static ColumnMoments of(float[][] rows, Job job) {
        ColumnMoments[] slabs = new ColumnMoments[Math.min(MAX_SLABS, 1 + rows.length / MIN_ROWS_PER_SLAB)];
        job.forEachPart(slabs.length, (worker, slab) -> {
            slabs[slab] = new ColumnMoments(Dense.width(rows));
            int end = (int) ((slab + 1L) * rows.length / slabs.length);
            for (int row = (int) ((long) slab * rows.length / slabs.length); row < end; row++) {
                job.checkEvery(row);
                slabs[slab].add(rows[row]);
            }
        });
        for (int slab = 1; slab < slabs.length; slab++) {
            slabs[0].merge(slabs[slab]);
        }
        return slabs[0];
    }

    public double mean(int column) {
        return means[column];
    }

    /** Exactly 0 for a constant column. */
    public double variance(int column) {
        return squaredDeviations[column] / Math.max(1, count);
    }

    public int nonZeros(int column) {
        return nonZeros[column];
    }

    /** Welford's update. */
    private void add(float[] row) {
        double share = 1.0 / ++count;
        for (int k = 0; k < row.length; k++) {
            double step = row[k] - means[k];
            means[k] += share * step;
            squaredDeviations[k] += step * (row[k] - means[k]);
            nonZeros[k] += row[k] != 0 ? 1 : 0;
        }
    }

    /** The same for many rows at once. */
    private void merge(ColumnMoments other) {
        double share = (double) other.count / (count + other.count);
        for (int k = 0; k < means.length; k++) {
            double step = other.means[k] - means[k];
            means[k] += share * step;
            squaredDeviations[k] += other.squaredDeviations[k] + step * step * share * count;
            nonZeros[k] += other.nonZeros[k];
        }
        count += other.count;
    }
}
