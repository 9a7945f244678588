package dev.kith.embed.walk;

import dev.kith.graph.EdgeList;
import dev.kith.graph.GraphBuilder;
import dev.kith.graph.Relationships;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Objects;

/**
 * Each node's relationships in order of time. Parallel relationships stay apart, as events of their own. An undirected
 * one is an arc in each direction, and a self-loop is one arc. Any thread may read it.
 */
public final class TemporalGraph {

    private final EdgeList edges;
    private final int[] offsets;
    private final int[] edgeOf;
    private final int[] targets;
    private final double[] times;
    private double earliest = Double.POSITIVE_INFINITY;
    private double latest = Double.NEGATIVE_INFINITY;

    /** The relationships must have times. */
    public TemporalGraph(int nodeCount, Relationships relationships, boolean directed, Job job) {
        edges = relationships.edges();
        GraphBuilder.checkSize(nodeCount, edges.size(), directed);
        double[] edgeTimes = Objects.requireNonNull(relationships.times());
        offsets = new int[nodeCount + 1];
        forEachArc(directed, job, (node, edge) -> {
            offsets[node + 1]++;
            earliest = Math.min(earliest, edgeTimes[edge]);
            latest = Math.max(latest, edgeTimes[edge]);
        });
        for (int node = 0; node < nodeCount; node++) {
            offsets[node + 1] += offsets[node];
        }
        edgeOf = new int[arcCount()];
        int[] next = offsets.clone();
        forEachArc(directed, job, (node, edge) -> edgeOf[next[node]++] = edge);
        targets = new int[arcCount()];
        times = new double[arcCount()];
        forEachNode(job, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                sortRow(node, edgeTimes);
            }
        });
    }

    /** Without the relationships, which are reserved as they are read. */
    public static long bytes(Size size) {
        return 8 * size.nodes() + 16 * size.arcs();
    }

    public int nodeCount() {
        return offsets.length - 1;
    }

    public int arcCount() {
        return offsets[nodeCount()];
    }

    /** A node's earliest arc. */
    public int start(int node) {
        return offsets[node];
    }

    /** One past a node's latest arc. */
    public int end(int node) {
        return offsets[node + 1];
    }

    public int target(int arc) {
        return targets[arc];
    }

    public double time(int arc) {
        return times[arc];
    }

    public double weight(int arc) {
        return edges.weight(edgeOf[arc]);
    }

    /** Where an arc's time lies in the graph's range of times, from 0 to 1. */
    public double progress(int arc) {
        // Halved, so that the difference of two huge times is finite.
        double span = latest / 2 - earliest / 2;
        return span > 0 ? (times[arc] / 2 - earliest / 2) / span : 0;
    }

    /** A node's first arc that is strictly later than {@code time}, or {@link #end} if it has none. */
    public int firstAfter(int node, double time) {
        return firstAbove(times, start(node), end(node), time);
    }

    /** In an ascending range of times, the first position of one later than {@code time}, or else {@code to}. */
    static int firstAbove(double[] times, int from, int to, double time) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (times[middle] > time) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    void forEachNode(Job job, Job.RangeTask task) {
        job.forEach(nodeCount(), 64L * (1 + arcCount() / Math.max(1, nodeCount())), task);
    }

    private interface ArcVisitor {
        void visit(int node, int edge);
    }

    private void forEachArc(boolean directed, Job job, ArcVisitor visitor) {
        for (int edge = 0; edge < edges.size(); edge++) {
            job.checkEvery(edge);
            visitor.visit(edges.source(edge), edge);
            if (!directed && edges.source(edge) != edges.target(edge)) {
                visitor.visit(edges.target(edge), edge);
            }
        }
    }

    private void sortRow(int node, double[] edgeTimes) {
        IntArrays.quickSort(edgeOf, start(node), end(node), (a, b) -> {
            int byTime = Double.compare(edgeTimes[a], edgeTimes[b]);
            return byTime != 0 ? byTime : Integer.compare(a, b);
        });
        for (int arc = start(node); arc < end(node); arc++) {
            int edge = edgeOf[arc];
            targets[arc] = edges.source(edge) == node ? edges.target(edge) : edges.source(edge);
            times[arc] = edgeTimes[edge];
        }
    }
}
