package dev.kith.embed.factorization;

import dev.kith.graph.Features;
import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.SparseMatrix;
import dev.kith.linalg.SparseRows;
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
import dev.kith.runtime.KithException;
import java.util.Arrays;

/**
 * Coordinate matrix factorization, after Zhao, Liu and Sun (IJCAI 2015): the positive pointwise mutual information
 * (PPMI) of nodes with their neighbours, and with their features, share one node factor. Time O((m + z)·d + n·d²) for
 * z non-zero feature values; memory two n × d matrices.
 *
 * <p>Departures: with no ridge penalty the factor is UΣ^½ of the matrices side by side, so one SVD replaces the
 * alternating regressions. A node also counts as its own neighbour; otherwise two linked nodes are alike only through a
 * third, and one that no arc leaves has no vector. Features are {@link FeatureUnits freed of their units}, and values
 * above and below zero then count as two features. Vectors have length 1.
 */
public final class Cmf implements Embedder {
    static final Parameter<Integer> DIMENSION = CommonKeys.dimension(Svd.MAX_RANK);
    static final Parameter<Double> FEATURE_WEIGHT = Parameter.number("featureWeight", 0.001, 1000)
            .withDefault(0.25)
            .describedAs("How much an error in the features counts, where one in the relationships counts 1.");
    static final Parameter<Double> SELF_WEIGHT = Parameter.number("selfWeight", 0, 1000)
            .withDefault(2.0)
            .describedAs("How much a node counts as its own neighbour, where its average relationship counts 1.");

    private static final int POWER_ROUNDS = 4;

    @Override
    public Declaration declaration() {
        return Declaration.of("cmf", Kind.COMMUNITY, "factorization")
                .describedAs("Factorizes the mutual information of nodes with their neighbours and, if given, with"
                        + " their features.")
                .citing("After Zhao, Liu, Sun: Representation Learning for Measuring Entity Relatedness with Rich"
                        + " Information, IJCAI 2015")
                .costing("O((m + non-zero features)·d + n·d²)")
                .with(Trait.WEIGHTS, Trait.DIRECTION)
                .taking(DIMENSION, CommonKeys.FEATURE_PROPERTIES, FEATURE_WEIGHT, SELF_WEIGHT);
    }

    @Override
    public void validate(Config config) {
        if (config.isGiven(FEATURE_WEIGHT)
                && config.get(CommonKeys.FEATURE_PROPERTIES).isEmpty()) {
            throw new KithException("featureWeight has no effect without featureProperties. Name some, or remove it.");
        }
    }

    @Override
    public long bytes(Size size, Config config) {
        long nodes = size.nodes();
        long signedFeatures = 2L * size.featureWidth();
        return size.undirectedCopyBytes()
                + 8 * size.arcs()
                + 48 * (nodes + signedFeatures)
                + 2 * SparseRows.bytes(nodes + signedFeatures, nodes * size.featureWidth())
                + Svd.randomizedBytes(nodes, nodes + signedFeatures, config.get(DIMENSION), size.threads());
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        float[][] rows = factorize(input.graph(), input.features(), config, job).rows();
        Dense.normalizeRows(rows, job);
        return ColumnMixing.toEmbedding(rows, config.get(DIMENSION), job);
    }

    /** UΣ^½ of a matrix with a column for each node, and then two for each feature. */
    static Svd.Factors factorize(Graph graph, Features features, Config config, Job job) {
        job.phase("counting co-occurrences");
        int n = graph.nodeCount();
        Links links = Links.of(graph, config.get(SELF_WEIGHT), job);
        SparseRows byNode = featurePpmi(features, Math.sqrt(config.get(FEATURE_WEIGHT)), job);
        SparseRows byFeature = byNode.transposed(job);

        Svd.Operator matrix = (x, out) -> {
            byNode.multiply(Arrays.copyOfRange(x, n, x.length), out, job);
            links.ppmi.addProduct(x, out, job, SparseMatrix.RowStep.NOTHING, links.addingDiagonalTimes(x));
        };
        Svd.Operator transposed = (x, out) -> {
            links.transposed.multiply(x, out, job, links.addingDiagonalTimes(x));
            byFeature.multiply(x, Arrays.copyOfRange(out, n, out.length), job);
        };
        int rank = Math.min(n, config.get(DIMENSION));
        return Svd.randomized(n, n + byNode.columnCount(), matrix, transposed, rank, POWER_ROUNDS, 0.5, job);
    }

    /** The PPMI of arcs, with its diagonal apart. */
    private record Links(SparseMatrix ppmi, SparseMatrix transposed, float[] diagonal) {
        static Links of(Graph graph, double selfWeight, Job job) {
            Graph reversed = graph.reversed(job);
            double[] rows = graph.strengths(job);
            double[] columns = reversed.strengths(job);
            double[] own = new double[rows.length];
            graph.forEachNode(job, 1, (worker, from, to) -> {
                for (int node = from; node < to; node++) {
                    double arcs = (double) graph.degree(node) + reversed.degree(node);
                    double added = selfWeight * (rows[node] + columns[node]) / Math.max(1, arcs);
                    own[node] = added + graph.loopWeight(node);
                    rows[node] += added;
                    columns[node] += added;
                }
            });
            double total = Arrays.stream(rows).sum();
            float[] diagonal = new float[own.length];
            for (int node = 0; node < own.length; node++) {
                diagonal[node] = Cmf.ppmi(own[node], rows[node], columns[node], total);
            }
            SparseMatrix ppmi = offDiagonal(graph, rows, columns, total, job);
            return new Links(
                    ppmi, graph.isDirected() ? offDiagonal(reversed, columns, rows, total, job) : ppmi, diagonal);
        }

        private static SparseMatrix offDiagonal(Graph graph, double[] rows, double[] columns, double total, Job job) {
            return new SparseMatrix(
                    graph,
                    job,
                    (source, target, arc) ->
                            source == target ? 0 : Cmf.ppmi(graph.weight(arc), rows[source], columns[target], total));
        }

        SparseMatrix.RowStep addingDiagonalTimes(float[][] x) {
            return (node, row) -> Vectors.addScaled(row, diagonal[node], x[node]);
        }
    }

    private static SparseRows featurePpmi(Features features, double factor, Job job) {
        float[][] raw = features.rows();
        FeatureUnits units = new FeatureUnits(features, job);
        Dense.RowSource counts = (node, row) -> {
            for (int column = 0; column < raw[node].length; column++) {
                float value = units.standardized(node, column);
                row[2 * column] = Math.max(0, value);
                row[2 * column + 1] = Math.max(0, -value);
            }
            return row;
        };
        double[] columnSums = new double[2 * features.width()];
        double[] rowSums = new double[raw.length];
        float[] scratch = new float[columnSums.length];
        for (int node = 0; node < raw.length; node++) {
            if (node % 256 == 0) {
                job.check();
            }
            float[] row = counts.row(node, scratch);
            for (int column = 0; column < row.length; column++) {
                rowSums[node] += row[column];
                columnSums[column] += row[column];
            }
        }
        double total = Arrays.stream(rowSums).sum();
        Dense.RowSource information = (node, spare) -> {
            float[] row = counts.row(node, spare);
            for (int column = 0; column < row.length; column++) {
                row[column] = (float) factor * ppmi(row[column], rowSums[node], columnSums[column], total);
            }
            return row;
        };
        return SparseRows.of(raw.length, columnSums.length, information, job);
    }

    private static float ppmi(double count, double rowSum, double columnSum, double total) {
        return count == 0 ? 0 : TruncatedLog.of(count / rowSum * (total / columnSum));
    }
}
