package dev.kith.embed.diffusion;

import dev.kith.graph.Graph;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Parameter;
import dev.kith.runtime.Job;

/**
 * Personalized PageRank diffusion (Page, Brin, Motwani, Winograd 1999): Σ (1 − c)·c^k·(D⁻¹A)^k·X for the damping factor
 * c, each node's mean of the features under its own PageRank vector. Time O(m·f·log(tolerance) / log(c)).
 *
 * <p>Features are first scaled, the series is cut at the tolerance, and a walk stays at a node that has no way out.
 */
public final class PageRankDiffusion extends FeatureDiffusion {
    static final Parameter<Double> DAMPING = Parameter.number("dampingFactor", 0.001, 0.99)
            .withDefault(0.85)
            .describedAs("The chance that a walk goes on; more spreads the features further.");

    @Override
    public Declaration declaration() {
        return declare("pageRank", DAMPING, TOLERANCE)
                .describedAs("Averages features by each node's personalized PageRank. A column per feature.")
                .citing("Page, Brin, Motwani, Winograd: The PageRank Citation Ranking, Stanford InfoLab 1999")
                .costing("O(m·features·log(tolerance) / log(dampingFactor))");
    }

    @Override
    Propagation step(Graph graph, Config config, Job job) {
        return Propagation.walk(graph, 1, job);
    }

    @Override
    double[] coefficients(Config config) {
        double damping = config.get(DAMPING);
        return truncated(length -> (1 - damping) * Math.pow(damping, length), config.get(TOLERANCE));
    }
}
