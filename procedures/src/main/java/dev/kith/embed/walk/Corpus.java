package dev.kith.embed.walk;

import java.util.SplittableRandom;

/** Token sequences that are made when needed and never stored. Threads may ask for any of them at once. */
public interface Corpus {
    /** Parts the short walks, of two tokens or more, that share a sequence. No window reaches across it. */
    int BREAK = -1;

    /** Tokens are numbered below this. */
    int vocabularySize();

    long sequenceCount();

    /** How many of the first sequences are enough to estimate the frequency of every token that occurs. */
    int sampleCount();

    int maxLength();

    /** Writes sequence {@code index} into {@code tokens} and returns its length. All chance comes from {@code random}. */
    int write(long index, SplittableRandom random, int[] tokens);

    /** Writes the first {@code count}, each as {@link #write} would. */
    default void writeAll(Sequence[] group, int count) {
        for (int i = 0; i < count; i++) {
            group[i].length = write(group[i].index, group[i].random, group[i].tokens);
        }
    }

    /** The negatives that stand against a token's context are drawn from the context's type. */
    default int typeCount() {
        return 1;
    }

    default int typeOf(int token) {
        return 0;
    }

    /** The same sequences with each token replaced by {@code names[token]}, which is below {@code nameCount}. */
    default Corpus renamed(int[] names, int nameCount) {
        return new RenamedCorpus(this, names, nameCount);
    }
}
