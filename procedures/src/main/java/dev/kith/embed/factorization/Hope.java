package dev.kith.embed.factorization;

import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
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
import dev.kith.method.Words;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.List;

/**
 * HOPE (Ou, Cui, Pei, Zhang, Zhu, KDD 2016): a source vector UΣ^½ and a target vector VΣ^½ for each node, from the SVD
 * of a {@link Proximity} matrix. Time O(iterations·(terms·m·d + n·d²)), memory three n × d/2 matrices.
 *
 * <p>The authors use a generalized SVD; this is a randomized one, with the matrix applied as a truncated series that
 * is shorter in the early rounds. The
 * default β is half the inverse of A's largest singular value rather than of its spectral radius. The two agree on an
 * undirected graph, and the first is also defined on one without cycles.
 */
public final class Hope implements Embedder {
    static final Parameter<Integer> DIMENSION = CommonKeys.dimension(2 * Svd.MAX_RANK)
            .describedAs("The length of each vector: the source half, the target half and, if it is odd, a zero.");
    static final Parameter<Proximity> PROXIMITY = Parameter.choice("proximity", Proximity.class)
            .withDefault(Proximity.KATZ)
            .describedAs("What the dot product of a source half and a target half approximates.");
    static final Parameter<Double> BETA = Parameter.number("beta", 1e-30, 1e30)
            .describedAs("For katz: the factor by which each step lowers a path's worth, below 1 / spectral radius."
                    + " By default 0.5 / the largest singular value of the adjacency matrix.");
    static final Parameter<Double> DAMPING = Parameter.number("dampingFactor", 0.01, 0.95)
            .withDefault(0.5)
            .describedAs("For rooted_pagerank: the chance that a walk goes on.");
    static final Parameter<Double> TOLERANCE = Parameter.number("tolerance", 1e-7, 0.5)
            .withDefault(0.001)
            .describedAs("For katz and rooted_pagerank: the series ends where its terms have shrunk to this share.");
    static final Parameter<Integer> ITERATIONS = Parameter.integer("iterations", 0, 1000)
            .withDefault(4)
            .describedAs("Rounds that refine the randomized SVD.");
    static final Parameter<Boolean> NORMALIZE = Parameter.flag("normalize")
            .describedAs("Scales each half to length 1. Lengths follow degrees, so this helps to classify or cluster"
                    + " nodes, but dot products are then no longer proximities.");

    @Override
    public Declaration declaration() {
        return Declaration.of("hope", Kind.COMMUNITY, "factorization")
                .describedAs("A source half and a target half for each node: one node's source times another's target"
                        + " is their proximity, in that direction. Approximated by a truncated series and a"
                        + " randomized SVD.")
                .citing("Ou, Cui, Pei, Zhang, Zhu: Asymmetric Transitivity Preserving Graph Embedding, KDD 2016")
                .costing("O(iterations·(terms·m·d + n·d²))")
                .with(Trait.WEIGHTS, Trait.DIRECTION)
                .taking(DIMENSION, PROXIMITY, BETA, DAMPING, TOLERANCE, ITERATIONS, NORMALIZE);
    }

    @Override
    public void validate(Config config) {
        requireUse(config, BETA, Proximity.KATZ);
        requireUse(config, DAMPING, Proximity.ROOTED_PAGERANK);
        requireUse(config, TOLERANCE, Proximity.KATZ, Proximity.ROOTED_PAGERANK);
    }

    private static void requireUse(Config config, Parameter<?> key, Proximity... users) {
        Proximity chosen = config.get(PROXIMITY);
        if (config.isGiven(key) && !List.of(users).contains(chosen)) {
            throw new KithException(
                    "%s has no effect with proximity '%s'. Remove it, or set proximity to '%s'.",
                    key.name(), Words.of(chosen), Words.of(users[0]));
        }
    }

    @Override
    public long bytes(Size size, Config config) {
        int rank = rank(config);
        return size.undirectedCopyBytes()
                + 16 * size.arcs()
                + 32 * size.nodes()
                + Svd.randomizedBytes(size.nodes(), rank, size.threads())
                + Bytes.matrix(size.nodes(), rank + Svd.OVERSAMPLING);
    }

    private static int rank(Config config) {
        return Math.max(1, config.get(DIMENSION) / 2);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        Graph graph = input.graph();
        Graph reversed = graph.reversed(job);
        int half = rank(config);
        int rank = Math.min(half, graph.nodeCount());
        job.phase("measuring the graph");
        ProximityMatrix proximity = ProximityMatrix.of(graph, reversed, config, job);
        Svd.Factors factors = Svd.randomized(
                graph.nodeCount(), proximity.matrix(), proximity.transposed(), rank, config.get(ITERATIONS), 0.5, job);

        // VΣ^½ = Mᵀ·UΣ^½·Σ⁻¹
        job.phase("finding target vectors");
        float[][] rows = factors.rows();
        float[][] targets = Dense.zeros(rows.length, rank, job);
        proximity.transposed().multiply(rows, targets);
        factors.divideBySingularValues(targets, job);
        boolean normalize = config.get(NORMALIZE);
        if (normalize) {
            Dense.normalizeRows(rows, job);
            Dense.normalizeRows(targets, job);
        }
        float scale = normalize ? 1 : (float) Math.sqrt(proximity.scale());
        int dimension = config.get(DIMENSION);
        job.forEach(rows.length, 2L * dimension, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                rows[node] = Arrays.copyOf(rows[node], dimension);
                System.arraycopy(targets[node], 0, rows[node], half, Math.min(rank, dimension - half));
                boolean isolated = graph.degree(node) == 0 && reversed.degree(node) == 0;
                Vectors.scale(rows[node], isolated ? 0 : scale);
            }
        });
        ColumnMixing.mixBlocksIfSmall(rows, new int[] {half, Math.min(half, dimension - half)}, job);
        return Embedding.of(dimension, rows);
    }
}
