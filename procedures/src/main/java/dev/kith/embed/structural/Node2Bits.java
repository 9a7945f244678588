package dev.kith.embed.structural;

import static dev.kith.method.CommonKeys.DIMENSION;
import static dev.kith.method.CommonKeys.FEATURE_PROPERTIES;

import dev.kith.embed.walk.Corpus;
import dev.kith.embed.walk.RandomWalks;
import dev.kith.embed.walk.TemporalGraph;
import dev.kith.embed.walk.TemporalWalks;
import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.SparseMatrix;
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
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * node2bits (Jin, Heimann, Rossi, Koutra, ECML PKDD 2019): a binary code of what walks see 1, 2, ... steps after a
 * node. Each gap has a share of the bits, which are the SimHash of a histogram of the labels, degrees and attributes
 * seen. Walks move forward in time if relationships have times. Time O(n·walks·length·d), memory O(n·d + m).
 *
 * <p>No histogram is stored: its projection is the sum of those of the nodes in it ({@link HashedFeatures}). There are
 * three departures. Gap 0, the node itself, has bits too, as shares of a context say nothing of the node's own degree.
 * Bins grow by a factor of 2 by default, as 4 leaves a small graph with three or four.
 * And without times, what follows a node does not depend on how a walk got there, so unless walks are asked for, the
 * limit of infinitely many is computed, in time O(gaps·m·d) and without sampling noise.
 */
public final class Node2Bits implements Embedder {
    /** Which of the relationships still to come a walk prefers. */
    enum TimeBias {
        EARLY(-1),
        UNIFORM(0),
        LATE(1);

        private final int tilt;

        TimeBias(int tilt) {
            this.tilt = tilt;
        }
    }

    static final Parameter<Integer> MAX_DISTANCE = Parameter.integer("maxDistance", 1, 16)
            .withDefault(3)
            .describedAs(
                    "The most steps between a node and its context. Each distance from 0 gets a share of the bits.");
    static final Parameter<Double> LOG_BASE = Parameter.number("logBase", 1.01, 1000)
            .withDefault(2.0)
            .describedAs("Degrees and attributes fall into bins whose bounds are the powers of this.");
    static final Parameter<TimeBias> TIME_BIAS = Parameter.choice("timeBias", TimeBias.class)
            .withDefault(TimeBias.EARLY)
            .describedAs(
                    "Whether a walk prefers the relationships that follow soon or late. Needs relationshipTimeProperty.");
    static final Parameter<Integer> WALK_LENGTH =
            RandomWalks.WALK_LENGTH.withDefault(20).describedAs("The nodes in each walk.");
    static final Parameter<Boolean> SAMPLE_WALKS = Parameter.flag("sampleWalks")
            .describedAs(
                    "Without times, contexts are exact unless this is set or a key of the walks is changed. With times, they always come from walks.");
    static final Parameter<Integer> WALKS_PER_NODE = RandomWalks.WALKS_PER_NODE;

    /** A projection is a mean or a sum of integers. Below this it is a zero that was rounded. */
    private static final float ZERO = 1e-5f;

    private static final int STEPS_PER_SLOT = 1 << 12;
    private static final int SLOTS = 32;

    @Override
    public Declaration declaration() {
        return Declaration.of("node2bits", Kind.ROLE, "feature-based walks")
                .describedAs(
                        "A code of zeros and ones for the labels, degrees and attributes that walks meet after a node, forward in time if there are times. Codes of different graphs are comparable at one randomSeed.")
                .citing(
                        "Jin, Heimann, Rossi, Koutra: node2bits: Compact Time- and Attribute-aware Node Representations for User Stitching, ECML PKDD 2019")
                .costing("O(m·d), or O(n·walks·length·d) with times")
                .with(Trait.WEIGHTS, Trait.DIRECTION)
                .taking(
                        DIMENSION,
                        MAX_DISTANCE,
                        LOG_BASE,
                        TIME_BIAS,
                        SAMPLE_WALKS,
                        WALK_LENGTH,
                        WALKS_PER_NODE,
                        FEATURE_PROPERTIES);
    }

    @Override
    public void validate(Config config) {
        if (config.get(WALK_LENGTH) <= config.get(MAX_DISTANCE)) {
            throw new KithException(
                    "A walk of %d nodes never reaches maxDistance %d. Raise walkLength, or lower maxDistance.",
                    config.get(WALK_LENGTH), config.get(MAX_DISTANCE));
        }
    }

    @Override
    public long bytes(Size size, Config config) {
        long matrix = Bytes.matrix(size.nodes(), config.get(DIMENSION));
        long batch = Bytes.matrix((long) SLOTS * walksPerSlot(config.get(WALK_LENGTH)), config.get(WALK_LENGTH) + 1);
        long walking = Math.max(TemporalWalks.bytes(size), RandomWalks.bytes(size)) + batch;
        long stepping = 4 * size.arcs() + 8 * size.nodes();
        return 2 * matrix + Math.max(walking, stepping) + HashedFeatures.scratchBytes(size);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        return Embedding.of(config.get(DIMENSION), bits(input, config, job.seed(), job));
    }

    /**
     * The codes, 64 bits to a word; null for a node that no walk leaves. The job's seed fixes the hyperplanes, and
     * {@code walkSeed} the steps of the walks.
     */
    public long[] @Nullable [] codes(Input input, Config config, long walkSeed, Job job) {
        int dimension = config.get(DIMENSION);
        int firstOfContext = firstBits(dimension, config.get(MAX_DISTANCE))[1];
        float[][] rows = bits(input, config, walkSeed, job);
        long[][] codes = new long[rows.length][];
        job.forEach(rows.length, dimension, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                BitSet code = new BitSet(dimension);
                for (int bit = 0; bit < dimension; bit++) {
                    code.set(bit, rows[node][bit] > 0);
                }
                if (code.length() > firstOfContext) {
                    codes[node] = Arrays.copyOf(code.toLongArray(), (dimension - 1) / Long.SIZE + 1);
                }
            }
        });
        return codes;
    }

    private static float[][] bits(Input input, Config config, long walkSeed, Job job) {
        if (config.isGiven(TIME_BIAS) && !input.hasTimes()) {
            throw new KithException(
                    "timeBias needs times. Add relationshipTimeProperty to the projection, or leave out timeBias.");
        }
        int dimension = config.get(DIMENSION);
        int[] firstBits = firstBits(dimension, config.get(MAX_DISTANCE));
        job.phase("hashing features");
        float[][] own = HashedFeatures.of(input, config.get(LOG_BASE), dimension, job);
        job.phase("collecting contexts");
        boolean sampled = input.hasTimes()
                || config.get(SAMPLE_WALKS)
                || config.isGiven(WALK_LENGTH)
                || config.isGiven(WALKS_PER_NODE);
        float[][] rows = sampled
                ? sampledContexts(walks(input, config, job), walkSeed, own, firstBits, job)
                : exactContexts(input.graph(), own, firstBits, job);
        job.forEach(rows.length, dimension, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                for (int bit = 0; bit < dimension; bit++) {
                    rows[node][bit] = rows[node][bit] > ZERO ? 1 : 0;
                }
            }
        });
        return rows;
    }

    /** Where the bits of each gap begin, and last where they all end. */
    private static int[] firstBits(int dimension, int maxGap) {
        int[] first = new int[maxGap + 2];
        for (int gap = 0; gap < first.length; gap++) {
            first[gap] = dimension * gap / (maxGap + 1);
        }
        return first;
    }

    private static Corpus walks(Input input, Config config, Job job) {
        Graph graph = input.graph();
        int length = config.get(WALK_LENGTH);
        int rounds = config.get(WALKS_PER_NODE);
        if (!input.hasTimes()) {
            return new RandomWalks(graph, length, rounds, 1, 1, job);
        }
        TemporalGraph timed = new TemporalGraph(graph.nodeCount(), input.relationships(), graph.isDirected(), job);
        return new TemporalWalks(timed, length, rounds, config.get(TIME_BIAS).tilt, job);
    }

    /** Round g moves the columns of gap g and beyond one step back along the arcs. Overwrites {@code own}. */
    private static float[][] exactContexts(Graph graph, float[][] own, int[] firstBits, Job job) {
        int dimension = Dense.width(own);
        float[][][] buffers = {own, Dense.zeros(own.length, dimension, job)};
        SparseMatrix steps = SparseMatrix.transitions(graph, job);
        int maxGap = firstBits.length - 2;
        for (int gap = 1; gap <= maxGap; gap++) {
            float[][] before = buffers[(gap - 1) % 2];
            float[][] after = buffers[gap % 2];
            int first = firstBits[gap];
            steps.multiply(before, after, job, (node, row) -> System.arraycopy(before[node], 0, row, 0, first));
        }
        return buffers[maxGap % 2];
    }

    /** Threads write a batch of walks; then each adds, in the order of the walks, to the nodes that it owns. */
    private static float[][] sampledContexts(Corpus walks, long seed, float[][] own, int[] firstBits, Job job) {
        float[][] sums = Dense.zeros(own.length, Dense.width(own), job);
        job.forEach(own.length, firstBits[1], (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                System.arraycopy(own[node], 0, sums[node], 0, firstBits[1]);
            }
        });
        int perSlot = walksPerSlot(walks.maxLength());
        int[][] batch = new int[SLOTS * perSlot][walks.maxLength()];
        int[] lengths = new int[batch.length];
        int owners = job.threads();
        job.alternate(
                (walks.sequenceCount() + batch.length - 1) / batch.length,
                SLOTS,
                (worker, round, slot) -> {
                    for (int i = slot * perSlot; i < (slot + 1) * perSlot; i++) {
                        long index = round * batch.length + i;
                        lengths[i] = index < walks.sequenceCount()
                                ? walks.write(index, Seeds.random(seed, index), batch[i])
                                : 0;
                    }
                },
                owners,
                (worker, round, owner) -> {
                    for (int i = 0; i < batch.length; i++) {
                        int[] walk = batch[i];
                        for (int at = 0; at < lengths[i]; at++) {
                            int reach =
                                    walk[at] % owners == owner ? Math.min(firstBits.length - 1, lengths[i] - at) : 0;
                            for (int gap = 1; gap < reach; gap++) {
                                add(sums[walk[at]], own[walk[at + gap]], firstBits[gap], firstBits[gap + 1]);
                            }
                        }
                    }
                });
        return sums;
    }

    private static int walksPerSlot(int length) {
        return Math.max(1, STEPS_PER_SLOT / length);
    }

    private static void add(float[] sum, float[] x, int from, int to) {
        for (int k = from; k < to; k++) {
            sum[k] += x[k];
        }
    }
}
