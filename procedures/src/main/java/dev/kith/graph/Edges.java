package dev.kith.graph;

import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.function.IntToDoubleFunction;

/**
 * The edges of a graph, numbered: one for each pair of different nodes that a relationship joins in either direction,
 * sorted by the lower node and then the higher. A method for relationships gives a value for each of these. No array
 * may be written to.
 *
 * @param graph the graph without direction; it keeps its weights and self-loops
 * @param ofArc the edge of each of its arcs, or {@link #NONE} for a self-loop
 */
public record Edges(Graph graph, int[] low, int[] high, int[] ofArc) {
    public static final int NONE = -1;

    /** Without the undirected copy that a directed graph needs. */
    public static long bytes(long nodes, long edges) {
        return 16 * edges + 4 * nodes;
    }

    /** Refuses a graph that has none. */
    public static Edges of(Graph anyGraph, Job job) {
        Graph graph = anyGraph.undirected(job);
        int[] offsets = graph.offsets();
        int[] targets = graph.targets();
        int count = graph.arcCount() - graph.edgeCount();
        if (count == 0) {
            throw new KithException("Every relationship is a self-loop, which gets no value. Project other types.");
        }
        Edges edges = new Edges(graph, new int[count], new int[count], new int[graph.arcCount()]);
        // Rows are sorted, so a node's arcs to lower nodes come up in the order in which they lie.
        int[] nextArc = offsets.clone();
        int edge = 0;
        for (int node = 0; node < graph.nodeCount(); node++) {
            for (int arc = nextArc[node]; arc < offsets[node + 1]; arc++) {
                if (targets[arc] == node) {
                    edges.ofArc[arc] = NONE;
                    continue;
                }
                job.checkEvery(edge);
                edges.low[edge] = node;
                edges.high[edge] = targets[arc];
                edges.ofArc[arc] = edge;
                edges.ofArc[nextArc[targets[arc]]++] = edge++;
            }
        }
        return edges;
    }

    public int count() {
        return low.length;
    }

    /** The edge between two nodes, in either order, or {@link #NONE}. */
    public int between(int one, int other) {
        int arc = graph.findArc(one, other);
        return arc < 0 ? NONE : ofArc[arc];
    }

    public float weight(int edge) {
        return graph.isWeighted() ? graph.weight(graph.findArc(low[edge], high[edge])) : 1;
    }

    /** The number of edges at each node. */
    public int[] degrees(Job job) {
        int[] degrees = new int[graph.nodeCount()];
        graph.forEachNode(job, 1, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                degrees[node] = graph.degree(node) - (graph.findArc(node, node) < 0 ? 0 : 1);
            }
        });
        return degrees;
    }

    /** A value for each edge, computed in parallel and clamped to what a float holds. */
    public float[] values(Job job, IntToDoubleFunction value) {
        float[] values = new float[count()];
        job.forEach(count(), 16, (worker, from, to) -> {
            for (int edge = from; edge < to; edge++) {
                values[edge] = (float) Math.min(Float.MAX_VALUE, value.applyAsDouble(edge));
            }
        });
        return values;
    }
}
