package dev.kith.embed.diffusion;

import static dev.kith.method.CommonKeys.DIMENSION;
import static dev.kith.method.CommonKeys.FEATURE_PROPERTIES;

import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.SparseMatrix;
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
import dev.kith.runtime.KithException;
import java.util.List;
import java.util.stream.Stream;

/**
 * FastRP (Chen, Sultan, Tian, Chen, Skiena, CIKM 2019): sparse random vectors, averaged over neighbours again and
 * again; the result is a weighted sum of the rounds. Time O(k·m·d) for k rounds, memory two or three n × d matrices.
 *
 * <p>It follows the definition in Neo4j GDS rather than the paper: a third of the random entries are non-zero, each
 * round's rows enter the sum at length 1, and columns are not standardized. Unlike there, a feature whose values
 * exceed 1 is scaled down to that, and on a large graph the default settings pass 16 bits a value from one round to the next.
 */
public final class FastRP implements Embedder {
    static final Parameter<List<Double>> ITERATION_WEIGHTS = Parameter.number("iterationWeights", -1e6, 1e6)
            .list(100)
            .withDefault(List.of(0.0, 1.0, 1.0))
            .describedAs("The weight of each round of averaging; round k reaches k relationships away.");
    static final Parameter<Double> SELF_INFLUENCE = Parameter.number("nodeSelfInfluence", -1e6, 1e6)
            .withDefault(0.0)
            .describedAs("The weight of a node's own starting vector.");
    static final Parameter<Double> NORMALIZATION = Parameter.number("normalizationStrength", -3, 3)
            .withDefault(0.0)
            .describedAs("Starting vectors are scaled by degree to this power; below 0, hubs count for less.");
    static final Parameter<Double> PROPERTY_RATIO = Parameter.number("propertyRatio", 0, 1)
            .withDefault(0.0)
            .describedAs("The share of the dimensions that start from featureProperties.");

    private static final int MAX_PACKED_ROUNDS = 4;

    /** Fewer stay in the caches, where floats are faster. */
    private static final int MIN_PACKED_VALUES = 1 << 21;

    @Override
    public Declaration declaration() {
        return Declaration.of("fastRP", Kind.COMMUNITY, "diffusion")
                .describedAs("Averages random vectors over neighbours. The fastest community embedding.")
                .citing("Chen, Sultan, Tian, Chen, Skiena: Fast and Accurate Network Embeddings via Very Sparse"
                        + " Random Projection, CIKM 2019")
                .costing("O(rounds·m·d)")
                .with(Trait.WEIGHTS, Trait.DIRECTION)
                .taking(
                        DIMENSION,
                        ITERATION_WEIGHTS,
                        SELF_INFLUENCE,
                        NORMALIZATION,
                        FEATURE_PROPERTIES,
                        PROPERTY_RATIO);
    }

    @Override
    public void validate(Config config) {
        if (weights(config).stream().allMatch(weight -> weight == 0)) {
            throw new KithException("iterationWeights and nodeSelfInfluence are all 0, so every vector would be zero."
                    + " Give one of them another value.");
        }
        if (config.get(FEATURE_PROPERTIES).isEmpty()
                ? config.get(PROPERTY_RATIO) > 0
                : propertyDimension(config) == 0) {
            throw new KithException("featureProperties and propertyRatio work only together: name the properties, and"
                    + " give them at least one dimension, as with propertyRatio: 0.5.");
        }
    }

    @Override
    public long bytes(Size size, Config config) {
        if (isPackable(size, config)) {
            return Bytes.matrix(size.nodes(), config.get(DIMENSION))
                    + 2 * PackedRows.bytes(size.nodes(), config.get(DIMENSION))
                    + RandomSigns.bytes(size.nodes(), config.get(DIMENSION));
        }
        int matrices = needsRunningSum(weights(config)) ? 3 : 2;
        return matrices * Bytes.matrix(size.nodes(), config.get(DIMENSION))
                + 4 * size.arcs()
                + 8 * size.nodes()
                + StartVectors.bytes(size, config.get(DIMENSION), propertyDimension(config));
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        int dimension = config.get(DIMENSION);
        job.phase("drawing random vectors");
        return Embedding.of(
                dimension,
                isPackable(Size.of(input.graph(), 1), config)
                        ? diffusePacked(input.graph(), dimension, weights(config), job)
                        : diffuse(input, config, job));
    }

    /** Signs alone, in so few rounds that the differences between nodes stay far above the rounding. */
    private static boolean isPackable(Size size, Config config) {
        return size.nodes() * config.get(DIMENSION) >= MIN_PACKED_VALUES
                && !size.weighted()
                && propertyDimension(config) == 0
                && config.get(NORMALIZATION) == 0
                && config.get(SELF_INFLUENCE) == 0
                && config.get(ITERATION_WEIGHTS).size() <= MAX_PACKED_ROUNDS;
    }

    private static float[][] diffusePacked(Graph graph, int dimension, List<Double> weights, Job job) {
        int rounds = weights.size() - 1;
        RandomSigns signs = new RandomSigns(graph.nodeCount(), dimension, job.seed(), job);
        PackedRows[] results = {
            new PackedRows(graph.nodeCount(), dimension, job), new PackedRows(graph.nodeCount(), dimension, job)
        };
        float[][] sums = new float[graph.nodeCount()][];
        for (int round = 1; round <= rounds; round++) {
            job.phase("averaging", round - 1, rounds);
            double weight = weights.get(round);
            PackedRows next = round < rounds ? results[round % 2] : null;
            Dense.RowConsumer keep = (node, mean) -> {
                if (weight != 0) {
                    sums[node] = sums[node] == null ? new float[dimension] : sums[node];
                    addAtLength(sums[node], weight, mean);
                }
                if (next != null) {
                    next.set(node, mean);
                }
            };
            if (round == 1) {
                signs.neighbourMeans(graph, job, keep);
            } else {
                results[(round - 1) % 2].neighbourMeans(graph, job, keep);
            }
        }
        return sums;
    }

    private static float[][] diffuse(Input input, Config config, Job job) {
        Graph graph = input.graph();
        int dimension = config.get(DIMENSION);
        List<Double> weights = weights(config);
        int rounds = weights.size() - 1;
        SparseMatrix mean = SparseMatrix.transitions(graph, job);
        float[][] previous =
                new StartVectors(input, dimension, propertyDimension(config), config.get(NORMALIZATION), job).rows();
        float[][] next = Dense.zeros(graph.nodeCount(), dimension, job);
        // The last round adds the one before it in passing, which spares the default weights a third matrix.
        float[][] earlier = needsRunningSum(weights) ? Dense.zeros(graph.nodeCount(), dimension, job) : null;
        for (int round = 1; round <= rounds; round++) {
            job.phase("averaging", round - 1, rounds);
            float[][] source = previous;
            double sourceWeight = weights.get(round - 1);
            double lastWeight = weights.get(rounds);
            if (round < rounds) {
                mean.multiply(source, next, job, (node, row) -> {
                    if (earlier != null) {
                        addAtLength(earlier[node], sourceWeight, source[node]);
                    }
                });
            } else {
                mean.multiply(source, next, job, (node, row) -> {
                    Vectors.scale(row, factorToLength(lastWeight, row));
                    addAtLength(row, sourceWeight, source[node]);
                    if (earlier != null) {
                        Vectors.addScaled(row, 1, earlier[node]);
                    }
                });
            }
            previous = next;
            next = source;
        }
        return previous;
    }

    /** The weight of the start, then of each round; there is always one round. */
    private static List<Double> weights(Config config) {
        List<Double> rounds = config.get(ITERATION_WEIGHTS);
        return Stream.concat(Stream.of(config.get(SELF_INFLUENCE)), (rounds.isEmpty() ? List.of(0.0) : rounds).stream())
                .toList();
    }

    private static boolean needsRunningSum(List<Double> weights) {
        return weights.subList(0, weights.size() - 2).stream().anyMatch(weight -> weight != 0);
    }

    private static int propertyDimension(Config config) {
        return (int) (config.get(DIMENSION) * config.get(PROPERTY_RATIO));
    }

    private static void addAtLength(float[] sum, double length, float[] row) {
        if (length != 0) {
            Vectors.addScaled(sum, factorToLength(length, row), row);
        }
    }

    private static float factorToLength(double length, float[] row) {
        double now = Vectors.length(row);
        return now > 1e-30 ? (float) (length / now) : 0;
    }
}
