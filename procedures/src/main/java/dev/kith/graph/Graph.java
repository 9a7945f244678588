package dev.kith.graph;

import dev.kith.runtime.Job;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A graph in compressed sparse rows. Nodes are numbered from 0, and the arcs of node {@code u} from
 * {@code offsets()[u]} up to but excluding {@code offsets()[u + 1]}.
 *
 * <p>Each row is sorted by target and holds a target once: parallel relationships are merged. An undirected edge is
 * an arc in each direction, and a self-loop is one arc. Weights are positive, and small enough to be added and
 * multiplied as doubles. They, the strengths and the volume are multiples of {@link #weightUnit}, which converts those
 * that are shown to the caller. The arrays are handed out for speed: any thread may read them, and none may write.
 */
public final class Graph {
    /** The most arcs, and the most nodes: what a Java array holds. */
    public static final int MAX_SIZE = Integer.MAX_VALUE - 16;

    private static final int RADIX_BITS = 11;

    private final int[] offsets;
    private final int[] targets;
    private final float @Nullable [] weights;
    private final WeightUnit weightUnit;
    private final boolean directed;
    private final int loopCount;
    private final double volume;

    Graph(
            int[] offsets,
            int[] targets,
            float @Nullable [] weights,
            WeightUnit weightUnit,
            boolean directed,
            int loopCount,
            Job job) {
        this.offsets = offsets;
        this.targets = targets;
        this.weights = weights;
        this.weightUnit = weightUnit;
        this.directed = directed;
        this.loopCount = loopCount;
        this.volume = weights == null ? 2.0 * edgeCount() : weightedVolume(job);
    }

    public int nodeCount() {
        return offsets.length - 1;
    }

    public int arcCount() {
        return offsets[nodeCount()];
    }

    /** Arcs if directed, else pairs of them; a self-loop counts once. */
    public int edgeCount() {
        return directed ? arcCount() : (arcCount() - loopCount) / 2 + loopCount;
    }

    /** Twice the total weight of the edges, self-loops included. It is stored, for work that must stay local. */
    public double volume() {
        return volume;
    }

    public boolean isDirected() {
        return directed;
    }

    /** Whether it has neither direction nor self-loops, so that {@link #simple} copies nothing. */
    public boolean isSimple() {
        return !directed && loopCount == 0;
    }

    public boolean isWeighted() {
        return weights != null;
    }

    public int[] offsets() {
        return offsets;
    }

    /** May be longer than {@link #arcCount}. */
    public int[] targets() {
        return targets;
    }

    /** Null in an unweighted graph. */
    public float @Nullable [] weights() {
        return weights;
    }

    /** 1 in an unweighted graph. */
    public float weight(int arc) {
        return weights == null ? 1 : weights[arc];
    }

    public WeightUnit weightUnit() {
        return weightUnit;
    }

    /** The upper median of the arcs' weights; 1 if there are none. A radix selection: time O(m), and no copy. */
    public float computeMedianWeight(Job job) {
        if (weights == null || arcCount() == 0) {
            return 1;
        }
        // Positive floats are ordered like their bits.
        int prefix = 0;
        int rank = arcCount() / 2;
        for (int shift = 2 * RADIX_BITS; shift >= 0; shift -= RADIX_BITS) {
            int[] counts = new int[1 << RADIX_BITS];
            for (int arc = 0; arc < arcCount(); arc++) {
                job.checkEvery(arc);
                int bits = Float.floatToRawIntBits(weights[arc]) >>> shift;
                counts[bits & (counts.length - 1)] += bits >>> RADIX_BITS == prefix ? 1 : 0;
            }
            int digit = 0;
            while (rank >= counts[digit]) {
                rank -= counts[digit++];
            }
            prefix = prefix << RADIX_BITS | digit;
        }
        return Float.intBitsToFloat(prefix);
    }

    public int degree(int node) {
        return offsets[node + 1] - offsets[node];
    }

    /** The total weight of a node's arcs. */
    public double strength(int node) {
        if (weights == null) {
            return degree(node);
        }
        double sum = 0;
        for (int arc = offsets[node]; arc < offsets[node + 1]; arc++) {
            sum += weights[arc];
        }
        return sum;
    }

    public double[] strengths(Job job) {
        double[] strengths = new double[nodeCount()];
        forEachNode(job, 1, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                strengths[node] = strength(node);
            }
        });
        return strengths;
    }

    /** 0 if the node has no self-loop. */
    public float loopWeight(int node) {
        int loop = loopCount == 0 ? -1 : findArc(node, node);
        return loop < 0 ? 0 : weight(loop);
    }

    /** The number of the arc between two nodes, or a negative number if there is none. */
    public int findArc(int source, int target) {
        return Arrays.binarySearch(targets, offsets[source], offsets[source + 1], target);
    }

    /** Runs {@code task} in parallel over ranges of nodes, sized for {@code workPerArc} steps on each arc. */
    public void forEachNode(Job job, long workPerArc, Job.RangeTask task) {
        job.forEach(nodeCount(), workPerArc * (1 + arcCount() / Math.max(1, nodeCount())), task);
    }

    /** This graph with direction dropped; opposite arcs add their weights. */
    public Graph undirected(Job job) {
        return directed
                ? GraphBuilder.buildFromMultiples(nodeCount(), edges(job, true, isWeighted()), false, weightUnit, job)
                : this;
    }

    /** This graph with every arc turned round. */
    public Graph reversed(Job job) {
        return directed
                ? GraphBuilder.buildFromMultiples(
                        nodeCount(), edges(job, true, isWeighted()).reversed(), true, weightUnit, job)
                : this;
    }

    /** This graph without direction, weights and self-loops. */
    public Graph simple(Job job) {
        if (isSimple()) {
            return new Graph(offsets, targets, null, WeightUnit.ONE, false, 0, job);
        }
        return GraphBuilder.build(nodeCount(), edges(job, false, false), false, job);
    }

    /** This graph, unweighted, with {@code order[i]} renamed to {@code i}. */
    public Graph renumbered(int[] order, Job job) {
        int[] newNumber = new int[order.length];
        int[] newOffsets = new int[order.length + 1];
        for (int i = 0; i < order.length; i++) {
            newNumber[order[i]] = i;
            newOffsets[i + 1] = newOffsets[i] + degree(order[i]);
        }
        int[] newTargets = new int[arcCount()];
        forEachNode(job, 16, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                int start = newOffsets[newNumber[node]];
                int end = start;
                for (int arc = offsets[node]; arc < offsets[node + 1]; arc++) {
                    newTargets[end++] = newNumber[targets[arc]];
                }
                Arrays.sort(newTargets, start, end);
            }
        });
        return new Graph(newOffsets, newTargets, null, WeightUnit.ONE, directed, loopCount, job);
    }

    public long bytes() {
        return 4L * offsets.length + (weights == null ? 4L : 8L) * targets.length;
    }

    private double weightedVolume(Job job) {
        return job.sum(nodeCount(), 1 + arcCount() / Math.max(1, nodeCount()), (worker, from, to) -> {
            double sum = 0;
            for (int node = from; node < to; node++) {
                double strength = strength(node);
                sum += strength + (directed ? strength : loopWeight(node));
            }
            return sum;
        });
    }

    private EdgeList edges(Job job, boolean withLoops, boolean withWeights) {
        int[] starts = new int[nodeCount() + 1];
        forEachEdge(job, withLoops, (node, arc, rank) -> starts[node + 1] = rank + 1);
        for (int node = 0; node < nodeCount(); node++) {
            starts[node + 1] += starts[node];
        }
        int[] tails = new int[starts[nodeCount()]];
        int[] heads = new int[tails.length];
        double[] edgeWeights = withWeights ? new double[tails.length] : null;
        forEachEdge(job, withLoops, (node, arc, rank) -> {
            tails[starts[node] + rank] = node;
            heads[starts[node] + rank] = targets[arc];
            if (edgeWeights != null) {
                edgeWeights[starts[node] + rank] = weight(arc);
            }
        });
        return EdgeList.of(tails, heads, edgeWeights);
    }

    private interface EdgeVisitor {
        /** {@code rank} counts the edges visited from this node before. */
        void visit(int node, int arc, int rank);
    }

    private void forEachEdge(Job job, boolean withLoops, EdgeVisitor visitor) {
        forEachNode(job, 4, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                for (int arc = offsets[node], rank = 0; arc < offsets[node + 1]; arc++) {
                    if (targets[arc] == node ? withLoops : directed || node < targets[arc]) {
                        visitor.visit(node, arc, rank++);
                    }
                }
            }
        });
    }
}
