package dev.kith.community;

import dev.kith.embed.factorization.Spectral;
import dev.kith.graph.Graph;
import dev.kith.linalg.KMeans;
import dev.kith.linalg.Svd;
import dev.kith.linalg.Vectors;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Method;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.Map;

/**
 * Spectral clustering (Ng, Jordan, Weiss, NIPS 2001): k-means on the first k eigenvectors of the normalized Laplacian,
 * with rows at unit length. Time O(maxIterations·(m·k + n·k²)). Many small components do not use up the eigenvectors;
 * see {@link Spectral}.
 */
public final class SpectralClusters implements Method<Assignment> {
    static final Parameter<Integer> K =
            Parameter.integer("k", 1, Svd.MAX_RANK).withDefault(10).describedAs("The number of communities.");
    static final Parameter<Integer> MAX_ITERATIONS = Spectral.MAX_ITERATIONS.withDefault(30);

    private static final int KMEANS_ROUNDS = 30;
    private static final double KMEANS_THRESHOLD = 0.001;
    private static final int KMEANS_STARTS = 3;

    @Override
    public Declaration declaration() {
        return Declaration.of("spectral", Kind.COMMUNITY, "factorization")
                .describedAs("Cuts the graph into k parts by k-means on its smoothest coordinates, which are"
                        + " approximated by iteration. Small components join a part, and isolated nodes get none.")
                .citing("Ng, Jordan, Weiss: On Spectral Clustering: Analysis and an Algorithm, NIPS 2001")
                .costing("O(maxIterations·(m·k + n·k²))")
                .with(Trait.WEIGHTS)
                .taking(K, MAX_ITERATIONS, Spectral.TOLERANCE);
    }

    @Override
    public long bytes(Size size, Config config) {
        int k = config.get(K);
        return Math.max(
                Spectral.eigenmapBytes(size, k),
                size.undirectedCopyBytes()
                        + Bytes.matrix(size.nodes(), k)
                        + KMeans.bytes(size.nodes(), k, k, size.threads()));
    }

    @Override
    public Assignment run(Input input, Config config, Job job) {
        int k = config.get(K);
        Graph graph = input.graph().undirected(job);
        float[][] rows =
                Spectral.eigenmap(graph, k - 1, config.get(MAX_ITERATIONS), config.get(Spectral.TOLERANCE), job);
        job.forEach(rows.length, 4L * k, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                // The constant eigenvector. At unit length, the eigenmap's factor D^-½ drops out.
                float[] row = Arrays.copyOf(rows[node], k);
                row[k - 1] = 1;
                Vectors.normalize(row);
                rows[node] = graph.degree(node) == 0 ? null : row;
            }
        });
        KMeans.Clustering clustering = KMeans.fit(rows, k, KMEANS_ROUNDS, KMEANS_THRESHOLD, KMEANS_STARTS, job);
        Assignment result = Assignment.largestFirst(clustering.clusters(), clustering.count(), Map.of());
        if (result.count() < k) {
            job.warn("k is " + k + ", but the graph parts into only " + result.count() + " communities.");
        }
        return result;
    }
}
