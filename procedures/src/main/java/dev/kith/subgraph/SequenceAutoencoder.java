package dev.kith.subgraph;

import static dev.kith.subgraph.RankedSubgraphs.MAX_TOKENS;
import static dev.kith.subgraph.SubgraphWalks.MOST_WALKS;
import static dev.kith.subgraph.SubgraphWalks.WALKS_PER_NODE;

import dev.kith.embed.diffusion.Training;
import dev.kith.linalg.SparseRows;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.nn.Layers;
import dev.kith.nn.Losses;
import dev.kith.nn.Lstm;
import dev.kith.nn.SparseSignal;
import dev.kith.nn.Tape;
import dev.kith.nn.Tensor;
import dev.kith.nn.Weights;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenCustomHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The sequence autoencoder of Taheri, Gimpel and Berger-Wolf (KDD Deep Learning Day 2018): one LSTM reads the tokens of a
 * random walk, and another learns to write them again from the first one's last state. A subgraph's vector is the mean
 * of those states over its walks. Training costs the same on any graph; embedding takes O(m log n + walks·length·d²).
 *
 * <p>Departures: a token is a node's type and rough degree; sequences are walks only, of which a large subgraph has a
 * bounded number; and the optimizer is Adam. Subgraphs that colour refinement cannot tell apart count once.
 */
public final class SequenceAutoencoder implements SubgraphEmbedder {
    static final Parameter<Integer> DIMENSION = CommonKeys.dimension(512).withDefault(64);
    static final Parameter<Integer> WALK_LENGTH =
            Parameter.integer("walkLength", 1, 32).withDefault(5).describedAs("The nodes in each walk.");
    static final Parameter<Integer> BATCH_SIZE = Parameter.integer("batchSize", 1, 4096)
            .withDefault(32)
            .describedAs("The walks that each training step learns from.");
    static final Training TRAINING = new Training(200);

    /** The matrices that a step of an LSTM leaves on the tape, and those that are alive at once without one. */
    private static final int TAPED = 24;

    private static final int ALIVE = 10;

    @Override
    public Declaration declaration() {
        return Declaration.of("sequenceAutoencoder", Kind.ROLE, "walks")
                .describedAs(
                        "The mean state of an LSTM that has learned to remember the types and degrees along short walks.")
                .citing("Taheri, Gimpel, Berger-Wolf: Learning Graph Representations with Recurrent Neural Network"
                        + " Autoencoders, KDD Deep Learning Day 2018")
                .costing(
                        "O(m log n + n·walksPerNode·walkLength·d²), after training whose cost does not grow with the graph")
                .with(Trait.ORDER_INDEPENDENT)
                .taking(Subgraphs.PROPERTY)
                .taking(Types.KEYS)
                .taking(
                        DIMENSION,
                        WALK_LENGTH,
                        WALKS_PER_NODE,
                        TRAINING.iterations(),
                        Training.LEARNING_RATE,
                        BATCH_SIZE);
    }

    @Override
    public long bytes(Size size, long count, Config config) {
        int dimension = config.get(DIMENSION);
        long length = config.get(WALK_LENGTH);
        long batch = config.get(BATCH_SIZE);
        long training = 2 * TAPED * Bytes.matrix(length * batch, dimension)
                + 3 * Bytes.matrix(length * batch, MAX_TOKENS)
                + Training.productBytes(size, dimension, Math.max(dimension, MAX_TOKENS), batch);
        long embedding = Bytes.matrix(count, dimension)
                + ALIVE * Bytes.matrix(2 * MOST_WALKS, dimension)
                + Bytes.matrix(2 * MOST_WALKS, length + 24);
        long weights = Training.weightBytes(8L * (dimension + MAX_TOKENS + 2) + MAX_TOKENS, dimension);
        return RankedSubgraphs.bytes(size, weights + Math.max(training, embedding));
    }

    @Override
    public float[][] embed(Subgraphs subgraphs, Config config, Job job) {
        RankedSubgraphs ranked = RankedSubgraphs.of(subgraphs, config, job);
        RankedSubgraphs.Shapes shapes = ranked.shapes(job);
        SubgraphWalks walks = new SubgraphWalks(ranked, config.get(WALK_LENGTH), config, job);
        Network network = new Network(ranked.tokenCount(), config.get(DIMENSION));
        Weights weights = new Weights(job.seed(), job);
        int[] examples = shapes.examples();
        Training.Objective objective = (step, current, tape) -> {
            // Each subgraph is as likely as any other, so a giant one does not crowd out the rest.
            SplittableRandom random = Seeds.random(job.seed(), step);
            int[][] batch = new int[config.get(BATCH_SIZE)][];
            Arrays.setAll(batch, i -> ranked.spell(walks.any(examples[random.nextInt(examples.length)], random)));
            return network.loss(batch, current, tape);
        };
        TRAINING.minimize(objective, weights, config, job);
        return shapes.share(meanStates(ranked, examples, walks, network, weights.fixed(), job));
    }

    /** Takes a few thousand walks at a time. Small subgraphs repeat their sequences, which are then encoded once. */
    @SuppressWarnings("UndefinedEquals") // HASH_STRATEGY compares arrays by content.
    private static float[][] meanStates(
            RankedSubgraphs ranked, int[] subgraphs, SubgraphWalks walks, Network network, Weights weights, Job job) {
        float[][] means = new float[subgraphs.length][];
        for (int first = 0, next = 0; first < subgraphs.length; first = next) {
            job.phase("embedding", first, subgraphs.length);
            Object2IntMap<int[]> places = new Object2IntOpenCustomHashMap<>(IntArrays.HASH_STRATEGY);
            List<int[]> distinct = new ArrayList<>();
            IntArrayList offsets = IntArrayList.of(0);
            IntArrayList columns = new IntArrayList();
            FloatArrayList shares = new FloatArrayList();
            while (next < subgraphs.length && columns.size() < MOST_WALKS) {
                int[][] own = walks.all(subgraphs[next++]);
                for (int[] walk : own) {
                    int[] sequence = ranked.spell(walk);
                    columns.add(places.computeIfAbsent(sequence, unseen -> {
                        distinct.add(sequence);
                        return distinct.size() - 1;
                    }));
                    shares.add(1f / own.length);
                }
                offsets.add(columns.size());
            }
            Tape tape = new Tape(job);
            SparseRows mean =
                    SparseRows.wrap(offsets.toIntArray(), columns.toIntArray(), shares.toFloatArray(), distinct.size());
            Tensor states = network.encode(distinct.toArray(int[][]::new), weights, tape)
                    .hidden();
            System.arraycopy(Layers.mix(mean, states, tape).values(), 0, means, first, next - first);
        }
        return means;
    }

    /** The encoder and the decoder, on sequences of one length. */
    record Network(int tokenCount, int dimension) {
        Lstm.State encode(int[][] sequences, Weights weights, Tape tape) {
            Lstm encoder = new Lstm("encoder", dimension, weights);
            Lstm.State state = encoder.start(sequences.length, tape);
            for (int position = 0; position < sequences[0].length; position++) {
                state = encoder.step(SparseSignal.oneHot(column(sequences, position), tokenCount), state, tape);
            }
            return state;
        }

        /** The decoder writes backwards (Sutskever et al. 2014), and is told each token once it has guessed it. */
        double loss(int[][] sequences, Weights weights, Tape tape) {
            Lstm decoder = new Lstm("decoder", dimension, weights);
            Lstm.State state = encode(sequences, weights, tape);
            int[] previous = new int[sequences.length];
            Arrays.fill(previous, tokenCount);
            double loss = 0;
            for (int position = sequences[0].length - 1; position >= 0; position--) {
                state = decoder.step(SparseSignal.oneHot(previous, tokenCount + 1), state, tape);
                previous = column(sequences, position);
                loss += Losses.crossEntropy(
                        Layers.linear("tokens", state.hidden(), tokenCount, weights, tape), previous, tape.job());
            }
            return loss;
        }

        private static int[] column(int[][] sequences, int position) {
            return Arrays.stream(sequences)
                    .mapToInt(sequence -> sequence[position])
                    .toArray();
        }
    }
}
