package dev.kith.linalg;

import dev.kith.runtime.Job;

/** The least and the greatest value in each column of a matrix that has a row or more. */
public record ColumnRanges(float[] least, float[] greatest) {
    public static ColumnRanges of(float[][] rows, Job job) {
        ColumnRanges all = ofRow(rows[0]);
        job.forEach(rows.length, rows[0].length, (worker, from, to) -> {
            ColumnRanges own = ofRow(rows[from]);
            for (int row = from + 1; row < to; row++) {
                own.include(rows[row]);
            }
            synchronized (all) {
                all.include(own.least);
                all.include(own.greatest);
            }
        });
        return all;
    }

    public float largestMagnitude(int column) {
        return Math.max(-least[column], greatest[column]);
    }

    private static ColumnRanges ofRow(float[] row) {
        return new ColumnRanges(row.clone(), row.clone());
    }

    private void include(float[] row) {
        for (int k = 0; k < row.length; k++) {
            least[k] = Math.min(least[k], row[k]);
            greatest[k] = Math.max(greatest[k], row[k]);
        }
    }
}
