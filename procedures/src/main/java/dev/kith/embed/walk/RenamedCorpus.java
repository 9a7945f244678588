package dev.kith.embed.walk;

import java.util.SplittableRandom;

/** See {@link Corpus#renamed}. */
record RenamedCorpus(Corpus source, int[] names, int vocabularySize) implements Corpus {
    @Override
    public long sequenceCount() {
        return source.sequenceCount();
    }

    @Override
    public int sampleCount() {
        return source.sampleCount();
    }

    @Override
    public int maxLength() {
        return source.maxLength();
    }

    @Override
    public int write(long index, SplittableRandom random, int[] tokens) {
        int length = source.write(index, random, tokens);
        rename(tokens, length);
        return length;
    }

    @Override
    public void writeAll(Sequence[] group, int count) {
        source.writeAll(group, count);
        for (int i = 0; i < count; i++) {
            rename(group[i].tokens, group[i].length);
        }
    }

    private void rename(int[] tokens, int length) {
        for (int i = 0; i < length; i++) {
            tokens[i] = tokens[i] == BREAK ? BREAK : names[tokens[i]];
        }
    }
}
