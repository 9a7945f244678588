package dev.kith.neo4j.projection;

import dev.kith.neo4j.value.Moment;
import org.jspecify.annotations.Nullable;

/** Passes one thread's relationships to a shared sink in batches, to reduce lock contention. */
final class RelationshipBatch implements RelationshipScan.Sink {
    private static final int CAPACITY = 1 << 10;

    private final RelationshipScan.Sink sink;
    private final long[] ids = new long[CAPACITY];
    private final String[] types = new String[CAPACITY];
    private final int[] sources = new int[CAPACITY];
    private final int[] targets = new int[CAPACITY];
    private final double[] weights = new double[CAPACITY];
    private final @Nullable Moment[] times = new Moment[CAPACITY];
    private int size;

    RelationshipBatch(RelationshipScan.Sink sink) {
        this.sink = sink;
    }

    @Override
    public void accept(long id, String type, int source, int target, double weight, @Nullable Moment time) {
        ids[size] = id;
        types[size] = type;
        sources[size] = source;
        targets[size] = target;
        weights[size] = weight;
        times[size] = time;
        if (++size == CAPACITY) {
            flush();
        }
    }

    void flush() {
        synchronized (sink) {
            for (int i = 0; i < size; i++) {
                sink.accept(ids[i], types[i], sources[i], targets[i], weights[i], times[i]);
            }
        }
        size = 0;
    }
}
