package dev.kith.graph;

import dev.kith.runtime.Job;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Copies a part of a graph, in parallel and with no edge list in between. */
public final class Restriction {
    /** In an undirected graph, it must treat both arcs of an edge alike. */
    public interface ArcFilter {
        boolean keeps(int source, int arc);
    }

    private Restriction() {}

    /** The result, at most, and what making it takes. */
    public static long bytes(long nodes, long arcs, boolean weighted) {
        return 12 * nodes + (weighted ? 8 : 4) * arcs;
    }

    /** All nodes, with some of their arcs. */
    public static Graph of(Graph graph, ArcFilter filter, Job job) {
        return of(graph, IntStream.range(0, graph.nodeCount()).toArray(), filter, job);
    }

    /** Node {@code members[i]} becomes node i. The arcs that a member keeps must lead to members, in ascending order. */
    public static Graph of(Graph graph, int[] members, ArcFilter filter, Job job) {
        long work = 8L * (1 + graph.arcCount() / Math.max(1, members.length));
        int[] numbers = new int[graph.nodeCount()];
        int[] offsets = new int[members.length + 1];
        job.forEach(members.length, work, (worker, from, to) -> {
            for (int i = from; i < to; i++) {
                int node = members[i];
                numbers[node] = i;
                for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                    offsets[i + 1] += filter.keeps(node, arc) ? 1 : 0;
                }
            }
        });
        for (int i = 0; i < members.length; i++) {
            offsets[i + 1] += offsets[i];
        }
        int[] targets = new int[offsets[members.length]];
        float[] weights = graph.isWeighted() ? new float[targets.length] : null;
        AtomicInteger loops = new AtomicInteger();
        job.forEach(members.length, work, (worker, from, to) -> {
            for (int i = from; i < to; i++) {
                int node = members[i];
                for (int arc = graph.offsets()[node], kept = offsets[i]; kept < offsets[i + 1]; arc++) {
                    if (filter.keeps(node, arc)) {
                        if (graph.targets()[arc] == node) {
                            loops.incrementAndGet();
                        }
                        if (weights != null) {
                            weights[kept] = graph.weight(arc);
                        }
                        targets[kept++] = numbers[graph.targets()[arc]];
                    }
                }
            }
        });
        return new Graph(offsets, targets, weights, graph.weightUnit(), graph.isDirected(), loops.get(), job);
    }
}
