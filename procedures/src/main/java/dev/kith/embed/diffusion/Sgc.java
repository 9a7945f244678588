package dev.kith.embed.diffusion;

import dev.kith.graph.Graph;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.runtime.Job;
import java.util.Arrays;

/**
 * Simple graph convolution (Wu et al., ICML 2019): Ŝ^K·X with Ŝ = D̃^-½(A + I)D̃^-½, a GCN without its weights and
 * nonlinearities. The classifier is left to the user. Time O(K·m·f).
 *
 * <p>Unlike in the paper, features are scaled by column rather than by row; the added self-loops have the mean weight,
 * so that the unit of weights makes no difference; and a directed graph gets D̃⁻¹(A + I).
 */
public final class Sgc extends FeatureDiffusion {
    @Override
    public Declaration declaration() {
        return declare("sgc", ITERATIONS)
                .describedAs("Mixes features over neighbours as a GCN does, without training. A column per feature.")
                .citing("Wu, Zhang, Souza, Fifty, Yu, Weinberger: Simplifying Graph Convolutional Networks, ICML 2019")
                .costing("O(iterations·m·features)");
    }

    @Override
    Propagation step(Graph graph, Config config, Job job) {
        double meanWeight = Arrays.stream(graph.strengths(job)).sum() / graph.arcCount();
        return Propagation.convolution(graph, meanWeight, job);
    }

    @Override
    boolean isStochastic() {
        return false;
    }

    @Override
    double[] coefficients(Config config) {
        return power(config.get(ITERATIONS));
    }
}
