package dev.kith.analysis.evaluation;

import java.util.function.LongConsumer;

/** Working memory whose size follows from the data. One step frees it for the next, so only the peak is reserved. */
final class Room {
    private final LongConsumer reserveMore;
    private long reserved;

    Room(LongConsumer reserveMore) {
        this.reserveMore = reserveMore;
    }

    void need(long bytes) {
        if (bytes > reserved) {
            reserveMore.accept(bytes - reserved);
            reserved = bytes;
        }
    }
}
