package dev.kith.embed.walk;

import static dev.kith.method.CommonKeys.DIMENSION;

import dev.kith.graph.Graph;
import dev.kith.linalg.Vectors;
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
import dev.kith.runtime.Seeds;
import java.util.Arrays;

/**
 * LINE (Tang, Qu, Wang, Zhang, Yan, Mei, WWW 2015): skip-gram on arcs drawn by weight. First order pulls the ends of an
 * edge together; second order pulls a node towards a separate context vector of each node that it points to. The two
 * are trained apart, scaled to length 1 and joined. Time O(samples·d), memory one n × d matrix, or two for second order alone.
 *
 * <p>The orders share embeddingDimension, where the paper gives each 128. Samples come in chains ({@link ArcSamples}).
 * A context vector draws negatives of its own, as {@link SkipGram} moves no negative. Sparse nodes get no two-hop
 * neighbours.
 */
public final class Line implements Embedder {
    enum Order {
        BOTH,
        FIRST,
        SECOND
    }

    static final Parameter<Order> ORDER = Parameter.choice("order", Order.class)
            .withDefault(Order.BOTH)
            .describedAs(
                    "What makes nodes alike: a relationship (first), shared neighbours (second), or half the vector for each.");
    static final Parameter<Integer> SAMPLES = Parameter.integer("samplesPerRelationship", 1, 1_000_000)
            .describedAs(
                    "How often each order draws a relationship, on average. By default, as often as makes 800 draws a node, and at least 10 times.");
    static final Parameter<Double> INITIAL_RATE = SkipGram.INITIAL_RATE.withDefault(0.05);

    private static final long SAMPLES_PER_NODE = 800;
    private static final long MIN_SAMPLES_PER_EDGE = 10;

    @Override
    public Declaration declaration() {
        return Declaration.of("line", Kind.COMMUNITY, "walks")
                .describedAs(
                        "Skip-gram on single relationships: nodes that are linked, or that share neighbours, get nearby vectors.")
                .citing("Tang, Qu, Wang, Zhang, Yan, Mei: LINE: Large-scale Information Network Embedding, WWW 2015")
                .costing("O(samples·m·d)")
                .with(Trait.WEIGHTS, Trait.DIRECTION)
                .taking(
                        DIMENSION,
                        ORDER,
                        SAMPLES,
                        SkipGram.NEGATIVES,
                        SkipGram.NOISE_EXPONENT,
                        INITIAL_RATE,
                        SkipGram.FINAL_RATE);
    }

    @Override
    public void validate(Config config) {
        SkipGram.validate(training(config, config.get(DIMENSION)));
    }

    @Override
    public long bytes(Size size, Config config) {
        int first = firstWidth(config);
        int second = config.get(DIMENSION) - first;
        long firstOrder = trainingBytes(size.nodes(), first, size, config);
        long secondOrder = trainingBytes(2 * size.nodes(), second, size, config);
        return ArcSamples.bytes(size) + Math.max(secondOrder, Bytes.matrix(size.nodes(), second) + firstOrder);
    }

    private static long trainingBytes(long tokens, int width, Size size, Config config) {
        return width == 0 ? 0 : SkipGram.bytes(tokens, ArcSamples.LENGTH, size.threads(), training(config, width));
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        Graph graph = input.graph();
        int dimension = config.get(DIMENSION);
        int first = firstWidth(config);
        long samples = samples(graph, config);
        float[][] second = secondOrder(graph, samples, dimension - first, config, job);
        float[][] rows = firstOrder(graph, samples, first, config, job);
        join(rows, second, dimension, job);
        Unreached.warn(
                graph,
                rows,
                "Some have only incoming ones: project the graph with orientation 'UNDIRECTED', or use order 'both'.",
                job);
        return Embedding.of(dimension, rows);
    }

    private static float[][] firstOrder(Graph graph, long samples, int width, Config config, Job job) {
        if (width == 0) {
            return new float[graph.nodeCount()][];
        }
        return SkipGram.train(ArcSamples.ofEdges(graph, samples, job), training(config, width), job);
    }

    private static float[][] secondOrder(Graph graph, long samples, int width, Config config, Job job) {
        if (width == 0) {
            return new float[graph.nodeCount()][];
        }
        Corpus arcs = ArcSamples.ofTailsAndHeads(graph, samples, job);
        float[][] withContexts = SkipGram.train(arcs, training(config, width), Seeds.mix(job.seed(), -2), job);
        return Arrays.copyOf(withContexts, graph.nodeCount());
    }

    private static int firstWidth(Config config) {
        return switch (config.get(ORDER)) {
            case BOTH -> (config.get(DIMENSION) + 1) / 2;
            case FIRST -> config.get(DIMENSION);
            case SECOND -> 0;
        };
    }

    private static long samples(Graph graph, Config config) {
        long edges = graph.edgeCount();
        return config.find(SAMPLES)
                .map(each -> each * edges)
                .orElse(Math.max(
                        MIN_SAMPLES_PER_EDGE * edges, SAMPLES_PER_NODE * Math.min(graph.nodeCount(), 2 * edges)));
    }

    private static Config training(Config config, int width) {
        return SkipGram.adjacentOnly(config).with(DIMENSION, width).with(INITIAL_RATE, config.get(INITIAL_RATE));
    }

    /** Moves both parts, at length 1, into the rows of the first. A part that was never trained is zeros. */
    private static void join(float[][] first, float[][] second, int dimension, Job job) {
        job.forEach(first.length, 4L * dimension, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                float[] head = first[node];
                float[] tail = second[node];
                if (head != null) {
                    Vectors.normalize(head);
                    first[node] = Arrays.copyOf(head, dimension);
                }
                if (tail != null) {
                    Vectors.normalize(tail);
                    first[node] = head == null ? new float[dimension] : first[node];
                    System.arraycopy(tail, 0, first[node], dimension - tail.length, tail.length);
                    second[node] = null;
                }
            }
        });
    }
}
