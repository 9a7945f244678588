package dev.kith.embed.walk;

import static dev.kith.method.CommonKeys.DIMENSION;

import dev.kith.linalg.Dense;
import dev.kith.method.Config;
import dev.kith.method.Parameter;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import dev.kith.runtime.PerWorker;
import dev.kith.runtime.Seeds;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Skip-gram with negative sampling (Mikolov, Sutskever, Chen, Corrado, Dean, NIPS 2013), parallel and repeatable.
 *
 * <p>It departs from word2vec in four ways. A token has one vector, as in node2vec's objective, not one as centre and
 * one as context; scores are shifted by the log of the negative rate, so a dot product still estimates pointwise
 * mutual information. A sequence's tokens share their negatives, weighted to stand for those that each pair would
 * draw, which makes most of the work two dense products. A batch of sequences reads the vectors and then its changes
 * are added in order, so threads never race. And a token of average frequency is never thinned, which would starve a
 * small vocabulary.
 */
public final class SkipGram {
    static final double MIN_RATE = 1e-6;

    static final Parameter<Integer> WINDOW = Parameter.integer("windowSize", 1, 1000)
            .withDefault(10)
            .describedAs("The farthest that two nodes of a walk may be apart and still train each other.");
    static final Parameter<Integer> NEGATIVES = Parameter.integer("negativeSamplingRate", 1, 100)
            .withDefault(5)
            .describedAs("Random nodes pushed away for each pair pulled together.");
    static final Parameter<Double> THINNING = Parameter.number("positiveSamplingFactor", 1e-12, 1)
            .withDefault(0.001)
            .describedAs("Nodes that make up more than this share of the walks are thinned out; 1 keeps all.");
    static final Parameter<Double> NOISE_EXPONENT = Parameter.number("negativeSamplingExponent", -2, 2)
            .withDefault(0.75)
            .describedAs("Negatives are drawn by their frequency to this power.");
    public static final Parameter<Double> INITIAL_RATE = Parameter.number("initialLearningRate", MIN_RATE, 1)
            .withDefault(0.025)
            .describedAs("The step size at the start.");
    public static final Parameter<Double> FINAL_RATE =
            Parameter.number("minLearningRate", 0, 1).withDefault(0.0001).describedAs("The step size at the end.");
    public static final Parameter<Integer> EPOCHS =
            Parameter.integer("iterations", 1, 1000).withDefault(1).describedAs("Passes, each over fresh walks.");

    public static final List<Parameter<?>> PARAMETERS =
            List.of(DIMENSION, WINDOW, NEGATIVES, THINNING, NOISE_EXPONENT, INITIAL_RATE, FINAL_RATE, EPOCHS);

    private final Corpus corpus;
    private final Config config;
    private final long seed;
    private final Job job;
    private final float[][] vectors;

    private SkipGram(Corpus corpus, float[][] vectors, Config config, long seed, Job job) {
        this.vectors = vectors;
        this.corpus = corpus;
        this.config = config;
        this.seed = seed;
        this.job = job;
    }

    /** A vector for each token; null for one that is in no sequence with another. */
    public static float[] @Nullable [] train(Corpus corpus, Config config, Job job) {
        return train(corpus, config, job.seed(), job);
    }

    /** As above, with a seed other than the job's. */
    public static float[] @Nullable [] train(Corpus corpus, Config config, long seed, Job job) {
        int dimension = config.get(DIMENSION);
        float[][] vectors =
                Dense.uniform(corpus.vocabularySize(), dimension, 0.5f / dimension, Seeds.mix(seed, -1), job);
        new SkipGram(corpus, vectors, config, seed, job).trainAndDropUntouched(token -> true);
        return vectors;
    }

    /** Trains earlier vectors further, in place. A null one starts from zero, if the corpus has its token. */
    static void refine(float[] @Nullable [] vectors, Corpus corpus, Config config, long seed, Job job) {
        BitSet fresh = new BitSet();
        int dimension = config.get(DIMENSION);
        for (int token = 0; token < vectors.length; token++) {
            if (vectors[token] == null) {
                fresh.set(token);
                vectors[token] = new float[dimension];
            }
        }
        new SkipGram(corpus, vectors, config, seed, job).trainAndDropUntouched(fresh::get);
    }

    /** The settings under which a token trains only with those right beside it, and none is thinned. */
    public static Config adjacentOnly(Config config) {
        return config.with(WINDOW, 1).with(THINNING, 1);
    }

    public static void validate(Config config) {
        if (config.get(FINAL_RATE) > config.get(INITIAL_RATE)) {
            throw new KithException(
                    "minLearningRate (%s) is above initialLearningRate (%s). Lower it.",
                    config.get(FINAL_RATE), config.get(INITIAL_RATE));
        }
    }

    public static long bytes(long vocabulary, int sequenceLength, int threads, Config config) {
        long rows = (batchSize(vocabulary) + 2L * threads) * Math.min(vocabulary, sequenceLength)
                + 3L * Trainer.POOL * threads;
        return Bytes.matrix(vocabulary + rows, config.get(DIMENSION))
                + 4 * (Trainer.POOL + 16) * rows
                + (4L * threads + 32) * rows
                + 48 * vocabulary
                + 4L * Sequence.GROUP * (batchSize(vocabulary) + threads) * sequenceLength;
    }

    /** Sequences that train without seeing each other's changes. A larger vocabulary makes them meet less. It is even, or two threads would not end a batch together. */
    private static int batchSize(long vocabulary) {
        return 2 * (int) Math.max(1, Math.min(128, (vocabulary + 640) / 1280));
    }

    private void trainAndDropUntouched(IntPredicate fresh) {
        job.phase("counting visits");
        Frequencies frequencies = new Frequencies(corpus, config, seed, job);
        job.phase("training");
        boolean[] trained = train(frequencies);
        for (int token = 0; token < trained.length; token++) {
            if (!trained[token] && fresh.test(token)) {
                vectors[token] = null;
            }
        }
    }

    /** Tells for each token whether training touched it. */
    private boolean[] train(Frequencies frequencies) {
        int batch = batchSize(vectors.length);
        RowChanges[] changes = new RowChanges[batch];
        Arrays.setAll(
                changes, slot -> new RowChanges(Math.min(vectors.length, corpus.maxLength()), Dense.width(vectors)));
        boolean[] trained = new boolean[vectors.length];
        PerWorker<Merger> mergers = new PerWorker<>(job, () -> new Merger(changes));
        PerWorker<Trainer> trainers =
                new PerWorker<>(job, () -> new Trainer(corpus, vectors, frequencies, config, job));
        Sequence[][] ahead = new Sequence[batch][];
        Arrays.setAll(ahead, slot -> Sequence.group(corpus));
        long sequences = corpus.sequenceCount() * config.get(EPOCHS);
        double initialRate = config.get(INITIAL_RATE);
        double decay = (initialRate - config.get(FINAL_RATE)) / sequences;
        int owners = Math.min(batch, job.threads());
        job.alternate(
                (sequences + batch - 1) / batch,
                batch,
                (worker, round, slot) -> {
                    long index = round * batch + slot;
                    changes[slot].clear();
                    if (index >= sequences) {
                        return;
                    }
                    int turn = (int) (round % Sequence.GROUP);
                    if (turn == 0) {
                        int count = (int) Math.min(Sequence.GROUP, 1 + (sequences - 1 - index) / batch);
                        Sequence.draw(ahead[slot], count, index, batch, corpus, seed);
                    }
                    trainers.get(worker).train(ahead[slot][turn], (float) (initialRate - decay * index), changes[slot]);
                },
                owners,
                (worker, round, owner) -> mergers.get(worker)
                        .merge(owner * batch / owners, (owner + 1) * batch / owners, vectors, trained));
        return trained;
    }
}
