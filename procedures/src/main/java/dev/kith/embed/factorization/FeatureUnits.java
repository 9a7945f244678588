package dev.kith.embed.factorization;

import dev.kith.graph.FeatureColumn;
import dev.kith.graph.Features;
import dev.kith.linalg.ColumnMoments;
import dev.kith.runtime.Job;
import java.util.BitSet;

/**
 * Frees each feature of its unit. One that most nodes have is measured in standard deviations from its mean. One that
 * is mostly zero, such as the count of a word, keeps its zeros and is measured by its other values' root mean square.
 * Absent values take no part in these statistics, and become 0.
 */
final class FeatureUnits {
    private final float[][] rows;
    private final FeatureColumn[] columns;
    private final double[] origins;
    private final double[] factors;
    private final double[] rarities;

    FeatureUnits(Features features, Job job) {
        int width = features.width();
        origins = new double[width];
        factors = new double[width];
        rarities = new double[width];
        rows = features.rows();
        columns = features.columns().toArray(FeatureColumn[]::new);
        ColumnMoments moments = ColumnMoments.of(features.rows(), job);
        for (int k = 0; k < width; k++) {
            if (moments.variance(k) > 0) {
                // The rows hold the mean in place of an absent value, which adds nothing to the squared deviations.
                BitSet absentNodes = columns[k].absentNodes();
                int absentCount = absentNodes.cardinality();
                int nodes = rows.length - absentCount;
                double variance = moments.variance(k) * ((double) rows.length / nodes);
                boolean isFillNonZero = absentCount > 0 && rows[absentNodes.nextSetBit(0)][k] != 0;
                int nonZeros = moments.nonZeros(k) - (isFillNonZero ? absentCount : 0);
                boolean common = nonZeros > nodes / 2;
                double share = common ? 1 : (double) nonZeros / nodes;
                origins[k] = common ? moments.mean(k) : 0;
                factors[k] = Math.sqrt(share / (variance + Math.pow(moments.mean(k) - origins[k], 2)));
                rarities[k] = Math.log(common ? 2 : 1 / share);
            }
        }
    }

    /** 0 for a feature that is the same on every node. */
    float standardized(int node, int column) {
        return columns[column].isAbsent(node) ? 0 : (float) ((rows[node][column] - origins[column]) * factors[column]);
    }

    /** The inverse document frequency, which is ln 2 for all features that most nodes have. */
    float rarity(int column) {
        return (float) rarities[column];
    }
}
