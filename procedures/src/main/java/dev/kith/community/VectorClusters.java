package dev.kith.community;

import static dev.kith.method.CommonKeys.EMBEDDING_PROPERTY;

import dev.kith.linalg.KMeans;
import dev.kith.method.Assignment;
import dev.kith.method.ChosenVectors;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Embedder;
import dev.kith.method.Input;
import dev.kith.method.Method;
import dev.kith.method.Parameter;
import dev.kith.method.Recipe;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Job;
import java.util.Map;
import java.util.stream.Stream;

/**
 * k-means (Lloyd 1982; see {@link KMeans}) on stored vectors or, if none are named, on a fresh embedding. The clusters
 * are roles or communities according to what the vectors capture.
 */
public final class VectorClusters implements Method<Assignment> {
    public static final Parameter<Integer> K =
            Parameter.integer("k", 1, 10_000).withDefault(10).describedAs("The number of clusters.");
    static final Parameter<Integer> MAX_ITERATIONS = Parameter.integer("maxIterations", 1, 10_000)
            .withDefault(10)
            .describedAs("The most rounds over all vectors, after the centres have settled on a sample.");
    static final Parameter<Double> DELTA_THRESHOLD = Parameter.number("deltaThreshold", 0, 1)
            .withDefault(0.05)
            .describedAs("It stops when at most this share of the nodes changes cluster.");
    static final Parameter<Integer> RESTARTS = Parameter.integer("numberOfRestarts", 1, 1000)
            .withDefault(1)
            .describedAs("Starts to try on the sample; the best is kept. A small problem gets a few more.");

    private final Embedder fallback;

    /** {@code fallback} runs at its defaults when no embeddingProperty is given. */
    public VectorClusters(Embedder fallback) {
        this.fallback = fallback;
    }

    @Override
    public Declaration declaration() {
        Declaration embedder = fallback.declaration();
        return Declaration.of("kmeans", embedder.kind(), "clustering")
                .describedAs(
                        "Clusters the vectors in embeddingProperty or, without one, those of " + embedder.name() + ".")
                .citing("Arthur, Vassilvitskii: k-means++: The Advantages of Careful Seeding, SODA 2007")
                .costing("O(rounds·n·k·d)")
                .with(Stream.concat(embedder.traits().stream(), Stream.of(Trait.DELEGATES))
                        .filter(trait -> trait != Trait.TRANSFERS)
                        .toArray(Trait[]::new))
                .taking(K, EMBEDDING_PROPERTY, MAX_ITERATIONS, DELTA_THRESHOLD, RESTARTS);
    }

    @Override
    public long bytes(Size size, Config config) {
        return vectors(config).bytes(size, width -> KMeans.bytes(size.nodes(), width, config.get(K), size.threads()));
    }

    @Override
    public Assignment run(Input input, Config config, Job job) {
        float[][] rows = vectors(config).rows(input, job);
        int k = config.get(K);
        KMeans.Clustering clustering =
                KMeans.fit(rows, k, config.get(MAX_ITERATIONS), config.get(DELTA_THRESHOLD), config.get(RESTARTS), job);
        Assignment result = Assignment.largestFirst(
                clustering.clusters(),
                clustering.count(),
                Map.of("averageDistanceToCentroid", clustering.meanDistance()));
        if (result.count() < k) {
            job.warn("k is " + k + ", but the vectors form only " + result.count() + " distinct clusters.");
        }
        return result;
    }

    private ChosenVectors vectors(Config config) {
        return ChosenVectors.of(config, () -> Recipe.of(fallback));
    }
}
