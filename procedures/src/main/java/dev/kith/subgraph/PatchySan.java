package dev.kith.subgraph;

import static dev.kith.method.CommonKeys.FEATURE_PROPERTIES;
import static dev.kith.subgraph.RankedSubgraphs.MAX_TOKENS;

import dev.kith.embed.diffusion.NetworkInput;
import dev.kith.embed.diffusion.Training;
import dev.kith.graph.Categories;
import dev.kith.graph.ColourHashes;
import dev.kith.method.Assignment;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Words;
import dev.kith.nn.Layers;
import dev.kith.nn.Losses;
import dev.kith.nn.Signal;
import dev.kith.nn.SparseSignal;
import dev.kith.nn.Tape;
import dev.kith.nn.Tensor;
import dev.kith.nn.Weights;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import dev.kith.runtime.Seeds;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Patchy-san (Niepert, Ahmed, Kutzkov, ICML 2016): a convolutional network over a subgraph's {@link ReceptiveFields},
 * with 16 channels on each field, 8 channels on each run of 10 fields, and a dense layer, which is the vector. Training
 * costs the same on any graph; embedding takes O(m log n + subgraphs·fieldCount·(fieldSize³ + d)).
 *
 * <p>With a labelProperty it learns the known classes, as in the paper. Without one it learns to guess, for a random node
 * of the subgraph, the tokens of that node and its neighbours, which is Kith's addition. Other departures: nodes are
 * ranked as in {@link RankedSubgraphs}, and the remaining ties are not broken by a canonical labelling; the fields of a
 * large subgraph are spread evenly over its ranks; relationships have no attributes; and the optimizer is Adam.
 */
public final class PatchySan implements SubgraphEmbedder {
    static final Parameter<Integer> DIMENSION = CommonKeys.dimension(1024);
    static final Parameter<String> LABEL_PROPERTY = CommonKeys.LABEL_PROPERTY.describedAs(
            "The known classes, of any type, on one or more nodes of some subgraphs. Without it, patchySan learns to"
                    + " predict which neighbourhoods a subgraph holds.");
    static final Parameter<Integer> FIELD_COUNT = Parameter.integer("fieldCount", 1, 1024)
            .describedAs("The nodes of a subgraph whose surroundings the network sees; by default the mean size of a"
                    + " subgraph, from 10 to 64.");
    static final Parameter<Integer> FIELD_SIZE = Parameter.integer("fieldSize", 1, 64)
            .withDefault(10)
            .describedAs("The nodes that it sees around each of those, the node itself included.");
    static final Parameter<Integer> BATCH_SIZE = Parameter.integer("batchSize", 1, 1024)
            .withDefault(32)
            .describedAs("The subgraphs that each training step learns from.");
    static final Training TRAINING = new Training(200);

    private static final int FIELD_CHANNELS = 16;
    private static final int RUN_CHANNELS = 8;
    private static final int RUN_LENGTH = 10;
    private static final int MOST_FIELDS_BY_DEFAULT = 64;
    private static final double DROPOUT = 0.5;
    private static final int MAX_CLASSES = 1000;
    private static final int NODES_GUESSED = 8;
    private static final int FIELDS_AT_A_TIME = 4096;

    @Override
    public Declaration declaration() {
        return Declaration.of("patchySan", Kind.ROLE, "convolution")
                .describedAs(
                        "A convolutional network over the surroundings of a subgraph's nodes. With labelProperty it"
                                + " learns classes; judge it then only on subgraphs whose class it did not see.")
                .citing("Niepert, Ahmed, Kutzkov: Learning Convolutional Neural Networks for Graphs, ICML 2016")
                .costing(
                        "O(m log n + subgraphs·fieldCount·(fieldSize³ + d)), after training whose cost does not grow with the graph")
                .taking(Subgraphs.PROPERTY)
                .taking(Types.KEYS)
                .taking(FEATURE_PROPERTIES, LABEL_PROPERTY, DIMENSION, FIELD_COUNT, FIELD_SIZE)
                .taking(TRAINING.iterations(), Training.LEARNING_RATE, Training.PENALTY, BATCH_SIZE);
    }

    @Override
    public long bytes(Size size, long count, Config config) {
        int dimension = config.get(DIMENSION);
        long fieldCount = config.find(FIELD_COUNT).orElse(MOST_FIELDS_BY_DEFAULT);
        long fieldSize = config.get(FIELD_SIZE);
        long batch = config.get(BATCH_SIZE);
        long fields = Math.max(FIELDS_AT_A_TIME, batch * fieldCount);
        int features = size.featureWidth();
        long layers = Bytes.matrix(fields, 5 * fieldSize + 3 * RUN_LENGTH * FIELD_CHANNELS)
                + (features == 0 ? 0 : fieldSize * Bytes.matrix(fields, features + 4L * FIELD_CHANNELS))
                + 3
                        * Bytes.matrix(
                                Math.max(
                                        batch, fields / config.find(FIELD_COUNT).orElse(RUN_LENGTH)),
                                dimension)
                + 4 * Bytes.matrix(batch, MAX_CLASSES + NODES_GUESSED * MAX_TOKENS)
                + Training.productBytes(size, Math.max(MAX_CLASSES, fieldCount * RUN_CHANNELS), dimension, batch)
                + Training.productBytes(size, Math.max(features, RUN_LENGTH * FIELD_CHANNELS), FIELD_CHANNELS, fields);
        long weights = Training.weightBytes(fieldSize * (MAX_TOKENS + features), FIELD_CHANNELS)
                + Training.weightBytes(fieldCount * RUN_CHANNELS + MAX_CLASSES, dimension);
        return RankedSubgraphs.bytes(
                size,
                (features == 0 ? 0 : NetworkInput.bytes(size)) + weights + layers + Bytes.matrix(count, dimension));
    }

    @Override
    public float[][] embed(Subgraphs subgraphs, Config config, Job job) {
        Optional<Task> classes = config.find(LABEL_PROPERTY).map(property -> knownClasses(subgraphs, property, job));
        Network network = Network.of(subgraphs, config, job);
        Task task = classes.orElseGet(() -> neighbourhoods(network.fields.ranked(), job));
        Weights weights = new Weights(job.seed(), job);
        TRAINING.minimize(objective(network, task, config.get(BATCH_SIZE), job), weights, config, job);

        Weights learned = weights.fixed();
        float[][] rows = new float[subgraphs.count()][];
        int stride = FIELDS_AT_A_TIME / network.fields.count();
        for (int first = 0; first < rows.length; first += stride) {
            job.phase("embedding", first, rows.length);
            int[] batch = IntStream.range(first, Math.min(rows.length, first + stride))
                    .toArray();
            System.arraycopy(network.vectors(batch, learned, new Tape(job)).values(), 0, rows, first, batch.length);
        }
        return rows;
    }

    /**
     * What the network learns to predict.
     *
     * @param subgraphs those that it learns from
     * @param draws how many classes are drawn for a subgraph each time
     */
    record Task(int[] subgraphs, int classCount, int draws, ClassOf classOf) {}

    /** Draws a class for a subgraph. */
    interface ClassOf {
        int draw(int subgraph, SplittableRandom random);
    }

    /** Batches go round the task's subgraphs, in a random order. */
    static Training.Objective objective(Network network, Task task, int batchSize, Job job) {
        int[] order = Seeds.permutation(job.seed(), task.subgraphs.length);
        return (step, weights, tape) -> {
            SplittableRandom random = Seeds.random(job.seed(), step);
            int[] batch = new int[Math.min(order.length, batchSize)];
            Arrays.setAll(batch, i -> task.subgraphs[order[(int) (((long) step * batch.length + i) % order.length)]]);
            int[] rows = IntStream.range(0, batch.length * task.draws)
                    .map(i -> i / task.draws)
                    .toArray();
            Tensor vectors = network.vectors(batch, weights, tape).dropout(DROPOUT, random.nextLong(), tape);
            return Losses.crossEntropy(
                    Layers.linear("classes", vectors, task.classCount, weights, tape)
                            .select(rows, tape),
                    Arrays.stream(rows)
                            .map(row -> task.classOf.draw(batch[row], random))
                            .toArray(),
                    job);
        };
    }

    private static Task knownClasses(Subgraphs subgraphs, String property, Job job) {
        Categories classes = subgraphs.categories(property);
        int[] classOf = new int[subgraphs.count()];
        Arrays.fill(classOf, Assignment.NONE);
        for (int subgraph = 0; subgraph < classOf.length; subgraph++) {
            for (int node = subgraphs.from(subgraph); node < subgraphs.to(subgraph); node++) {
                job.checkEvery(node);
                int own = classes.groups()[node];
                if (own >= 0 && classOf[subgraph] >= 0 && own != classOf[subgraph]) {
                    throw new KithException(
                            "labelProperty %s is both %s and %s in the subgraph %s. It must hold the class of a whole"
                                    + " subgraph; for those of single nodes, use typeProperty.",
                            Words.show(property),
                            Words.show(classes.values().get(classOf[subgraph])),
                            Words.show(classes.values().get(own)),
                            Words.show(subgraphs.names().get(subgraph)));
                }
                classOf[subgraph] = Math.max(classOf[subgraph], own);
            }
        }
        Assignment used = Assignment.largestFirst(classOf, classes.count(), Map.of());
        if (used.count() < 2 || used.count() > MAX_CLASSES) {
            throw new KithException(
                    "patchySan learns from 2 to %d classes, and the subgraphs have %d in labelProperty %s. Name another"
                            + " property, or leave the key out.",
                    MAX_CLASSES, used.count(), Words.show(property));
        }
        int[] labelled = IntStream.range(0, classOf.length)
                .filter(subgraph -> classOf[subgraph] >= 0)
                .toArray();
        return new Task(labelled, used.count(), 1, (subgraph, random) -> used.groups()[subgraph]);
    }

    private static Task neighbourhoods(RankedSubgraphs ranked, Job job) {
        long[] hashes = ColourHashes.refined(
                ranked.graph(), Arrays.stream(ranked.tokens()).asLongStream().toArray(), job);
        int[] classes = RankedSubgraphs.commonest(hashes, MAX_TOKENS, job);
        Subgraphs all = ranked.subgraphs();
        return new Task(
                IntStream.range(0, all.count()).toArray(),
                Arrays.stream(classes).max().orElseThrow() + 1,
                NODES_GUESSED,
                (subgraph, random) -> classes[random.nextInt(all.from(subgraph), all.to(subgraph))]);
    }

    /** All layers but the last. */
    record Network(ReceptiveFields fields, Optional<Signal> features, int dimension) {
        static Network of(Subgraphs subgraphs, Config config, Job job) {
            int meanSize = Math.round((float) subgraphs.graph().nodeCount() / subgraphs.count());
            int count =
                    config.find(FIELD_COUNT).orElse(Math.max(RUN_LENGTH, Math.min(MOST_FIELDS_BY_DEFAULT, meanSize)));
            return new Network(
                    new ReceptiveFields(RankedSubgraphs.of(subgraphs, config, job), count, config.get(FIELD_SIZE)),
                    subgraphs.features().width() == 0 ? Optional.empty() : Optional.of(NetworkInput.of(subgraphs, job)),
                    config.get(DIMENSION));
        }

        Tensor vectors(int[] subgraphs, Weights weights, Tape tape) {
            Tensor ofFields = Layers.relu(convolveFields(fields.of(subgraphs, tape.job()), weights, tape), tape);
            int length = Math.min(RUN_LENGTH, fields.count());
            int runs = fields.count() - length + 1;
            int[] inRuns = new int[subgraphs.length * runs * length];
            Arrays.setAll(inRuns, i -> i / length / runs * fields.count() + i / length % runs + i % length);
            Tensor windows = Layers.join(ofFields, inRuns, length, tape);
            Tensor ofRuns = Layers.relu(Layers.linear("runs", windows, RUN_CHANNELS, weights, tape), tape);
            Tensor flat =
                    Layers.join(ofRuns, IntStream.range(0, ofRuns.height()).toArray(), runs, tape);
            return Layers.relu(Layers.linear("dense", flat, dimension, weights, tape), tape);
        }

        /** Each place in a field has its own weights, for the token and the features of the node that holds it. */
        private Tensor convolveFields(int[][] nodes, Weights weights, Tape tape) {
            RankedSubgraphs ranked = fields.ranked();
            int[][] columns = new int[nodes.length][];
            for (int field = 0; field < nodes.length; field++) {
                int[] members = nodes[field];
                columns[field] = new int[members.length];
                Arrays.setAll(columns[field], place -> place * ranked.tokenCount() + ranked.tokens()[members[place]]);
            }
            Signal tokens = SparseSignal.ones(columns, fields.size() * ranked.tokenCount());
            Tensor sums = Layers.linear("fields", tokens, FIELD_CHANNELS, weights, tape);
            int longest = Arrays.stream(nodes)
                    .mapToInt(members -> members.length)
                    .max()
                    .orElseThrow();
            for (int place = 0; features.isPresent() && place < longest; place++) {
                sums = Layers.add(sums, featuresAt(place, nodes, features.get(), weights, tape), tape);
            }
            return sums;
        }

        private Tensor featuresAt(int place, int[][] nodes, Signal all, Weights weights, Tape tape) {
            IntArrayList holders = new IntArrayList();
            int[][] rows = new int[nodes.length][0];
            for (int field = 0; field < nodes.length; field++) {
                if (place < nodes[field].length) {
                    rows[field] = new int[] {holders.size()};
                    holders.add(fields.ranked().order()[nodes[field][place]]);
                }
            }
            Tensor products = all.select(holders.toIntArray(), tape)
                    .times(weights.matrix("features" + place, all.width(), FIELD_CHANNELS), tape);
            return SparseSignal.ones(rows, holders.size()).times(products, tape);
        }
    }
}
