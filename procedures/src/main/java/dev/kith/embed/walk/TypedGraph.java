package dev.kith.embed.walk;

import dev.kith.graph.Graph;
import dev.kith.graph.Groups;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Each node's neighbours in runs of one type, so that a step to a given type takes constant time. */
final class TypedGraph {
    private final LabelTypes types;

    /** For each node, a bit for each type among its neighbours. */
    private final long[] typesAround;

    private final int[] firstRun;
    private final int[] runStarts;
    private final int[] targets;
    private final @Nullable AliasTables byWeight;

    TypedGraph(Graph graph, LabelTypes types, Job job) {
        this.types = types;
        typesAround = new long[graph.nodeCount()];
        graph.forEachNode(job, 4, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                    typesAround[node] |= 1L << types.ofNode()[graph.targets()[arc]];
                }
            }
        });
        firstRun = new int[graph.nodeCount() + 1];
        for (int node = 0; node < graph.nodeCount(); node++) {
            firstRun[node + 1] = firstRun[node] + Long.bitCount(typesAround[node]);
        }
        runStarts = new int[firstRun[graph.nodeCount()] + 1];
        runStarts[runStarts.length - 1] = graph.arcCount();
        targets = new int[graph.arcCount()];
        byWeight = graph.isWeighted() ? new AliasTables(graph.arcCount()) : null;
        graph.forEachNode(job, 32, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                sortRow(graph, node);
            }
        });
    }

    /** With the types. There is a run for each arc at worst. */
    static long bytes(Size size) {
        return 28 * size.nodes() + (size.weighted() ? 16 : 8) * size.undirectedArcs();
    }

    LabelTypes types() {
        return types;
    }

    int nodeCount() {
        return typesAround.length;
    }

    int typeOf(int node) {
        return types.ofNode()[node];
    }

    /** For each type, a bit for each type that some node of it has a neighbour of. */
    long[] schema() {
        long[] schema = new long[types.count()];
        for (int node = 0; node < nodeCount(); node++) {
            schema[typeOf(node)] |= typesAround[node];
        }
        return schema;
    }

    boolean hasNeighbour(int node, int type) {
        return (typesAround[node] >>> type & 1) != 0;
    }

    /** A neighbour of a type that the node has, by weight, from 64 random bits. */
    int step(int node, int type, long bits) {
        int run = firstRun[node] + runWithin(node, type);
        int from = runStarts[run];
        int to = runStarts[run + 1];
        return targets[byWeight == null ? AliasTables.uniform(from, to, bits) : byWeight.draw(from, to, bits)];
    }

    private int runWithin(int node, int type) {
        return Long.bitCount(typesAround[node] & ((1L << type) - 1));
    }

    private void sortRow(Graph graph, int node) {
        int start = graph.offsets()[node];
        int[] runOf = new int[graph.degree(node)];
        Arrays.setAll(runOf, i -> runWithin(node, typeOf(graph.targets()[start + i])));
        Groups runs = Groups.of(runOf, Long.bitCount(typesAround[node]));
        for (int i = 0; i < runOf.length; i++) {
            targets[start + i] = graph.targets()[start + runs.members()[i]];
        }
        for (int run = 0; run < runs.count(); run++) {
            int from = start + runs.offsets()[run];
            runStarts[firstRun[node] + run] = from;
            if (byWeight != null) {
                byWeight.fill(from, from + runs.size(run), at -> graph.weight(start + runs.members()[at - start]));
            }
        }
    }
}
