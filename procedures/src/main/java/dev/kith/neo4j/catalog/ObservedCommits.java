package dev.kith.neo4j.catalog;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;

/** Tells whether a listener has observed every commit up to a transaction id. Commits are reported out of order. Thread-safe. */
final class ObservedCommits {
    /** Far more than can be committing at once. With so many behind a gap, the gap is a commit that was never reported. */
    private static final int MAX_OUT_OF_ORDER = 1 << 12;

    private final LongOpenHashSet outOfOrderIds = new LongOpenHashSet();
    private long completeUpToId;

    synchronized void add(long transactionId) {
        if (outOfOrderIds.size() == MAX_OUT_OF_ORDER) {
            outOfOrderIds.clear();
        }
        if (transactionId > completeUpToId) {
            outOfOrderIds.add(transactionId);
            advance();
        }
    }

    /** Records that the effects of all commits up to {@code transactionId} are known, observed or not. */
    synchronized void markCompleteUpTo(long transactionId) {
        completeUpToId = Math.max(completeUpToId, transactionId);
        outOfOrderIds.removeIf((long id) -> id <= completeUpToId);
        advance();
    }

    synchronized boolean isCompleteUpTo(long transactionId) {
        return completeUpToId >= transactionId;
    }

    private void advance() {
        while (outOfOrderIds.remove(completeUpToId + 1)) {
            completeUpToId++;
        }
    }
}
