package dev.kith.embed.diffusion;

import dev.kith.graph.Graph;
import dev.kith.linalg.Poisson;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Parameter;
import dev.kith.runtime.Job;

/**
 * Heat-kernel diffusion (Kondor, Lafferty, ICML 2002; in the random-walk form of Chung, PNAS 2007): exp(−t(I − D⁻¹A))·X,
 * the mean of the features at the end of a walk whose length is Poisson with mean t. Time O(t·m·f).
 *
 * <p>Features are first scaled, and the series is cut at the tolerance.
 */
public final class HeatKernel extends FeatureDiffusion {
    static final Parameter<Double> TIME = Parameter.number("diffusionTime", 0.001, 500)
            .withDefault(5.0)
            .describedAs("The mean length of a walk; more spreads the features further.");

    @Override
    public Declaration declaration() {
        return declare("heatKernel", TIME, TOLERANCE)
                .describedAs("Lets features spread through the graph like heat. A column per feature.")
                .citing("Chung: The Heat Kernel as the PageRank of a Graph, PNAS 2007")
                .costing("O(diffusionTime·m·features)");
    }

    @Override
    Propagation step(Graph graph, Config config, Job job) {
        return Propagation.walk(graph, 1, job);
    }

    @Override
    double[] coefficients(Config config) {
        double[] chances = Poisson.exactly(config.get(TIME));
        return truncated(length -> chances[length], config.get(TOLERANCE));
    }
}
