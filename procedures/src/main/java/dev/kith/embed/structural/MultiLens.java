package dev.kith.embed.structural;

import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.Rotation;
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
import dev.kith.model.Model;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import dev.kith.runtime.PerWorker;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * MultiLENS (Jin, Rossi, Koh, Kim, Rao, Koutra, KDD 2019). Level 0 holds weighted degrees, and each further level seven
 * operators on the level before, over out-neighbours. The SVD UΣVᵀ of each level's {@link ContextHistograms} Y gives the
 * summary V, and a node's vector joins its rows of Y·V. Time O(m·f + n·f·d) for f = 57 features, or 171 if directed.
 *
 * <p>Departures:
 *
 * <ul>
 *   <li>Vectors are UΣ, which keeps the distances between histograms. The paper's UΣ^½ magnifies weak directions, and
 *       those tell more of where a node lies than of its role.
 *   <li>Each level is under a fixed {@link Rotation}, so that standardizing columns does not magnify them either.
 *   <li>Bins have base 2, not 4, values are interpolated between them, and histograms hold ln(1 + count), or hubs would decide the summary.
 *   <li>The SVD is randomized, and sees at most 4,096 distinct rows, drawn by their values.
 *   <li>Weights are in units of their mean, the minimum is the true one, an undirected graph has one degree and one
 *       direction, and dimensions that a level cannot fill pass to the next.
 * </ul>
 */
public final class MultiLens implements Embedder {
    static final Parameter<Integer> DIMENSION = CommonKeys.dimension(Svd.MAX_RANK);
    static final Parameter<Integer> MAX_LEVEL = Parameter.integer("maxLevel", 0, 2)
            .withDefault(2)
            .describedAs("How often the operators are applied over neighbours; each level has 7 times the features.");
    static final Parameter<Integer> LOG_BASE =
            Parameter.integer("logBase", 2, 16).withDefault(2).describedAs("The ratio between the ends of a bin.");
    static final Parameter<List<String>> TYPE_LABELS = Parameter.text("typeLabels")
            .list(8)
            .withDefault(List.of())
            .describedAs("Node labels that get histograms of their own. A node counts under the first that it has,"
                    + " and the remaining nodes count together.");

    private static final int OPERATORS = 7;
    private static final int SAMPLE = 4096;
    private static final int POWER_ROUNDS = 3;

    @Override
    public Declaration declaration() {
        return Declaration.of("multiLens", Kind.ROLE, "feature factorization")
                .describedAs("Histograms of recursive degree features over a node's neighbours, by direction and label,"
                        + " reduced by SVD. Its model is a summary whose size does not grow with the graph.")
                .citing(
                        "Jin, Rossi, Koh, Kim, Rao, Koutra: Latent Network Summarization: Bridging Network Embedding and"
                                + " Summarization, KDD 2019")
                .costing("O(7^maxLevel·(m + n·d))")
                .with(Trait.WEIGHTS, Trait.DIRECTION, Trait.ORDER_INDEPENDENT, Trait.TRANSFERS)
                .taking(DIMENSION, MAX_LEVEL, LOG_BASE, DegreeBins.INTERPOLATE, TYPE_LABELS);
    }

    @Override
    public long bytes(Size size, Config config) {
        long features = (size.directed() ? 3 : 1) * (long) Math.pow(OPERATORS, config.get(MAX_LEVEL));
        long blocks = (size.directed() ? 2L : 1L) * (config.get(TYPE_LABELS).size() + 1);
        long columns = blocks * features * ContextHistograms.MAX_BINS;
        int rank = config.get(DIMENSION) + Svd.OVERSAMPLING;
        long level = Bytes.matrix(size.nodes(), features / OPERATORS) + Bytes.matrix(size.nodes(), features / 2 + 1);
        long summarizing = 16 * size.nodes()
                + Bytes.matrix(SAMPLE + 2 * columns, rank)
                + Svd.thinBytes(SAMPLE, rank, size.threads())
                + 16 * columns * (size.threads() + ContextHistograms.BATCH);
        return size.undirectedCopyBytes()
                + Strengths.bytes(size)
                + size.nodes()
                + level
                + summarizing
                + Bytes.matrix(size.nodes(), config.get(DIMENSION));
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        Graph graph = input.graph();
        Model model = input.model();
        List<Graph> directions = graph.isDirected() ? List.of(graph, graph.reversed(job)) : List.of(graph);
        byte[] types = types(input, config.get(TYPE_LABELS), job);
        int typeCount = config.get(TYPE_LABELS).size() + 1;
        int levels = config.get(MAX_LEVEL) + 1;
        int dimension = config.get(DIMENSION);

        Strengths strengths = Strengths.of(graph, directions.get(directions.size() - 1), model, job);
        IntFunction<float[]> features = node -> degrees(graph, strengths, node);
        float[][] vectors = Dense.zeros(graph.nodeCount(), dimension, job);
        int filled = 0;
        for (int level = 0; level < levels; level++) {
            job.phase("summarizing levels", level, levels);
            // The last level is the widest by far, and only its bins are needed.
            float[][] kept = level + 1 < levels ? new float[vectors.length][] : null;
            short[][] positions = binned(graph, features, config, kept, job);
            if (kept != null) {
                features = node -> operators(graph, kept, node);
            }
            int share = (dimension - filled) / (levels - level);
            if (share > 0) {
                int[] highest = model.integers(
                        "bins" + level,
                        positions[0].length,
                        ContextHistograms.MAX_BINS,
                        () -> ContextHistograms.highestBins(positions, job));
                model.require(highest.length == positions[0].length, "bins" + level);
                ContextHistograms contexts =
                        new ContextHistograms(directions, types, typeCount, positions, highest, job);
                int rank = Math.min(share, contexts.width());
                float[][] summary =
                        model.matrix("summary" + level, contexts.width(), rank, () -> summary(contexts, rank, job));
                project(graph, contexts, summary, vectors, filled, job);
                filled += rank;
            }
        }
        return Embedding.of(dimension, vectors);
    }

    /** For each node 1 + the position of its first label among {@code labels}, or 0. */
    private static byte[] types(Input input, List<String> labels, Job job) {
        byte[] types = new byte[input.graph().nodeCount()];
        if (labels.isEmpty()) {
            return types;
        }
        var nodesByLabel = input.labels().nodesByLabel();
        for (int position = labels.size() - 1; position >= 0; position--) {
            job.check();
            String label = labels.get(position);
            BitSet nodes = nodesByLabel.get(label);
            byte type = (byte) (position + 1);
            if (nodes != null) {
                nodes.stream().forEach(node -> types[node] = type);
            } else if (input.model().isGiven()) {
                job.warn("The model tells the label " + Words.show(label) + " apart, which no node here has.");
            } else {
                throw new KithException(
                        "typeLabels names %s, which no node of the graph has. %s",
                        Words.show(label), Words.suggest(label, nodesByLabel.keySet(), "labels"));
            }
        }
        return types;
    }

    private static float[] degrees(Graph graph, Strengths strengths, int node) {
        return graph.isDirected()
                ? new float[] {
                    strengths.out()[node], strengths.in()[node], strengths.total()[node]
                }
                : new float[] {strengths.total()[node]};
    }

    /** For each feature: the mean, variance, sum, maximum and minimum of the neighbours, and two distances to them. */
    static float[] operators(Graph graph, float[][] features, int node) {
        float[] own = features[node];
        float[] result = new float[OPERATORS * own.length];
        int[] targets = graph.targets();
        int first = graph.offsets()[node];
        int degree = graph.degree(node);
        for (int k = 0; k < own.length && degree > 0; k++) {
            double sum = 0;
            double absolute = 0;
            double squared = 0;
            float highest = 0;
            float lowest = Float.MAX_VALUE;
            for (int arc = first; arc < first + degree; arc++) {
                float value = features[targets[arc]][k];
                double difference = (double) value - own[k];
                sum += value;
                absolute += Math.abs(difference);
                squared += difference * difference;
                highest = value > highest ? value : highest;
                lowest = value < lowest ? value : lowest;
            }
            // A second pass, because the one-pass formula cancels and would let the order of arcs show.
            double mean = sum / degree;
            double spread = 0;
            for (int arc = first; arc < first + degree; arc++) {
                double deviation = features[targets[arc]][k] - mean;
                spread += deviation * deviation;
            }
            double[] values = {mean, spread / degree, sum, highest, lowest, absolute, squared};
            for (int operator = 0; operator < OPERATORS; operator++) {
                result[OPERATORS * k + operator] = (float) Math.min(Float.MAX_VALUE, values[operator]);
            }
        }
        return result;
    }

    /** The positions among the bins of each node's features, whose values go to {@code kept} if there is one. */
    private static short[][] binned(
            Graph graph, IntFunction<float[]> features, Config config, float @Nullable [][] kept, Job job) {
        int base = config.get(LOG_BASE);
        boolean interpolate = config.get(DegreeBins.INTERPOLATE);
        short[][] positions = new short[graph.nodeCount()][];
        graph.forEachNode(job, 64, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                float[] values = features.apply(node);
                positions[node] = ContextHistograms.positions(values, base, interpolate);
                if (kept != null) {
                    kept[node] = values;
                }
            }
        });
        return positions;
    }

    /** The first columns of V, rotated; by subspace iteration from a fixed start. */
    private static float[][] summary(ContextHistograms contexts, int rank, Job job) {
        DistinctSample sample = DistinctSample.draw(contexts.fingerprints(job), node -> 1, SAMPLE, job);
        int[] nodes = sample.nodes();
        double[] scales = Arrays.stream(sample.copies()).mapToDouble(Math::sqrt).toArray();
        int width = Math.min(contexts.width(), rank + Svd.OVERSAMPLING);
        PerWorker<ContextHistograms.Row> rows = new PerWorker<>(job, () -> contexts.new Row());
        float[][] left = Dense.zeros(nodes.length, width, job);
        float[][] right = Dense.uniform(contexts.width(), width, 1, 0, job);
        for (int round = 0; round <= POWER_ROUNDS; round++) {
            Svd.thin(right, width, 0, job);
            job.forEach(nodes.length, (long) contexts.width() * width, (worker, from, to) -> {
                for (int i = from; i < to; i++) {
                    rows.get(worker).of(nodes[i]).times(right, left[i]);
                    Vectors.scale(left[i], (float) scales[i]);
                }
            });
            Svd.thin(left, width, 0, job);
            Arrays.stream(right).forEach(row -> Arrays.fill(row, 0));
            job.forEach(nodes.length, width, (worker, from, to) -> {
                for (int i = from; i < to; i++) {
                    Vectors.scale(left[i], (float) scales[i]);
                }
            });
            contexts.addTransposedProduct(nodes, left, right, job);
        }
        double[] singularValues = Svd.thin(right, rank, 0, job);
        int resolved = Svd.resolved(singularValues);
        Arrays.stream(right).forEach(row -> Arrays.fill(row, resolved, rank, 0));
        new Rotation(rank).apply(right, job);
        return right;
    }

    /** Writes Y·V into the vectors, from column {@code start} on. */
    private static void project(
            Graph graph, ContextHistograms contexts, float[][] summary, float[][] vectors, int start, Job job) {
        PerWorker<ContextHistograms.Row> rows = new PerWorker<>(job, () -> contexts.new Row());
        graph.forEachNode(job, 1 + contexts.width() / 4, (worker, from, to) -> {
            float[] product = new float[Dense.width(summary)];
            for (int node = from; node < to; node++) {
                rows.get(worker).of(node).times(summary, product);
                System.arraycopy(product, 0, vectors[node], start, product.length);
            }
        });
    }
}
