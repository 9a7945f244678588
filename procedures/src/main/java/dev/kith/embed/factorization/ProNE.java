package dev.kith.embed.factorization;

import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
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
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.Arrays;

/**
 * ProNE (Zhang, Dong, Wang, Tang, Ding, IJCAI 2019): factorizes a matrix of log step probabilities, then sharpens the
 * result with a band-pass filter on the Laplacian. Time O(order·m·d + n·d²), memory four n × d matrices.
 *
 * <p>It follows the authors' code where that differs from the paper. It keeps weights, which that code drops, scaled
 * to a mean of 1; and it leaves out the terms of the filter that are too small to change a float.
 */
public final class ProNE implements Embedder {
    static final Parameter<Integer> DIMENSION = CommonKeys.dimension(Svd.MAX_RANK);
    static final Parameter<Integer> ORDER = Parameter.integer("order", 2, 100)
            .withDefault(10)
            .describedAs("The terms of the filter's Chebyshev series.");
    static final Parameter<Double> MU = Parameter.number("mu", 0, 2)
            .withDefault(0.2)
            .describedAs("The Laplacian eigenvalue at the centre of the band.");
    static final Parameter<Double> THETA =
            Parameter.number("theta", 0.001, 10).withDefault(0.5).describedAs("The sharpness of the filter.");

    private static final int POWER_ROUNDS = 5;
    private static final double NEGLIGIBLE = 1e-7;

    @Override
    public Declaration declaration() {
        return Declaration.of("proNE", Kind.COMMUNITY, "factorization")
                .describedAs("A sparse factorization, improved by a spectral filter.")
                .citing(
                        "Zhang, Dong, Wang, Tang, Ding: ProNE: Fast and Scalable Network Representation Learning, IJCAI 2019")
                .costing("O(order·m·d + n·d²)")
                .with(Trait.WEIGHTS)
                .taking(DIMENSION, ORDER, MU, THETA);
    }

    @Override
    public long bytes(Size size, Config config) {
        int dimension = config.get(DIMENSION);
        long factorizing = Svd.randomizedBytes(size.nodes(), dimension, size.threads());
        long filtering =
                4 * Bytes.matrix(size.nodes(), dimension) + Svd.thinBytes(size.nodes(), dimension, size.threads());
        return size.undirectedCopyBytes()
                + 8 * size.undirectedArcs()
                + 24 * size.nodes()
                + Math.max(factorizing, filtering);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        Graph graph = input.graph().undirected(job);
        int rank = Math.min(config.get(DIMENSION), graph.nodeCount());
        double[] strengths = graph.strengths(job);
        double meanWeight = Arrays.stream(strengths).sum() / graph.arcCount();

        float[][] start = factorize(graph, rank, job).rows();
        Dense.normalizeRows(start, job);
        float[][] rejected = subtractFiltered(graph, meanWeight, start, config, job);
        new SparseMatrix(graph, job, (source, target, arc) -> graph.weight(arc) / meanWeight)
                .multiply(rejected, start, job, (node, row) -> Vectors.addScaled(row, 1, rejected[node]));
        Svd.thin(start, rank, 0.5, job);
        Dense.normalizeRows(start, job);
        return ColumnMixing.toEmbedding(start, config.get(DIMENSION), job);
    }

    /** UΣ^½ of ln(step probability) − ln(noise of the target), on arcs only. */
    static Svd.Factors factorize(Graph graph, int rank, Job job) {
        double[] strengths = graph.strengths(job);
        double[] noise = SparseMatrix.rowSums(graph, job, (node, target, arc) -> graph.weight(arc) / strengths[target]);
        Arrays.setAll(noise, node -> Math.pow(noise[node], 0.75));
        double totalNoise = Arrays.stream(noise).sum();
        SparseMatrix.Entry entry =
                (source, target, arc) -> Math.log(graph.weight(arc) / strengths[source] * totalNoise / noise[target]);
        SparseMatrix matrix = new SparseMatrix(graph, job, entry);
        SparseMatrix transposed = new SparseMatrix(graph, job, (row, column, arc) -> entry.value(column, row, arc));
        return Svd.randomized(
                graph.nodeCount(), matrix.operator(job), transposed.operator(job), rank, POWER_ROUNDS, 0.5, job);
    }

    /**
     * R − exp(−θY)·R, where Y = M²/2 − I and M = (1 − μ)I − rownorm(A + I), by a Chebyshev series. It uses the rows of
     * R as scratch.
     */
    static float[][] subtractFiltered(Graph graph, double meanWeight, float[][] r, Config config, Job job) {
        double[] strengths = graph.strengths(job);
        SparseMatrix offDiagonal = new SparseMatrix(
                graph, job, (source, target, arc) -> -graph.weight(arc) / (strengths[source] + meanWeight));
        float[] diagonal = new float[r.length];
        for (int node = 0; node < r.length; node++) {
            diagonal[node] = (float) (1 - config.get(MU) - meanWeight / (strengths[node] + meanWeight));
        }
        double theta = config.get(THETA);
        int order = config.get(ORDER);
        float firstWeight = (float) (1 - bessel(0, theta));
        float[][] result = Dense.zeros(r.length, Dense.width(r), job);
        float[][] halfway = Dense.zeros(r.length, Dense.width(r), job);
        float[][] older = Dense.zeros(r.length, Dense.width(r), job);
        float[][] newer = r;
        for (int term = 1; term < order && bessel(term, theta) > NEGLIGIBLE * bessel(1, theta); term++) {
            job.phase("filtering", term - 1, order - 1);
            float[][] z = newer;
            boolean first = term == 1;
            float weight = (float) (2 * bessel(term, theta) * (term % 2 == 0 ? -1 : 1));
            offDiagonal.multiply(z, halfway, job, (node, row) -> Vectors.addScaled(row, diagonal[node], z[node]));
            // The next term is 2Y·Z less the one before, or Y·Z for the first.
            offDiagonal.addProduct(
                    halfway, older, job, (node, row) -> Vectors.blend(-1, row, -2, z[node]), (node, row) -> {
                        Vectors.addScaled(row, diagonal[node], halfway[node]);
                        if (first) {
                            Vectors.scale(row, 0.5f);
                            Vectors.addScaled(result[node], firstWeight, z[node]);
                        }
                        Vectors.addScaled(result[node], weight, row);
                    });
            newer = older;
            older = z;
        }
        return result;
    }

    /** The modified Bessel function of the first kind, by its power series, whose terms are all positive. */
    private static double bessel(int order, double x) {
        double term = 1;
        for (int k = 1; k <= order; k++) {
            term *= x / 2 / k;
        }
        double sum = 0;
        for (int k = 1; term > 1e-17 * sum; k++) {
            sum += term;
            term *= x * x / 4 / k / (k + order);
        }
        return sum;
    }
}
