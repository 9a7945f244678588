package dev.kith.embed.walk;

import dev.kith.graph.Graph;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Notices the nodes that have a relationship, and that a method's samples missed all the same. */
final class Unreached {
    private Unreached() {}

    static void warn(Graph graph, float[] @Nullable [] rows, String advice, Job job) {
        if (Arrays.stream(rows).noneMatch(Objects::isNull)) {
            return;
        }
        long missed = findLinkedNodes(graph, job).stream()
                .filter(node -> rows[node] == null)
                .count();
        if (missed > 0) {
            job.warn("Training never reached " + missed + " of the nodes that have relationships. " + advice);
        }
    }

    /** The nodes with an incoming or an outgoing arc. */
    static BitSet findLinkedNodes(Graph graph, Job job) {
        BitSet linked = new BitSet(graph.nodeCount());
        for (int node = 0; node < graph.nodeCount(); node++) {
            job.checkEvery(node);
            for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                linked.set(node);
                linked.set(graph.targets()[arc]);
            }
        }
        return linked;
    }
}
