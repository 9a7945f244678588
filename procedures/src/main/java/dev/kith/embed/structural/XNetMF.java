package dev.kith.embed.structural;

import static dev.kith.method.CommonKeys.FEATURE_PROPERTIES;

import dev.kith.graph.Features;
import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.model.Model;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import org.apache.commons.lang3.ArrayUtils;

/**
 * xNetMF, the embedding of REGAL (Heimann, Shen, Safavi, Koutra, CIKM 2018): a histogram of the degrees around each
 * node ({@link HopHistograms}), and a factorization of the similarities between those histograms through
 * {@link Landmarks}. Time O(m·hubDegree + n·d²) at worst for two hops.
 *
 * <p>It follows the authors' code, which counts the node itself and does not square the distance. Departures: degrees
 * are interpolated between bins; hubs are approximated; and there are d landmarks, drawn from the distinct histograms.
 */
public final class XNetMF implements Embedder {
    public static final Parameter<Double> DISCOUNT = HopHistograms.discount(0.01);
    static final Parameter<Double> ATTRIBUTE_GAMMA = Parameter.number("attributeGamma", 0, 1e6)
            .withDefault(1.0)
            .describedAs("How fast similarity falls with each value of featureProperties in which two nodes differ."
                    + " Values are categories: equal or not.");

    @Override
    public Declaration declaration() {
        return Declaration.of("xNetMF", Kind.ROLE, "feature factorization")
                .describedAs("Histograms of the degrees around a node, and its categorical attributes, compared with"
                        + " landmark nodes. A model makes the vectors of different graphs comparable.")
                .citing(
                        "Heimann, Shen, Safavi, Koutra: REGAL: Representation Learning-based Graph Alignment, CIKM 2018")
                .costing("O(m·hubDegree + n·d²) at worst, for two hops")
                .with(Trait.ORDER_INDEPENDENT, Trait.TRANSFERS)
                .taking(Landmarks.DIMENSION, HopHistograms.HOPS, DISCOUNT, Landmarks.GAMMA)
                .taking(DegreeBins.INTERPOLATE, HopHistograms.HUB_DEGREE, FEATURE_PROPERTIES, ATTRIBUTE_GAMMA);
    }

    @Override
    public void validate(Config config) {
        if (config.get(FEATURE_PROPERTIES).isEmpty()
                && !config.get(ATTRIBUTE_GAMMA).equals(ATTRIBUTE_GAMMA.fallback())) {
            throw new KithException("attributeGamma has no effect without featureProperties. Name some, or drop it.");
        }
    }

    @Override
    public long bytes(Size size, Config config) {
        int bins = DegreeBins.countFor((double) size.nodes());
        int columns = bins + size.featureWidth();
        long searching = size.simpleCopyBytes() + search(config).scratchBytes(size, bins);
        return 16 * size.nodes()
                + Bytes.matrix(size.nodes(), columns)
                + Math.max(searching, Landmarks.bytes(size, columns, config.get(Landmarks.DIMENSION)));
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        float[][] described = histograms(input.graph().simple(job), config, input.model(), job);
        Landmarks.Similarity similarity = new Landmarks.Similarity(
                Dense.width(described), config.get(Landmarks.GAMMA), config.get(ATTRIBUTE_GAMMA));
        Features attributes = input.features();
        job.forEach(described.length, similarity.measured() + attributes.width(), (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                described[node] = ArrayUtils.addAll(described[node], attributes.encodeCategories(node));
            }
        });
        int dimension = config.get(Landmarks.DIMENSION);
        Landmarks landmarks = Landmarks.learn(described, node -> 1, dimension, similarity, input.model(), job);
        return Embedding.of(dimension, landmarks.embed(described, dimension, job));
    }

    private static float[][] histograms(Graph graph, Config config, Model model, Job job) {
        float[] degrees = Feature.values(graph, job, graph::degree);
        return search(config)
                .of(graph, DegreeBins.learn(degrees, config.get(DegreeBins.INTERPOLATE), model, job), 1, job);
    }

    private static HopHistograms search(Config config) {
        return new HopHistograms(
                config.get(HopHistograms.HOPS), config.get(DISCOUNT), config.get(HopHistograms.HUB_DEGREE));
    }
}
