package dev.kith.embed.walk;

import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import java.util.SplittableRandom;

/**
 * Compensates for walks that end early, so that training gets about as many steps per node as from full-length walks.
 *
 * <p>A sequence whose walk ends early is filled with further walks from the same start, separated by
 * {@link Corpus#BREAK}. The rounds are then repeated to make up for the steps that the breaks displace, and for the
 * nodes that start no walk. If every node starts full-length walks, the sequences are exactly those of the source.
 */
final class PackedWalks implements Corpus {
    /** A break and the two tokens of one step. */
    private static final int MIN_APPENDED_LENGTH = 3;

    /** At least a quarter of a packed sequence is steps, so this many estimate the mean to a few percent. */
    private static final int MAX_PILOT_SEQUENCES = 1024;

    private final Walks source;
    private final long repetitionCount;

    /**
     * @param source walks whose starts are in random order, and can each take a step
     * @param trainedNodeCount the nodes that need training: the starts, and those that walks can only end at
     */
    PackedWalks(Walks source, int trainedNodeCount, Job job) {
        this.source = source;
        double fullStepCount = (double) trainedNodeCount * (source.maxLength() - 1);
        repetitionCount =
                source.sampleCount() == 0 ? 1 : Math.max(1, Math.round(fullStepCount / estimateStepsPerRound(job)));
    }

    private double estimateStepsPerRound(Job job) {
        int pilotCount = Math.min(MAX_PILOT_SEQUENCES, source.sampleCount());
        int[] tokens = new int[maxLength()];
        long stepCount = 0;
        for (int index = 0; index < pilotCount; index++) {
            job.check();
            int length = write(index, Seeds.random(job.seed(), index), tokens);
            for (int i = 1; i < length; i++) {
                stepCount += tokens[i - 1] != BREAK && tokens[i] != BREAK ? 1 : 0;
            }
        }
        return (double) stepCount / pilotCount * source.sampleCount();
    }

    @Override
    public int vocabularySize() {
        return source.vocabularySize();
    }

    @Override
    public long sequenceCount() {
        return repetitionCount * source.sequenceCount();
    }

    @Override
    public int sampleCount() {
        return (int) Math.min(Integer.MAX_VALUE, repetitionCount * source.sampleCount());
    }

    @Override
    public int maxLength() {
        return source.maxLength();
    }

    @Override
    public int typeCount() {
        return source.typeCount();
    }

    @Override
    public int typeOf(int token) {
        return source.typeOf(token);
    }

    @Override
    public int write(long index, SplittableRandom random, int[] tokens) {
        return appendWalks(index, random, tokens, source.write(index, random, tokens));
    }

    @Override
    public void writeAll(Sequence[] group, int count) {
        source.writeAll(group, count);
        for (int i = 0; i < count; i++) {
            group[i].length = appendWalks(group[i].index, group[i].random, group[i].tokens, group[i].length);
        }
    }

    /** Returns the new length of the sequence. Its last walk is truncated to fit. */
    private int appendWalks(long index, SplittableRandom random, int[] tokens, int firstLength) {
        int capacity = maxLength();
        if (firstLength + MIN_APPENDED_LENGTH > capacity) {
            return firstLength;
        }
        int[] walk = new int[capacity];
        int length = firstLength;
        while (length + MIN_APPENDED_LENGTH <= capacity) {
            tokens[length++] = BREAK;
            int walkLength = Math.min(source.write(index, random, walk), capacity - length);
            System.arraycopy(walk, 0, tokens, length, walkLength);
            length += walkLength;
        }
        return length;
    }
}
