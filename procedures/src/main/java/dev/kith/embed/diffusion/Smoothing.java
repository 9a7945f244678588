package dev.kith.embed.diffusion;

import dev.kith.graph.Graph;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Parameter;
import dev.kith.runtime.Job;

/**
 * Laplacian smoothing (Li, Han, Wu, AAAI 2018): X ← (1 − γ)·X + γ·D⁻¹A·X, K times. Time O(K·m·f).
 *
 * <p>Unlike in the paper, no self-loops are added, since γ below 1 does their work, and features are first scaled.
 */
public final class Smoothing extends FeatureDiffusion {
    static final Parameter<Double> RATE = Parameter.number("smoothingRate", 0.001, 1)
            .withDefault(0.7)
            .describedAs("The share that a round takes from the neighbours; at 1, a bipartite graph oscillates.");

    @Override
    public Declaration declaration() {
        return declare("smoothing", ITERATIONS, RATE)
                .describedAs("Moves each node's features towards the mean of its neighbours'. A column per feature.")
                .citing("Li, Han, Wu: Deeper Insights into Graph Convolutional Networks for Semi-Supervised Learning,"
                        + " AAAI 2018")
                .costing("O(iterations·m·features)");
    }

    @Override
    Propagation step(Graph graph, Config config, Job job) {
        return Propagation.walk(graph, config.get(RATE), job);
    }

    @Override
    double[] coefficients(Config config) {
        return power(config.get(ITERATIONS));
    }
}
