package dev.kith.graph;

import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Sorts and merges an edge list into a {@link Graph}. The order of the list has no effect on any bit of the result. */
public final class GraphBuilder {
    private static final int BLOCK = 1024;

    private final int nodeCount;
    private final EdgeList edges;
    private final boolean directed;
    private final Job job;
    private final int[] offsets;
    private final int[] targets;
    private final float @Nullable [] weights;

    private GraphBuilder(int nodeCount, EdgeList edges, boolean directed, Job job) {
        this.nodeCount = nodeCount;
        this.edges = edges;
        this.directed = directed;
        this.job = job;
        checkSize(nodeCount, edges.size(), directed);
        offsets = countArcs();
        targets = new int[offsets[nodeCount]];
        weights = edges.isWeighted() ? new float[targets.length] : null;
    }

    /** Stores the weights in a {@link WeightUnit} that is derived from them. */
    public static Graph build(int nodeCount, EdgeList edges, boolean directed, Job job) {
        return build(nodeCount, edges, directed, WeightUnit.of(edges, job), job);
    }

    /** Stores the weights as multiples of {@code unit}. */
    public static Graph build(int nodeCount, EdgeList edges, boolean directed, WeightUnit unit, Job job) {
        GraphBuilder builder = new GraphBuilder(nodeCount, edges, directed, job);
        builder.scatter(unit::toMultiple);
        return builder.merge(unit);
    }

    /** For {@code edges} whose weights come from a graph, and so are multiples of its {@code unit} already. */
    static Graph buildFromMultiples(int nodeCount, EdgeList edges, boolean directed, WeightUnit unit, Job job) {
        GraphBuilder builder = new GraphBuilder(nodeCount, edges, directed, job);
        builder.scatter(DoubleUnaryOperator.identity());
        return builder.merge(unit);
    }

    /** The peak of building, with the edge list and the result. */
    public static long bytes(long nodes, long edges, boolean directed, boolean weighted) {
        return EdgeList.bytes(edges, weighted) + 12 * nodes + (directed ? edges : 2 * edges) * (weighted ? 8 : 4);
    }

    public static long maxEdges(boolean directed) {
        return directed ? Graph.MAX_SIZE : Graph.MAX_SIZE / 2;
    }

    public static void checkSize(long nodes, long edges, boolean directed) {
        long maxEdges = maxEdges(directed);
        if (nodes > Graph.MAX_SIZE || edges > maxEdges) {
            throw new KithException(
                    "The graph has %,d nodes and %,d relationships, but Kith holds at most %,d nodes and %,d %s"
                            + " relationships. Project fewer labels or types.",
                    nodes, edges, Graph.MAX_SIZE, maxEdges, directed ? "directed" : "undirected");
        }
    }

    private int[] countArcs() {
        int[] starts = new int[nodeCount + 1];
        forEachArc((source, target, edge) -> starts[source + 1]++);
        for (int node = 0; node < nodeCount; node++) {
            starts[node + 1] += starts[node];
        }
        return starts;
    }

    private void scatter(DoubleUnaryOperator toMultiple) {
        int[] next = offsets.clone();
        forEachArc((source, target, edge) -> place(next[source]++, target, edge, toMultiple));
    }

    private interface ArcVisitor {
        void visit(int source, int target, int edge);
    }

    /**
     * Each thread reads the whole list and visits the arcs of its own rows: the scattered writes are the cost, not the
     * reads. It picks them out of a block first, without a branch, which would be mispredicted half of the time.
     */
    private void forEachArc(ArcVisitor visitor) {
        int parts = Math.min(job.threads(), 1 + edges.size() / 50_000);
        EdgeList backwards = edges.reversed();
        job.forEachPart(parts, (worker, part) -> {
            int from = (int) ((long) nodeCount * part / parts);
            int to = (int) ((long) nodeCount * (part + 1) / parts);
            int[] own = new int[BLOCK];
            for (long first = 0; first < edges.size(); first += BLOCK) {
                job.checkEvery(first / 16);
                for (int i = 0, count = pick(edges, (int) first, from, to, own); i < count; i++) {
                    visitor.visit(edges.source(own[i]), edges.target(own[i]), own[i]);
                }
                for (int i = 0, count = directed ? 0 : pick(backwards, (int) first, from, to, own); i < count; i++) {
                    if (edges.source(own[i]) != edges.target(own[i])) {
                        visitor.visit(edges.target(own[i]), edges.source(own[i]), own[i]);
                    }
                }
            }
        });
    }

    /** Puts those edges of a block into {@code own} whose source lies in a range, and counts them. */
    private static int pick(EdgeList edges, int first, int from, int to, int[] own) {
        int count = 0;
        for (int edge = first, end = first + Math.min(BLOCK, edges.size() - first); edge < end; edge++) {
            int source = edges.source(edge);
            own[count] = edge;
            count += ((from - 1 - source) & (source - to)) >>> 31;
        }
        return count;
    }

    private void place(int arc, int target, int edge, DoubleUnaryOperator toMultiple) {
        targets[arc] = target;
        if (weights != null) {
            weights[arc] = (float) toMultiple.applyAsDouble(edges.weight(edge));
        }
    }

    private Graph merge(WeightUnit unit) {
        int[] mergedOffsets = new int[nodeCount + 1];
        AtomicInteger loops = new AtomicInteger();
        job.forEach(nodeCount, 16L * (1 + targets.length / Math.max(1, nodeCount)), (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                int start = offsets[node];
                int end = weights == null
                        ? mergeRow(start, offsets[node + 1])
                        : mergeWeightedRow(start, offsets[node + 1], weights);
                mergedOffsets[node + 1] = end - start;
                if (Arrays.binarySearch(targets, start, end, node) >= 0) {
                    loops.incrementAndGet();
                }
            }
        });
        for (int node = 0; node < nodeCount; node++) {
            job.checkEvery(node);
            int degree = mergedOffsets[node + 1];
            int start = mergedOffsets[node];
            mergedOffsets[node + 1] += start;
            if (start != offsets[node]) {
                System.arraycopy(targets, offsets[node], targets, start, degree);
                if (weights != null) {
                    System.arraycopy(weights, offsets[node], weights, start, degree);
                }
            }
        }
        return new Graph(mergedOffsets, targets, weights, unit, directed, loops.get(), job);
    }

    private int mergeRow(int from, int to) {
        Arrays.sort(targets, from, to);
        int end = from;
        for (int arc = from; arc < to; arc++) {
            if (end == from || targets[arc] != targets[end - 1]) {
                targets[end++] = targets[arc];
            }
        }
        return end;
    }

    /** Sorting by weight too fixes the order in which parallel relationships are added up. */
    private int mergeWeightedRow(int from, int to, float[] rowWeights) {
        long[] arcs = new long[to - from];
        Arrays.setAll(arcs, i -> (long) targets[from + i] << 32 | Float.floatToRawIntBits(rowWeights[from + i]));
        Arrays.sort(arcs);
        int end = from;
        double sum = 0;
        for (int i = 0; i < arcs.length; i++) {
            sum += Float.intBitsToFloat((int) arcs[i]);
            if (i + 1 == arcs.length || arcs[i + 1] >> 32 != arcs[i] >> 32) {
                targets[end] = (int) (arcs[i] >> 32);
                rowWeights[end++] = (float) sum;
                sum = 0;
            }
        }
        return end;
    }
}
