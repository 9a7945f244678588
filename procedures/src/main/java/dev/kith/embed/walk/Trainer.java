package dev.kith.embed.walk;

import dev.kith.linalg.Dense;
import dev.kith.linalg.Kernels;
import dev.kith.linalg.Lookahead;
import dev.kith.linalg.Vectors;
import dev.kith.method.Config;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.SplittableRandom;

/** One thread's share of {@link SkipGram}: works out what a sequence would change, and writes no vector. */
final class Trainer {
    /** Negatives drawn for a sequence. Fewer leave noise in the vectors that costs accuracy. */
    static final int POOL = 32;

    private static final int SIGMOID_STEPS = 1024;
    private static final float SIGMOID_RANGE = 8;
    private static final float[] SIGMOID = sigmoidTable();

    private final Corpus corpus;
    private final float[][] vectors;
    private final Frequencies frequencies;
    private final Job job;
    private final int negativeRate;
    private final float shift;

    // For each position of the sequence.
    private final int[] rowAt;
    private final int[] reachAt;
    private final int[] typeAt;

    // For each of its distinct tokens.
    private final int[][] pairsByType;
    private final float[][] visited;
    private final float[][] scores;
    private final int[] chosenRows;
    private final float[][] chosen;
    private final float[][] pushes;

    private final float[][] negatives = new float[POOL][];
    private final float[][] negativeColumns;
    private final int[] partners;
    private final float[] steps;

    Trainer(Corpus corpus, float[][] vectors, Frequencies frequencies, Config config, Job job) {
        this.corpus = corpus;
        this.vectors = vectors;
        this.frequencies = frequencies;
        this.job = job;
        negativeRate = config.get(SkipGram.NEGATIVES);
        shift = (float) StrictMath.log(negativeRate);
        rowAt = new int[corpus.maxLength()];
        reachAt = new int[corpus.maxLength()];
        typeAt = new int[corpus.maxLength()];
        int distinct = Math.min(vectors.length, corpus.maxLength());
        pairsByType = new int[corpus.typeCount()][distinct];
        visited = new float[distinct][];
        scores = new float[distinct][POOL];
        chosenRows = new int[distinct];
        chosen = new float[distinct][];
        pushes = new float[corpus.typeCount() > 1 ? distinct : 0][Dense.width(vectors)];
        negativeColumns = new float[Dense.width(vectors)][POOL];
        partners = new int[config.get(SkipGram.WINDOW)];
        steps = new float[partners.length];
    }

    void train(Sequence sequence, float rate, RowChanges changes) {
        SplittableRandom random = sequence.random;
        int[] tokens = sequence.tokens;
        int length = thin(tokens, sequence.length, random);
        if (length < 2) {
            return;
        }
        for (int[] pairs : pairsByType) {
            Arrays.fill(pairs, 0);
        }
        for (int i = 0; i < length; i++) {
            rowAt[i] = changes.visit(tokens[i]);
            typeAt[i] = corpus.typeOf(tokens[i]);
            visited[rowAt[i]] = vectors[tokens[i]];
            reachAt[i] = Math.min(reachAt[i], AliasTables.uniform(1, partners.length + 1, random.nextLong()));
            countPairs(i);
        }
        new Lookahead(0, changes.count(), Lookahead.rows(vectors, changes.tokens())).reach(changes.count());
        if (pairsByType.length == 1) {
            pushFromNegatives(0, visited, changes.count(), rate, random, changes.rows());
        } else {
            pushFromEachType(rate, random, changes);
        }
        for (int i = 1; i < length; i++) {
            pullToWindow(i, rate, changes.rows());
            if (i % 128 == 0) {
                job.check();
            }
        }
    }

    /** Also drops the breaks, and limits each token's reach to the start of its own walk. */
    private int thin(int[] tokens, int length, SplittableRandom random) {
        int kept = 0;
        int first = 0;
        for (int i = 0; i <= length; i++) {
            if (i == length || tokens[i] == Corpus.BREAK) {
                // A token that is left alone has nothing to learn from.
                kept = kept - first == 1 ? first : kept;
                first = kept;
            } else if (frequencies.keeps(tokens[i], random)) {
                reachAt[kept] = kept - first;
                tokens[kept++] = tokens[i];
            }
        }
        return kept;
    }

    private void countPairs(int position) {
        int[] withOwnType = pairsByType[typeAt[position]];
        for (int j = position - reachAt[position]; j < position; j++) {
            withOwnType[rowAt[j]]++;
            pairsByType[typeAt[j]][rowAt[position]]++;
        }
    }

    /** Sets the changes, with a pool of negatives for each type and only the rows that meet that type. */
    private void pushFromEachType(float rate, SplittableRandom random, RowChanges changes) {
        for (int row = 0; row < changes.count(); row++) {
            Arrays.fill(changes.rows()[row], 0);
        }
        for (int type = 0; type < pairsByType.length; type++) {
            int[] pairs = pairsByType[type];
            int count = 0;
            for (int row = 0; row < changes.count(); row++) {
                if (pairs[row] > 0) {
                    chosenRows[count] = row;
                    chosen[count] = visited[row];
                    pairs[count++] = pairs[row];
                }
            }
            if (count > 0) {
                pushFromNegatives(type, chosen, count, rate, random, pushes);
            }
            for (int i = 0; i < count; i++) {
                Vectors.addScaled(changes.rows()[chosenRows[i]], 1, pushes[i]);
            }
        }
    }

    /** Sets {@code out}. Negatives stay put: a token is pushed when it is visited itself. */
    private void pushFromNegatives(
            int type, float[][] rows, int count, float rate, SplittableRandom random, float[][] out) {
        for (int j = 0; j < POOL; j++) {
            negatives[j] = vectors[frequencies.noise().draw(type, random.nextLong())];
        }
        Dense.transpose(negatives, POOL, negativeColumns);
        Kernels.BEST.multiply(rows, count, negativeColumns, scores);
        for (int row = 0; row < count; row++) {
            float step = -rate * pairsByType[type][row] * negativeRate / POOL;
            float[] score = scores[row];
            for (int j = 0; j < POOL; j++) {
                score[j] = step * sigmoid(score[j] - shift);
            }
        }
        Kernels.BEST.multiply(scores, count, negatives, out);
    }

    /** Adds to the changes. Looking back alone is enough, as a pair pulls both of its tokens. */
    private void pullToWindow(int position, float rate, float[][] changes) {
        int count = reachAt[position];
        float[] centre = visited[rowAt[position]];
        System.arraycopy(rowAt, position - count, partners, 0, count);
        Kernels.BEST.dots(centre, visited, partners, count, steps);
        for (int j = 0; j < count; j++) {
            steps[j] = rate * sigmoid(shift - steps[j]);
        }
        Kernels.BEST.gather(changes[rowAt[position]], visited, partners, steps, 0, count);
        Kernels.BEST.scatter(centre, changes, partners, steps, count);
    }

    private static float sigmoid(float x) {
        int step = (int) ((x + SIGMOID_RANGE) * (SIGMOID_STEPS / (2 * SIGMOID_RANGE)));
        return SIGMOID[Math.max(0, Math.min(SIGMOID_STEPS - 1, step))];
    }

    private static float[] sigmoidTable() {
        float[] table = new float[SIGMOID_STEPS];
        for (int i = 1; i < SIGMOID_STEPS; i++) {
            table[i] = (float) (1 / (1 + StrictMath.exp(SIGMOID_RANGE * (1 - (2.0 * i + 1) / SIGMOID_STEPS))));
        }
        return table;
    }
}
