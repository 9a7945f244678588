package dev.kith.embed.structural;

import dev.kith.graph.Graph;
import dev.kith.method.Size;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * What the orbits of both nodes and edges start from.
 *
 * @param onArc the triangles on each arc
 * @param atNode the triangles through each node
 * @param twoPaths the paths of two edges that start at each node
 * @param fourCliques at each node, or on each upward arc
 */
record TriangleCounts(AtomicIntegerArray onArc, long[] atNode, long[] twoPaths, AtomicLongArray fourCliques) {
    static TriangleCounts of(RankedGraph ranked, Per per, Job job) {
        Graph graph = ranked.graph();
        int[] offsets = graph.offsets();
        int[] targets = graph.targets();
        AtomicIntegerArray onArc = new AtomicIntegerArray(graph.arcCount());
        job.check();
        AtomicLongArray fourCliques = per.counters(graph);
        Triangles.list(ranked.upwardArcs(), job, () -> new Cliques(ranked, onArc, per, fourCliques, job::check));
        graph.forEachNode(job, 8, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                for (int arc = ranked.upward()[node]; arc < offsets[node + 1]; arc++) {
                    int count = onArc.getPlain(arc);
                    if (count > 0) {
                        onArc.setPlain(graph.findArc(targets[arc], node), count);
                    }
                }
            }
        });
        long[] atNode = new long[graph.nodeCount()];
        long[] twoPaths = new long[graph.nodeCount()];
        graph.forEachNode(job, 4, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                for (int arc = offsets[node]; arc < offsets[node + 1]; arc++) {
                    atNode[node] += onArc.getPlain(arc);
                    twoPaths[node] += graph.degree(targets[arc]) - 1;
                }
                atNode[node] /= 2;
            }
        });
        return new TriangleCounts(onArc, atNode, twoPaths, fourCliques);
    }

    /** With the ranked graph and the scratch of every pass over it, without the 4-cliques. */
    static long bytes(Size size) {
        // Bit rows for a node's upper neighbours, of which there are at most sqrt(2m).
        long perThread = 13 * size.nodes() + size.undirectedArcs() / 8 + Bytes.MEBIBYTE / 16;
        return RankedGraph.bytes(size) + 4 * size.undirectedArcs() + 16 * size.nodes() + size.threads() * perThread;
    }
}
