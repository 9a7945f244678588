package dev.kith.embed.factorization;

import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.Rotation;
import dev.kith.linalg.SparseMatrix;
import dev.kith.linalg.Svd;
import dev.kith.linalg.Vectors;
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

/**
 * Kith's default community embedding: the smoothest directions on the graph, smoothed once more at unit length. Time
 * O(iterations·(m·d + n·d²)), memory two n × d matrices.
 *
 * <p>It is subspace iteration on the normalized adjacency S, with a Chebyshev filter (Zhou, Saad 2007) that damps all
 * negative eigenvalues; those describe alternation between neighbours, and are what an SVD mistakes for communities.
 * Degrees are raised a little (Qin, Rohe 2013), so that tiny components do not use up dimensions. It stops short of
 * convergence on purpose: on a sparse graph, a mixture of many smooth directions says more than the first d.
 */
public final class Vicinity implements Embedder {
    static final Parameter<Integer> DIMENSION = CommonKeys.dimension(Svd.MAX_RANK);
    static final Parameter<Integer> ITERATIONS = Parameter.integer("iterations", 1, 1000)
            .withDefault(4)
            .describedAs("Rounds of filtering; more favour the coarsest communities.");
    static final Parameter<Integer> SMOOTHING = Parameter.integer("smoothingSteps", 0, 100)
            .withDefault(2)
            .describedAs("How often each vector is finally mixed with those of its neighbours.");

    /** Higher, and the filter's gain would pass what floats resolve between two orthonormalizations. */
    private static final int FILTER_DEGREE = 5;

    /** The radius of the eigenvalues that the filter damps, from −1 to 0. */
    private static final double NEGATIVE_HALF = 0.5;

    /** Added to each degree, as a share of the mean degree. */
    private static final double REGULARIZATION = 0.03;

    @Override
    public Declaration declaration() {
        return Declaration.of("vicinity", Kind.COMMUNITY, "factorization")
                .describedAs(
                        "The default community embedding: a filtered spectral embedding, smoothed over neighbours.")
                .citing("Kith's own, after Zhou, Saad: A Chebyshev-Davidson Algorithm for Large Symmetric"
                        + " Eigenproblems, SIAM J. Matrix Anal. Appl. 2007")
                .costing("O(iterations·(m·d + n·d²))")
                .with(Trait.WEIGHTS)
                .taking(DIMENSION, ITERATIONS, SMOOTHING);
    }

    @Override
    public long bytes(Size size, Config config) {
        return size.undirectedCopyBytes()
                + 4 * size.undirectedArcs()
                + 16 * size.nodes()
                + Subspace.bytes(size.nodes(), size.undirectedArcs(), config.get(DIMENSION), size.threads());
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        Graph graph = input.graph().undirected(job);
        int width = Math.min(config.get(DIMENSION), graph.nodeCount());
        Subspace subspace = new Subspace(graph, raisedDegrees(graph, job), width, job);
        int rounds = config.get(ITERATIONS);
        for (int round = 0; round < rounds; round++) {
            int termsDone = round * FILTER_DEGREE;
            subspace.filter(
                    NEGATIVE_HALF,
                    FILTER_DEGREE,
                    term -> job.phase("filtering", termsDone + term, rounds * FILTER_DEGREE));
            // The last round keeps a root of the filter's gain, so that smoother directions weigh more.
            Svd.thin(subspace.basis(), width, round == rounds - 1 ? 1.0 / FILTER_DEGREE : 0, job);
        }

        Dense.normalizeRows(subspace.basis(), job);
        SparseMatrix mean = SparseMatrix.transitions(graph, job);
        for (int step = 0; step < config.get(SMOOTHING); step++) {
            job.phase("smoothing", step, config.get(SMOOTHING));
            float[][] own = subspace.basis();
            mean.multiply(own, subspace.spare(), job, (node, row) -> {
                Vectors.normalize(row);
                Vectors.addScaled(row, 1, own[node]);
                Vectors.normalize(row);
            });
            subspace.swap();
        }
        float[][] rows = subspace.basis();
        new Rotation(width).apply(rows, job);
        return Embedding.of(config.get(DIMENSION), Dense.pad(rows, config.get(DIMENSION)));
    }

    private static double[] raisedDegrees(Graph graph, Job job) {
        double[] degrees = graph.strengths(job);
        double mean =
                Arrays.stream(degrees).filter(degree -> degree > 0).average().orElseThrow();
        Arrays.setAll(degrees, node -> degrees[node] + REGULARIZATION * mean);
        return degrees;
    }
}
