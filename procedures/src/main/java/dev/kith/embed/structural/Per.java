package dev.kith.embed.structural;

import dev.kith.graph.Graph;
import java.util.concurrent.atomic.AtomicLongArray;

/** Where a pass books the shapes that it finds. */
enum Per {
    NODE,
    ARC;

    AtomicLongArray counters(Graph graph) {
        return new AtomicLongArray(this == NODE ? graph.nodeCount() : graph.arcCount());
    }
}
