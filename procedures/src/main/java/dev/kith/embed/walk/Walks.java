package dev.kith.embed.walk;

import dev.kith.runtime.Job;
import java.util.SplittableRandom;

/** Rounds of walks from given nodes. Several advance in step, so that their cache misses overlap. */
abstract class Walks implements Corpus {
    /** The state of a walk that cannot go on. */
    static final int STUCK = -1;

    private final int length;
    private final int rounds;
    private final int[] starts;

    Walks(int[] starts, int length, int rounds) {
        this.starts = starts;
        this.length = length;
        this.rounds = rounds;
    }

    /** The node at which a walk starts. */
    int start(long index, SplittableRandom random) {
        return starts[(int) (index % starts.length)];
    }

    /** Whatever a walk must remember beside its tokens, as a number that is not negative. */
    int firstState(int start, SplittableRandom random) {
        return 0;
    }

    /** Sets {@code tokens[count]} and gives the next state, or gives {@link #STUCK}. */
    abstract int advance(int state, int[] tokens, int count, SplittableRandom random);

    /** These walks as {@link PackedWalks} that give each start the steps of full-length walks. */
    public Corpus packSequences(Job job) {
        return new PackedWalks(this, starts.length, job);
    }

    @Override
    public long sequenceCount() {
        return (long) rounds * starts.length;
    }

    @Override
    public int sampleCount() {
        return starts.length;
    }

    @Override
    public int maxLength() {
        return length;
    }

    @Override
    public int write(long index, SplittableRandom random, int[] tokens) {
        tokens[0] = start(index, random);
        int state = firstState(tokens[0], random);
        for (int count = 1; count < length; count++) {
            state = advance(state, tokens, count, random);
            if (state == STUCK) {
                return count;
            }
        }
        return length;
    }

    @Override
    public void writeAll(Sequence[] group, int count) {
        int[] states = new int[count];
        for (int i = 0; i < count; i++) {
            group[i].tokens[0] = start(group[i].index, group[i].random);
            group[i].length = 1;
            states[i] = firstState(group[i].tokens[0], group[i].random);
        }
        for (int step = 1; step < length; step++) {
            for (int i = 0; i < count; i++) {
                if (states[i] != STUCK) {
                    states[i] = advance(states[i], group[i].tokens, step, group[i].random);
                    group[i].length = states[i] == STUCK ? step : step + 1;
                }
            }
        }
    }
}
