package dev.kith.embed.factorization;

import dev.kith.graph.Features;
import dev.kith.linalg.Dense;
import dev.kith.linalg.SparseRows;
import dev.kith.linalg.Svd;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;

/** The leading left singular vectors of the features' TF-IDF matrix. */
final class FeatureBasis {
    private static final int POWER_ROUNDS = 2;

    private FeatureBasis() {}

    /** The estimate cannot know how many values are zero, and so assumes that none is. */
    static long bytes(Size size, int rank) {
        long values = size.nodes() * size.featureWidth();
        return 2 * SparseRows.bytes(size.nodes() + size.featureWidth(), values)
                + 24L * size.featureWidth()
                + Svd.randomizedBytes(size.nodes(), size.featureWidth(), rank, size.threads());
    }

    /** Orthonormal columns: {@code rank} of them, or as many as the features span. */
    static float[][] of(Features features, int rank, Job job) {
        job.phase("reducing features");
        float[][] raw = features.rows();
        FeatureUnits units = new FeatureUnits(features, job);
        Dense.RowSource weighted = (node, row) -> {
            for (int column = 0; column < row.length; column++) {
                row[column] = units.standardized(node, column) * units.rarity(column);
            }
            return row;
        };
        SparseRows tfIdf = SparseRows.of(raw.length, features.width(), weighted, job);
        if (tfIdf.values().length == 0) {
            throw new KithException("The featureProperties are the same on every node, and so say nothing. Name"
                    + " others, or use a method that needs none, such as 'vicinity'.");
        }

        Svd.Factors factors = Svd.randomized(
                raw.length,
                features.width(),
                tfIdf.operator(job),
                tfIdf.transposed(job).operator(job),
                Math.min(rank, Math.min(raw.length, features.width())),
                POWER_ROUNDS,
                0,
                job);
        return Dense.firstColumns(factors.rows(), Svd.resolved(factors.singularValues()), job);
    }
}
