package dev.kith.neo4j.compat;

import org.neo4j.procedure.memory.ProcedureMemoryTracker;

/** Charges heap to the calling transaction, so that Neo4j's limits apply to it. Only the query's thread may use it. */
public final class HeapTracker implements AutoCloseable {
    private final ProcedureMemoryTracker tracker;
    private long trackedBytes;

    HeapTracker(ProcedureMemoryTracker tracker) {
        this.tracker = tracker;
    }

    /** Sets the total charge. Neo4j throws if {@code bytes} exceeds a limit on transaction memory. */
    public void resize(long bytes) {
        if (bytes > trackedBytes) {
            tracker.allocateHeap(bytes - trackedBytes);
        } else {
            tracker.releaseHeap(trackedBytes - bytes);
        }
        trackedBytes = bytes;
    }

    @Override
    public void close() {
        tracker.close();
    }
}
