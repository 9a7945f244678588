package dev.kith.embed.diffusion;

import static dev.kith.embed.diffusion.Training.BATCH_SIZE;
import static dev.kith.embed.diffusion.Training.SAMPLE_SIZES;
import static dev.kith.method.CommonKeys.FEATURE_PROPERTIES;

import dev.kith.embed.diffusion.Neighbourhoods.Sample;
import dev.kith.embed.diffusion.Training.Objective;
import dev.kith.embed.walk.RandomWalks;
import dev.kith.graph.Graph;
import dev.kith.linalg.SparseRows;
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
import dev.kith.nn.Layers;
import dev.kith.nn.Losses;
import dev.kith.nn.Signal;
import dev.kith.nn.Tape;
import dev.kith.nn.Tensor;
import dev.kith.nn.Weights;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import dev.kith.runtime.Seeds;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * GraphSAGE (Hamilton, Ying, Leskovec, NeurIPS 2017): each layer maps a node's vector and an aggregate of its
 * neighbours' vectors to a new one, trained so that nodes which meet on short walks end up alike. Training costs the
 * same on any graph; embedding takes O(m·d + n·(f + d)·d) a layer for f features, and sees every neighbour.
 *
 * <p>As in the authors' code, only the last layer is normalized, and it has no ReLU. Unlike there, a pair scores twice
 * its cosine less ln negativeSampleWeight; negatives are other contexts of the batch; the weights of a node's own vector
 * start at 0; relationship weights count in means, samples and walks; a node without neighbours is its own neighbour;
 * features are scaled as in {@link NetworkInput}; and there is no LSTM aggregator.
 */
public final class GraphSage implements Embedder {
    enum Aggregator {
        MEAN,
        POOL
    }

    static final Parameter<Integer> DIMENSION = CommonKeys.dimension(1024);
    static final Parameter<Aggregator> AGGREGATOR = Parameter.choice("aggregator", Aggregator.class)
            .withDefault(Aggregator.MEAN)
            .describedAs(
                    "How neighbours are combined: by their mean, or by the maximum of a learned layer, which is slower.");
    static final Parameter<Integer> SEARCH_DEPTH = Parameter.integer("searchDepth", 1, 100)
            .withDefault(5)
            .describedAs("The most steps of the walk from a node to one that should be like it.");
    static final Parameter<Double> NEGATIVE_WEIGHT = Parameter.number("negativeSampleWeight", 0.01, 1000)
            .withDefault(20.0)
            .describedAs("How many random pairs each pair from a walk stands against.");
    static final Training TRAINING = new Training(100);

    private static final int NEGATIVES = 64;
    private static final double SHARPNESS = 2;

    @Override
    public Declaration declaration() {
        return Declaration.of("graphSage", Kind.COMMUNITY, "diffusion")
                .describedAs("Learns, without classes, a function of the features of a node and of its neighbours. Its"
                        + " model embeds nodes and graphs that it has never seen.")
                .citing("Hamilton, Ying, Leskovec: Inductive Representation Learning on Large Graphs, NeurIPS 2017")
                .costing("O(m·d + n·(features + d)·d), after training whose cost does not grow with the graph")
                .with(Trait.WEIGHTS, Trait.TRANSFERS, Trait.NEEDS_FEATURES)
                .taking(DIMENSION, FEATURE_PROPERTIES, AGGREGATOR, SEARCH_DEPTH, NEGATIVE_WEIGHT)
                .taking(TRAINING.parameters());
    }

    @Override
    public void validate(Config config) {
        if (config.get(SAMPLE_SIZES).isEmpty()) {
            throw new KithException("sampleSizes is empty. It needs a number for each layer, as in [25, 10].");
        }
    }

    @Override
    public long bytes(Size size, Config config) {
        int dimension = config.get(DIMENSION);
        int features = size.featureWidth();
        boolean pools = config.get(AGGREGATOR) == Aggregator.POOL;
        List<Integer> sampleSizes = config.get(SAMPLE_SIZES);
        long batch = 2 * Math.min(size.nodes(), config.get(BATCH_SIZE));
        long[] heights = Neighbourhoods.heights(size, batch, sampleSizes);
        long training = Neighbourhoods.bytes(size, batch, sampleSizes)
                + RandomWalks.bytes(size)
                + Training.productBytes(size, Math.max(features, dimension), dimension, heights[pools ? 0 : 1])
                + Bytes.matrix(heights[1], features)
                + (pools || NetworkInput.mayBeSparse(features) ? 2 * Bytes.matrix(heights[0], dimension) : 0);
        for (int layer = 1; layer < heights.length; layer++) {
            training += (pools ? 12 : 8) * Bytes.matrix(heights[layer], dimension);
        }
        long embedding = Bytes.matrix(size.nodes(), features) + (pools ? 5 : 4) * Bytes.matrix(size.nodes(), dimension);
        long weightRows = 2L * features + (pools ? 3L : 2L) * sampleSizes.size() * dimension;
        return Training.inputBytes(size) + Training.weightBytes(weightRows, dimension) + Math.max(training, embedding);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        Signal features = NetworkInput.of(input, job);
        Graph graph = input.graph().undirected(job);
        SparseRows means = Propagation.walk(graph, 1, job).entries(job);
        Weights weights = new Weights(job.seed(), job);
        if (!input.model().isGiven()) {
            TRAINING.minimize(objective(features, graph, means, config, job), weights, config, job);
        }
        job.phase("embedding");
        List<SparseRows> mixes = Training.unsampled(means, config);
        Weights learned = weights.fixedIn(input.model()::matrix);
        return Embedding.of(
                config.get(DIMENSION),
                encode(features, mixes, learned, config, new Tape(job)).values());
    }

    private static Tensor encode(Signal features, List<SparseRows> mixes, Weights weights, Config config, Tape tape) {
        Tensor vectors = layer(0, features, mixes.get(0), weights, config, tape);
        for (int layer = 1; layer < mixes.size(); layer++) {
            vectors = Layers.relu(vectors, tape);
            vectors = layer(layer, vectors, mixes.get(layer), weights, config, tape);
        }
        return Layers.normalize(vectors, tape);
    }

    /** W·[own vector, aggregate] + b, with W in two halves. */
    private static Tensor layer(int layer, Signal input, SparseRows mix, Weights weights, Config config, Tape tape) {
        int dimension = config.get(DIMENSION);
        Tensor sums = switch (config.get(AGGREGATOR)) {
            case MEAN -> input.mixedTimes(mix, weights.matrix("neighbours" + layer, input.width(), dimension), tape);
            case POOL ->
                pool(layer, input, mix, weights, dimension, tape)
                        .times(weights.matrix("neighbours" + layer, dimension, dimension), tape);
        };
        Signal own = input.select(IntStream.range(0, mix.rowCount()).toArray(), tape);
        // From zeros, so that training starts at smoothed features and need not first unlearn each node's own noise.
        sums = Layers.add(sums, own.times(weights.zeros("own" + layer, input.width(), dimension), tape), tape);
        return Layers.addBias(sums, weights.bias("bias" + layer, dimension), tape);
    }

    /** The maximum of ReLU(W·h + b). Bias and ReLU keep the order of values, so they can wait until there are fewer. */
    private static Tensor pool(int layer, Signal input, SparseRows mix, Weights weights, int dimension, Tape tape) {
        Tensor maxima =
                Layers.maxPool(mix, input.times(weights.matrix("pool" + layer, input.width(), dimension), tape), tape);
        return Layers.relu(Layers.addBias(maxima, weights.bias("poolBias" + layer, dimension), tape), tape);
    }

    /** Batches go round the nodes that have neighbours, in a random order, and pair each with one from a walk. */
    static Objective objective(Signal features, Graph graph, SparseRows means, Config config, Job job) {
        Neighbourhoods neighbourhoods = new Neighbourhoods(means, config.get(SAMPLE_SIZES), job);
        int[] linked = Seeds.permutation(job.seed(), graph.nodeCount(), node -> graph.degree(node) > 0);
        RandomWalks walks = new RandomWalks(graph, linked, 1 + config.get(SEARCH_DEPTH), 1, 1, 1, job);
        int pairs = Math.min(linked.length, config.get(BATCH_SIZE));
        return (step, weights, tape) -> {
            SplittableRandom random = Seeds.random(job.seed(), step);
            Sample sample = neighbourhoods.around(pairs(walks, (long) step * pairs, pairs, random), random.nextLong());
            Tensor vectors = encode(features.select(sample.nodes(), tape), sample.mixes(), weights, config, tape);
            return Losses.contrastive(
                    vectors.select(IntStream.range(0, pairs).toArray(), tape),
                    vectors.select(IntStream.range(pairs, 2 * pairs).toArray(), tape),
                    vectors.select(random.ints(NEGATIVES, pairs, 2 * pairs).toArray(), tape),
                    SHARPNESS,
                    config.get(NEGATIVE_WEIGHT),
                    job);
        };
    }

    /** The starts of {@code count} walks, then a later node of each. */
    private static int[] pairs(RandomWalks walks, long firstWalk, int count, SplittableRandom random) {
        int[] nodes = new int[2 * count];
        int[] walk = new int[walks.maxLength()];
        for (int i = 0; i < count; i++) {
            int length = walks.write(firstWalk + i, random, walk);
            nodes[i] = walk[0];
            nodes[count + i] = walk[random.nextInt(1, length)];
        }
        return nodes;
    }
}
