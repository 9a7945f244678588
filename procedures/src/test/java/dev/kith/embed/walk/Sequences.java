package dev.kith.embed.walk;

import dev.kith.runtime.Seeds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads a corpus. */
final class Sequences {
    private Sequences() {}

    /** Every walk, with sequences cut at their breaks. */
    static List<int[]> of(Corpus corpus) {
        List<int[]> walks = new ArrayList<>();
        int[] tokens = new int[corpus.maxLength()];
        for (long index = 0; index < corpus.sequenceCount(); index++) {
            int length = corpus.write(index, Seeds.random(1, index), tokens);
            int start = 0;
            for (int i = 0; i <= length; i++) {
                if (i == length || tokens[i] == Corpus.BREAK) {
                    walks.add(Arrays.copyOfRange(tokens, start, i));
                    start = i + 1;
                }
            }
        }
        return walks;
    }
}
