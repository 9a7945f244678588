package dev.kith.embed.structural;

import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.Vectors;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import org.apache.commons.lang3.ArrayUtils;

/**
 * EMBER (Jin et al., KDD 2019): {@link XNetMF} for weighted, directed graphs. A node has one histogram of the weighted
 * degrees that its outgoing paths reach and one for its incoming paths, and landmarks are drawn in proportion to
 * degree. Time O(m·hubDegree + n·d²) at worst for two hops.
 *
 * <p>Departures: weights are in units of their mean; of several shortest paths the heaviest counts; degrees are
 * interpolated between bins; hubs are approximated ({@link HopHistograms}); both directions weigh the same by default;
 * and an undirected graph has one histogram rather than the same one twice.
 */
public final class Ember implements Embedder {
    static final Parameter<Double> DISCOUNT = HopHistograms.discount(0.1);
    static final Parameter<Double> INCOMING_WEIGHT = Parameter.number("incomingWeight", 0, 1e6)
            .withDefault(1.0)
            .describedAs("What incoming paths count relative to outgoing ones, in a directed graph.");

    @Override
    public Declaration declaration() {
        return Declaration.of("ember", Kind.ROLE, "feature factorization")
                .describedAs("xNetMF for weighted, directed graphs: histograms of the degrees along outgoing and"
                        + " incoming paths, compared with landmark nodes.")
                .citing("Jin et al.: Smart Roles: Inferring Professional Roles in Email Networks, KDD 2019")
                .costing("O(m·hubDegree + n·d²) at worst, for two hops")
                .with(Trait.WEIGHTS, Trait.DIRECTION, Trait.ORDER_INDEPENDENT, Trait.TRANSFERS)
                .taking(Landmarks.DIMENSION, HopHistograms.HOPS, DISCOUNT, Landmarks.GAMMA)
                .taking(DegreeBins.INTERPOLATE, HopHistograms.HUB_DEGREE, INCOMING_WEIGHT);
    }

    @Override
    public long bytes(Size size, Config config) {
        int bins = DegreeBins.countFor((double) size.undirectedArcs());
        int sides = size.directed() ? 2 : 1;
        return size.undirectedCopyBytes()
                + Strengths.bytes(size)
                + 12 * size.nodes()
                + sides * Bytes.matrix(size.nodes(), bins)
                + Math.max(
                        search(config).scratchBytes(size, bins),
                        Landmarks.bytes(size, sides * bins, config.get(Landmarks.DIMENSION)));
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        Graph graph = input.graph();
        double incomingWeight = config.get(INCOMING_WEIGHT);
        if (!graph.isDirected() && incomingWeight != 1) {
            throw new KithException("incomingWeight has no effect on an undirected graph. Project it with orientation"
                    + " 'NATURAL', or drop the key.");
        }
        Graph reversed = graph.reversed(job);
        Strengths strengths = Strengths.of(graph, reversed, input.model(), job);
        DegreeBins bins = DegreeBins.learn(strengths.total(), config.get(DegreeBins.INTERPOLATE), input.model(), job);
        float[][] described = search(config).of(graph, bins, strengths.unit(), job);
        if (graph.isDirected()) {
            append(described, search(config).of(reversed, bins, strengths.unit(), job), (float) incomingWeight, job);
        }
        int dimension = config.get(Landmarks.DIMENSION);
        Landmarks.Similarity similarity =
                new Landmarks.Similarity(Dense.width(described), config.get(Landmarks.GAMMA), 0);
        Landmarks landmarks =
                Landmarks.learn(described, node -> strengths.total()[node], dimension, similarity, input.model(), job);
        return Embedding.of(dimension, landmarks.embed(described, dimension, job));
    }

    private static void append(float[][] outgoing, float[][] incoming, float incomingWeight, Job job) {
        job.forEach(outgoing.length, 2L * Dense.width(outgoing), (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                Vectors.scale(incoming[node], incomingWeight);
                outgoing[node] = ArrayUtils.addAll(outgoing[node], incoming[node]);
            }
        });
    }

    private static HopHistograms search(Config config) {
        return new HopHistograms(
                config.get(HopHistograms.HOPS), config.get(DISCOUNT), config.get(HopHistograms.HUB_DEGREE));
    }
}
