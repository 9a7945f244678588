package dev.kith.embed.diffusion;

import static dev.kith.embed.diffusion.Training.BATCH_SIZE;
import static dev.kith.embed.diffusion.Training.SAMPLE_SIZES;
import static dev.kith.method.CommonKeys.FEATURE_PROPERTIES;
import static dev.kith.method.CommonKeys.LABEL_PROPERTY;

import dev.kith.embed.diffusion.Neighbourhoods.Sample;
import dev.kith.embed.diffusion.Training.Objective;
import dev.kith.graph.Categories;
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
import dev.kith.method.WeightScale;
import dev.kith.method.Words;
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
import java.util.Arrays;
import java.util.List;

/**
 * The graph convolutional network (Kipf, Welling, ICLR 2017): H = ReLU(Ŝ·X·W₀ + b₀) and Z = softmax(Ŝ·H·W₁ + b₁), fitted
 * by cross-entropy to the nodes whose class is known. Training costs the same on any graph; embedding takes
 * O(m·d + n·f·d) for f features, of which only the non-zeros count if they are few.
 *
 * <p>The embedding is Ŝ·H rather than H: it is what the last layer reads, so a linear classifier on it can do all that
 * the network does. Also unlike the paper, each step sees a batch of labelled nodes and samples of large
 * neighbourhoods (with batchSize and sampleSizes large enough, it sees all); every label is trained on, so there is no
 * early stopping; the rate falls; and features are scaled as in {@link NetworkInput}. The penalty covers all layers and
 * is off by default: the paper's 5e-4 suits a few clear labels, and erases the network where features say little.
 */
public final class Gcn implements Embedder {
    static final Parameter<Integer> DIMENSION = CommonKeys.dimension(1024);
    static final Parameter<Double> DROPOUT = Parameter.number("dropout", 0, 0.95)
            .withDefault(0.5)
            .describedAs("The share of each layer's input that a training step hides, against overfitting.");
    static final Training TRAINING = new Training(200);

    private static final int MAX_CLASSES = 1000;

    /** The share of the uncertainty about classes that training must remove to count as learning. */
    private static final double LEAST_GAIN = 0.02;

    @Override
    public Declaration declaration() {
        return Declaration.of("gcn", Kind.COMMUNITY, "diffusion")
                .describedAs("Learns from the nodes whose class is known which features, averaged over neighbours, tell"
                        + " the classes apart. Judge it only on nodes whose class it did not see.")
                .citing("Kipf, Welling: Semi-Supervised Classification with Graph Convolutional Networks, ICLR 2017")
                .costing("O(m·d + n·features·d), after training whose cost does not grow with the graph")
                .with(Trait.WEIGHTS, Trait.TRANSFERS, Trait.NEEDS_FEATURES, Trait.NEEDS_CLASSES)
                .taking(DIMENSION, FEATURE_PROPERTIES, LABEL_PROPERTY, DROPOUT)
                .taking(TRAINING.parameters());
    }

    @Override
    public void validate(Config config) {
        if (config.get(SAMPLE_SIZES).size() < 2) {
            throw new KithException(
                    "gcn has at least two layers, and sampleSizes needs a number for each, as in [25, 10].");
        }
    }

    @Override
    public long bytes(Size size, Config config) {
        int dimension = config.get(DIMENSION);
        int features = size.featureWidth();
        List<Integer> sampleSizes = config.get(SAMPLE_SIZES);
        long batch = Math.min(size.nodes(), config.get(BATCH_SIZE));
        long[] heights = Neighbourhoods.heights(size, batch, sampleSizes);
        long training = Neighbourhoods.bytes(size, batch, sampleSizes)
                + 16 * size.nodes()
                + Bytes.matrix(heights[0] + heights[1], features)
                + (NetworkInput.mayBeSparse(features) ? 2 * Bytes.matrix(heights[0], dimension) : 0)
                + 3 * Bytes.matrix(batch, MAX_CLASSES)
                + Training.productBytes(size, dimension, MAX_CLASSES, batch)
                + Training.productBytes(size, Math.max(features, dimension), dimension, heights[1]);
        for (int layer = 1; layer < heights.length; layer++) {
            training += 7 * Bytes.matrix(heights[layer], dimension);
        }
        long embedding = Bytes.matrix(size.nodes(), features)
                + (sampleSizes.size() > 2 ? 4 : 3) * Bytes.matrix(size.nodes(), dimension);
        return Training.inputBytes(size)
                + Training.weightBytes(features + (sampleSizes.size() - 2L) * dimension + MAX_CLASSES, dimension)
                + Math.max(training, embedding);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        Signal features = NetworkInput.of(input, job);
        Graph graph = input.graph().undirected(job);
        double loopWeight = WeightScale.learnMedian(graph, input.model(), job);
        SparseRows convolution = Propagation.convolution(graph, loopWeight, job).entries(job);
        Weights weights = new Weights(job.seed(), job);
        if (!input.model().isGiven()) {
            train(weights, features, convolution, classes(input, config), config, job);
        }
        job.phase("embedding");
        List<SparseRows> mixes = Training.unsampled(convolution, config);
        Weights learned = weights.fixedIn(input.model()::matrix);
        int dimension = config.get(DIMENSION);
        return Embedding.of(
                dimension,
                convolve(features, mixes, learned, dimension, 0, 0, new Tape(job))
                        .values());
    }

    /** All of the network but its last weights. */
    private static Tensor convolve(
            Signal features,
            List<SparseRows> mixes,
            Weights weights,
            int dimension,
            double dropout,
            long seed,
            Tape tape) {
        int last = mixes.size() - 1;
        Signal input = features.dropout(dropout, seed, tape);
        Tensor hidden = layer(0, input, mixes.get(0), weights, dimension, tape);
        for (int layer = 1; layer < last; layer++) {
            hidden = hidden.dropout(dropout, seed + layer, tape);
            hidden = layer(layer, hidden, mixes.get(layer), weights, dimension, tape);
        }
        return Layers.mix(mixes.get(last), hidden.dropout(dropout, seed + last, tape), tape);
    }

    private static Tensor layer(int layer, Signal input, SparseRows mix, Weights weights, int dimension, Tape tape) {
        Tensor sums = input.mixedTimes(mix, weights.matrix("weights" + layer, input.width(), dimension), tape);
        return Layers.relu(Layers.addBias(sums, weights.bias("bias" + layer, dimension), tape), tape);
    }

    private static void train(
            Weights weights, Signal features, SparseRows convolution, Categories classes, Config config, Job job) {
        String property = Words.show(config.get(LABEL_PROPERTY));
        if (classes.count() == 1) {
            job.warn("All nodes that have " + property + " are of one class, so gcn learned nothing from it."
                    + " Label some nodes of another class too.");
            return;
        }
        double loss = TRAINING.minimize(objective(features, convolution, classes, config, job), weights, config, job);
        if (loss > (1 - LEAST_GAIN) * entropy(classes)) {
            job.warn("gcn predicts " + property + " hardly better than a guess would. Name featureProperties that say"
                    + " more about it, or raise maxIterations.");
        }
    }

    /** The loss of a network that knows only how common each class is. */
    private static double entropy(Categories classes) {
        int[] counts = new int[classes.count()];
        Arrays.stream(classes.groups()).filter(group -> group >= 0).forEach(group -> counts[group]++);
        double total = Arrays.stream(counts).sum();
        return Arrays.stream(counts)
                .filter(count -> count > 0)
                .mapToDouble(count -> count / total * Math.log(total / count))
                .sum();
    }

    /** Batches go round the labelled nodes, in a random order. */
    static Objective objective(Signal features, SparseRows convolution, Categories classes, Config config, Job job) {
        Neighbourhoods neighbourhoods = new Neighbourhoods(convolution, config.get(SAMPLE_SIZES), job);
        int[] labelled = Seeds.permutation(job.seed(), convolution.rowCount(), node -> classes.groups()[node] >= 0);
        int dimension = config.get(DIMENSION);
        return (step, weights, tape) -> {
            long seed = Seeds.mix(job.seed(), step);
            int[] batch = new int[Math.min(labelled.length, config.get(BATCH_SIZE))];
            Arrays.setAll(batch, i -> labelled[(int) (((long) step * batch.length + i) % labelled.length)]);
            Sample sample = neighbourhoods.around(batch, seed);
            Signal seen = features.select(sample.nodes(), tape);
            Tensor scores = convolve(
                            seen, sample.mixes(), weights, dimension, config.get(DROPOUT), Seeds.mix(seed, -1), tape)
                    .times(weights.matrix("classWeights", dimension, classes.count()), tape);
            return Losses.crossEntropy(
                    Layers.addBias(scores, weights.bias("classBias", classes.count()), tape),
                    Arrays.stream(batch).map(node -> classes.groups()[node]).toArray(),
                    job);
        };
    }

    private static Categories classes(Input input, Config config) {
        String property = config.get(LABEL_PROPERTY);
        Categories classes = input.categories(property);
        if (classes.count() == 0 || classes.count() > MAX_CLASSES) {
            throw new KithException(
                    "labelProperty %s has %d different values, and gcn learns from 2 to %d classes. Name a property that"
                            + " holds the class of some of the nodes.",
                    Words.show(property), classes.count(), MAX_CLASSES);
        }
        return classes;
    }
}
