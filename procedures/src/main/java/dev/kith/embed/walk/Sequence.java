package dev.kith.embed.walk;

import dev.kith.runtime.Seeds;
import java.util.Arrays;
import java.util.SplittableRandom;

/** A place for one sequence of a {@link Corpus}, with the source of all its chance. */
public final class Sequence {
    /** So many are drawn together, which lets their cache misses overlap. */
    static final int GROUP = 8;

    final int[] tokens;
    long index;
    SplittableRandom random = new SplittableRandom(0);
    int length;

    private Sequence(int capacity) {
        tokens = new int[capacity];
    }

    static Sequence[] group(Corpus corpus) {
        Sequence[] group = new Sequence[GROUP];
        Arrays.setAll(group, i -> new Sequence(corpus.maxLength()));
        return group;
    }

    /** Makes the first {@code count} the sequences {@code first + i * stride}. Each pass over the corpus draws afresh. */
    static void draw(Sequence[] group, int count, long first, long stride, Corpus corpus, long seed) {
        for (int i = 0; i < count; i++) {
            group[i].index = (first + i * stride) % corpus.sequenceCount();
            group[i].random = Seeds.random(seed, first + i * stride);
        }
        corpus.writeAll(group, count);
    }
}
