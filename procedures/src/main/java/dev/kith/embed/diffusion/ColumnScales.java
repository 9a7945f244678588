package dev.kith.embed.diffusion;

import dev.kith.graph.Features;
import dev.kith.linalg.ColumnRanges;
import dev.kith.runtime.Job;
import java.util.Arrays;

/** Maps each column's values x to (x − origin)·factor, and its absent values to 0. */
final class ColumnScales {
    private final float[] origins;
    private final float[] factors;
    private final float[][] rows;
    private final ColumnGroup[] groups;

    private ColumnScales(Features features) {
        origins = new float[features.width()];
        factors = new float[features.width()];
        Arrays.fill(factors, 1);
        rows = features.rows();
        groups = ColumnGroup.groupColumns(features).toArray(ColumnGroup[]::new);
    }

    /** Gives the stored values. */
    static ColumnScales none(Features features) {
        ColumnScales scales = new ColumnScales(features);
        for (int k = 0; k < features.width(); k++) {
            scales.origins[k] = (float) -features.columns().get(k).origin();
        }
        return scales;
    }

    /**
     * Gives each column a range of 1. One that lies to one side of 0, such as a year, is moved to start there; in the
     * others 0 stays 0, so words and flags are unchanged. A constant becomes its sign.
     */
    static ColumnScales toUnitRange(Features features, Job job) {
        ColumnRanges ranges = ColumnRanges.of(features.rows(), job);
        float[] least = ranges.least();
        float[] greatest = ranges.greatest();
        ColumnScales scales = new ColumnScales(features);
        for (int k = 0; k < least.length; k++) {
            double range = (double) greatest[k] - least[k];
            scales.origins[k] = range == 0 ? 0 : Math.max(least[k], Math.min(0, greatest[k]));
            scales.factors[k] = (float) (1 / Math.max(Float.MIN_NORMAL, range == 0 ? Math.abs(least[k]) : range));
        }
        return scales;
    }

    /** Scales the entry in the node's row, which is the column's mean if the value is absent. */
    float scaleValue(int node, int column) {
        return (rows[node][column] - origins[column]) * factors[column];
    }

    /** Adds the scaled row of {@code node}, times {@code weight}, to {@code sum}. */
    void add(float[] sum, double weight, int node) {
        float times = (float) weight;
        if (times == 0) {
            return;
        }
        float[] row = rows[node];
        for (ColumnGroup group : groups) {
            if (!group.absentNodes().get(node)) {
                for (int k = group.from(), end = group.to(); k < end; k++) {
                    sum[k] += (row[k] - origins[k]) * factors[k] * times;
                }
            }
        }
    }
}
