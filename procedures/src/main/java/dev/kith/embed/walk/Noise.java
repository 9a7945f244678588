package dev.kith.embed.walk;

import dev.kith.graph.Groups;
import java.util.Arrays;

/** Draws negatives: tokens of one type, by a power of their frequency. */
final class Noise {
    private final Groups byType;
    private final AliasTables tables;

    Noise(Corpus corpus, long[] counts, double exponent) {
        int[] types = new int[counts.length];
        Arrays.setAll(types, corpus::typeOf);
        byType = Groups.of(types, corpus.typeCount());
        tables = new AliasTables(counts.length);
        for (int type = 0; type < byType.count(); type++) {
            tables.fill(byType.offsets()[type], byType.offsets()[type + 1], position -> {
                long count = counts[byType.members()[position]];
                return count == 0 ? 0 : Math.pow((double) count, exponent);
            });
        }
    }

    /** From 64 random bits. */
    int draw(int type, long bits) {
        int position = tables.draw(byType.offsets()[type], byType.offsets()[type + 1], bits);
        // With one type a position is its token, which saves a cache miss.
        return byType.count() == 1 ? position : byType.members()[position];
    }
}
