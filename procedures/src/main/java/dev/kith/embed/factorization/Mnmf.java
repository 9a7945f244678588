package dev.kith.embed.factorization;

import dev.kith.embed.factorization.ModularFactors.Partition;
import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.KMeans;
import dev.kith.linalg.Svd;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.List;

/**
 * The vectors U of M-NMF, at length 1; see {@link ModularFactors} for the paper, the cost and the departures. The
 * factors start from k-means clusters of a {@link Vicinity} embedding.
 */
public final class Mnmf implements Embedder {
    static final Parameter<Integer> DIMENSION = CommonKeys.dimension(Svd.MAX_RANK);
    static final Parameter<Integer> K = Parameter.integer("k", 1, Svd.MAX_RANK)
            .withDefault(16)
            .describedAs("The number of communities that guide the vectors.");

    private static final int MIN_START_DIMENSION = 16;
    private static final int MAX_START_DIMENSION = 64;
    private static final int START_ROUNDS = 5;

    @Override
    public Declaration declaration() {
        return Declaration.of("mnmf", Kind.COMMUNITY, "factorization")
                .describedAs("Non-negative vectors that keep links and shared neighbours, guided by modularity.")
                .citing(ModularFactors.CITATION)
                .costing("O(iterations·(m·(d + k) + n·(d + k)²))")
                .with(Trait.WEIGHTS)
                .taking(DIMENSION, K)
                .taking(ModularFactors.PARAMETERS);
    }

    @Override
    public void validate(Config config) {
        ModularFactors.validate(config);
    }

    @Override
    public long bytes(Size size, Config config) {
        int dimension = config.get(DIMENSION);
        int k = config.get(K);
        return size.undirectedCopyBytes()
                + Math.max(clusteringBytes(size, Math.max(dimension, k)), ModularFactors.bytes(size, dimension, k));
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        Graph graph = input.graph().undirected(job);
        List<Partition> starts = clusterings(input, graph, job, config.get(DIMENSION), config.get(K));
        float[][] rows = ModularFactors.fit(graph, starts.get(0), starts.get(1), config, job).u;
        Dense.normalizeRows(rows, job);
        return Embedding.of(config.get(DIMENSION), Dense.pad(rows, config.get(DIMENSION)));
    }

    public static long clusteringBytes(Size size, int mostGroups) {
        int dimension = startDimension(mostGroups);
        return new Vicinity().bytes(size, Config.DEFAULTS.with(Vicinity.DIMENSION, dimension))
                + KMeans.bytes(size.nodes(), dimension, mostGroups, size.threads());
    }

    /** A partition for each count, into at most so many groups. It leaves out nodes without relationships. */
    public static List<Partition> clusterings(Input input, Graph undirected, Job job, int... counts) {
        int dimension = startDimension(Arrays.stream(counts).max().orElseThrow());
        float[][] rows = new Vicinity()
                .embed(input, Config.DEFAULTS.with(Vicinity.DIMENSION, dimension), job)
                .rows();
        Arrays.setAll(rows, node -> undirected.degree(node) == 0 ? null : rows[node]);
        return Arrays.stream(counts)
                .mapToObj(count -> KMeans.fit(rows, count, START_ROUNDS, 0.01, 1, job))
                .map(clustering -> new Partition(clustering.count(), clustering.clusters()))
                .toList();
    }

    private static int startDimension(int groups) {
        return Math.max(MIN_START_DIMENSION, Math.min(MAX_START_DIMENSION, groups));
    }
}
