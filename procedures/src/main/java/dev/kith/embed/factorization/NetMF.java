package dev.kith.embed.factorization;

import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.SparseMatrix;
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
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import dev.kith.runtime.Seeds;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * NetMF (Qiu, Dong, Ma, Li, Wang, Tang, WSDM 2018): UΣ^½ of ln max(1, M), where M = vol/(b·T)·(P + … + P^T)·D⁻¹ is the
 * matrix that DeepWalk fits. The SVD is randomized.
 *
 * <p>M is exact for T = 1, where it is sparse, and on a graph of up to s nodes, s being the number of landmarks. Beyond
 * that it comes from h eigenvectors, as in the paper's large-window variant. The paper then still takes all n²
 * logarithms; here only the columns of s random landmarks are taken. Their s × s block is factorized, and every node is
 * projected onto the factors (Nyström; Williams, Seeger 2001). Time O(m·h + n·h² + n·s·(h + d)), memory
 * O(n·(h + d) + s²). In a small component without a landmark, all nodes get one random vector.
 */
public final class NetMF implements Embedder {
    private static final int MIN_EIGENVECTORS = 128;

    static final Parameter<Integer> DIMENSION = CommonKeys.dimension(Svd.MAX_RANK);
    static final Parameter<Integer> WINDOW = Parameter.integer("windowSize", 1, 100)
            .withDefault(10)
            .describedAs("The longest walk. 1 gives the matrix of LINE, which is exact on any graph; on a large graph,"
                    + " other short windows are approximated less well than long ones.");
    static final Parameter<Double> NEGATIVES = Parameter.number("negativeSamplingRate", 0.001, 1000)
            .withDefault(1.0)
            .describedAs("A pair counts if walks join it this many times as often as chance would.");
    static final Parameter<Integer> LANDMARKS = Parameter.integer("landmarkCount", 1, 32_768)
            .withDefault(4096)
            .describedAs("A graph of up to this many nodes gets the exact matrix. A larger one is compared with this"
                    + " many random nodes, and a small component without any of them gets one random vector.");
    static final Parameter<Integer> EIGENVECTORS = Parameter.integer("eigenvectorCount", 1, Svd.MAX_RANK)
            .describedAs("The eigenvectors that stand in for walks on a graph of over landmarkCount nodes. By default"
                    + " embeddingDimension, and at least " + MIN_EIGENVECTORS + ".");

    private static final int POWER_ROUNDS = 5;

    /** The eigenvalues that are slow to settle are those that long walks weigh least. */
    private static final int EIGEN_ROUNDS = 4;

    private static final double EIGEN_TOLERANCE = 0.01;

    @Override
    public Declaration declaration() {
        return Declaration.of("netMF", Kind.COMMUNITY, "factorization")
                .describedAs("A randomized SVD of the matrix that DeepWalk fits. The matrix is exact up to"
                        + " landmarkCount nodes; beyond, it is sketched from eigenvectors and random landmarks.")
                .citing("Qiu, Dong, Ma, Li, Wang, Tang: Network Embedding as Matrix Factorization: Unifying DeepWalk,"
                        + " LINE, PTE, and node2vec, WSDM 2018")
                .costing("O(m·d + n·d·(d + landmarkCount))")
                .with(Trait.WEIGHTS)
                .taking(DIMENSION, WINDOW, NEGATIVES, LANDMARKS, EIGENVECTORS);
    }

    @Override
    public void validate(Config config) {
        for (Parameter<?> key : List.of(LANDMARKS, EIGENVECTORS)) {
            if (config.get(WINDOW) == 1 && config.isGiven(key)) {
                throw new KithException(
                        "%s has no effect with windowSize 1, which is always exact. Remove it.", key.name());
            }
        }
    }

    @Override
    public long bytes(Size size, Config config) {
        long nodes = size.nodes();
        int dimension = config.get(DIMENSION);
        long graph = size.undirectedCopyBytes() + Components.bytes(nodes);
        long steps = 4 * size.undirectedArcs();
        if (config.get(WINDOW) == 1) {
            return graph + steps + Svd.randomizedBytes(nodes, dimension, size.threads());
        }
        long side = Math.min(nodes, config.get(LANDMARKS));
        long square = Bytes.matrix(side, side)
                + Svd.randomizedBytes(side, dimension, size.threads())
                + size.threads() * Bytes.matrix(2L * Dense.BLOCK, side);
        if (side == nodes) {
            return graph + steps + square + 3 * Bytes.matrix(nodes, Dense.BLOCK);
        }
        int rank = eigenvectors(config);
        long sketching = square + Bytes.matrix(nodes + 2 * side, Math.max(rank, dimension));
        return graph + Math.max(LaplacianSolver.bytes(size, rank), sketching);
    }

    private static int eigenvectors(Config config) {
        return config.find(EIGENVECTORS).orElse(Math.max(MIN_EIGENVECTORS, config.get(DIMENSION)));
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        Graph graph = input.graph().undirected(job);
        float[][] rows;
        if (config.get(WINDOW) == 1) {
            rows = ofEdges(graph, config, job);
        } else if (graph.nodeCount() <= config.get(LANDMARKS)) {
            rows = factorize(exactMatrix(graph, config, job), config, job).rows();
        } else {
            rows = sketched(graph, config, job);
        }
        return ColumnMixing.toEmbedding(rows, config.get(DIMENSION), job);
    }

    private static float[][] ofEdges(Graph graph, Config config, Job job) {
        double[] strengths = graph.strengths(job);
        double scale = Arrays.stream(strengths).sum() / config.get(NEGATIVES);
        SparseMatrix matrix = new SparseMatrix(
                graph,
                job,
                (row, column, arc) ->
                        TruncatedLog.of(scale * graph.weight(arc) / (strengths[row] * strengths[column])));
        return factorize(graph.nodeCount(), matrix.operator(job), config, job).rows();
    }

    /** A few columns at a time, so that the products stay in cache. */
    private static float[][] exactMatrix(Graph graph, Config config, Job job) {
        int nodes = graph.nodeCount();
        int window = config.get(WINDOW);
        double[] strengths = graph.strengths(job);
        double scale = Arrays.stream(strengths).sum() / (config.get(NEGATIVES) * window);
        SparseMatrix steps = SparseMatrix.transitions(graph, job);
        float[][] matrix = Dense.zeros(nodes, nodes, job);
        int width = Math.min(nodes, Dense.BLOCK);
        float[][] ends = Dense.zeros(nodes, width, job);
        float[][] visits = Dense.zeros(nodes, width, job);
        float[][] spare = Dense.zeros(nodes, width, job);
        for (int start = 0; start < nodes; start += width) {
            job.phase("summing walks", start, nodes);
            int first = start;
            int count = Math.min(width, nodes - first);
            IntStream.range(0, count).forEach(k -> ends[first + k][k] = 1);
            steps.sumPowers(window, ends, visits, spare, job);
            IntStream.range(0, count).forEach(k -> ends[first + k][k] = 0);
            job.forEach(nodes, 16L * count, (worker, from, to) -> {
                for (int node = from; node < to; node++) {
                    for (int k = 0; k < count; k++) {
                        float sum = visits[node][k];
                        matrix[node][first + k] = sum == 0 ? 0 : TruncatedLog.of(scale * sum / strengths[first + k]);
                    }
                }
            });
        }
        return matrix;
    }

    private static float[][] sketched(Graph graph, Config config, Job job) {
        Components components = Components.find(graph, job);
        int[] members = components.members();
        int[] landmarks = Arrays.stream(Seeds.permutation(job.seed(), members.length))
                .limit(config.get(LANDMARKS))
                .map(position -> members[position])
                .sorted()
                .toArray();
        LaplacianSolver.Eigenpairs pairs =
                LaplacianSolver.solve(graph, components, eigenvectors(config), EIGEN_ROUNDS, EIGEN_TOLERANCE, job);
        LandmarkSketch sketch =
                new LandmarkSketch(components, pairs, landmarks, config.get(WINDOW), config.get(NEGATIVES), job);

        job.phase("comparing landmarks");
        Svd.Factors factors = factorize(sketch.amongLandmarks(), config, job);

        // Up to signs, a row of UΣ^½ is that row of the matrix times UΣ^-½.
        float[][] projection = factors.rows();
        factors.divideBySingularValues(projection, job);
        job.phase("placing nodes");
        return sketch.replaceByProduct(projection);
    }

    private static Svd.Factors factorize(float[][] symmetric, Config config, Job job) {
        return factorize(symmetric.length, (x, out) -> Dense.multiply(symmetric, x, out, job), config, job);
    }

    private static Svd.Factors factorize(int size, Svd.Operator symmetric, Config config, Job job) {
        return Svd.randomized(
                size, symmetric, symmetric, Math.min(size, config.get(DIMENSION)), POWER_ROUNDS, 0.5, job);
    }
}
