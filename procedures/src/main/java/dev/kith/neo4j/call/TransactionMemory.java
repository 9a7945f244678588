package dev.kith.neo4j.call;

import dev.kith.neo4j.compat.HeapTracker;
import dev.kith.runtime.MemoryBudget;

/**
 * Memory for code that Neo4j may stop calling without notice, as it does an aggregation function when the query
 * fails. Unless it is closed first, it goes back to the budget when the transaction ends or is terminated.
 */
public final class TransactionMemory implements AutoCloseable {
    private static final long STEP_BYTES = 1 << 16;

    private final ProcedureContext context;
    private final MemoryBudget.Reservation reservation = Host.get().memory.open();
    private final HeapTracker tracker;
    private final Host.Watch watch;
    private long used;
    private long reserved;
    private boolean ended;

    public TransactionMemory(ProcedureContext context) {
        this.context = context;
        tracker = context.openHeapTracker();
        synchronized (this) {
            watch = Host.get().watch(this::freeIfEnded);
        }
    }

    /** Counts bytes that are about to be taken, or refuses. Most calls cost one addition. */
    public void take(long bytes) {
        used += bytes;
        if (used > reserved) {
            long more = used - reserved + STEP_BYTES;
            tracker.resize(reserved + more);
            reserved += more;
            reserve();
        }
    }

    /** Closes this, and makes the call hold the same bytes. */
    public void handOver(Call call) {
        call.reservation.takeOver(reservation, reserved);
        close();
        call.reserve(reserved);
    }

    /** On the query's thread only. Closing it twice is harmless. */
    @Override
    public void close() {
        watch.close();
        if (end()) {
            tracker.close();
        }
    }

    private synchronized void reserve() {
        if (!ended) {
            reservation.resize(reserved);
        }
    }

    private synchronized boolean end() {
        boolean wasOpen = !ended;
        ended = true;
        reservation.close();
        return wasOpen;
    }

    private void freeIfEnded() {
        if (context.hasTransactionEnded()) {
            end();
            watch.close();
        }
    }
}
