package dev.kith.embed.structural;

import static dev.kith.embed.structural.OrbitCounts.pairs;

import dev.kith.graph.Graph;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * How often each edge holds each of the 12 positions in the connected induced subgraphs of three and four nodes, exact
 * and in the numbering of Hočevar and Demšar (2016). The passes and the time are those of {@link OrbitCounts}.
 */
public final class EdgeOrbits {
    public static final int ORBITS = 12;

    public static final List<String> NAMES = List.of(
            "e0 3-path",
            "e1 triangle",
            "e2 end of a 4-path",
            "e3 middle of a 4-path",
            "e4 3-star",
            "e5 4-cycle",
            "e6 tail of a tailed triangle",
            "e7 far side of a tailed triangle",
            "e8 near side of a tailed triangle",
            "e9 rim of a diamond",
            "e10 chord of a diamond",
            "e11 4-clique");

    /** Takes an edge's counts, in an array that is reused. The arc leads from the lower node to the higher. */
    public interface Sink {
        void accept(int source, int target, int arc, long[] counts);
    }

    private final Graph graph;
    private final TriangleCounts triangles;
    /** Over the triangles on an upward arc, the other triangles on their two other edges. */
    private final AtomicLongArray besideOtherEdges;
    /** Over the triangles on an upward arc, the other edges at their third node. */
    private final AtomicLongArray tailsAtThirdNode;

    private final AtomicLongArray fourCycles;

    private EdgeOrbits(RankedGraph ranked, Job job) {
        graph = ranked.graph();
        triangles = TriangleCounts.of(ranked, Per.ARC, job);
        besideOtherEdges = Per.ARC.counters(graph);
        job.check();
        tailsAtThirdNode = Per.ARC.counters(graph);
        Triangles.list(ranked.upwardArcs(), job, Surroundings::new);
        job.phase("counting 4-cycles");
        fourCycles = FourCycles.count(ranked, Per.ARC, job);
    }

    /** Without the simple graph, and without what the sink keeps. */
    public static long bytes(Size size) {
        return TriangleCounts.bytes(size) + 32 * size.undirectedArcs() + 4 * size.nodes();
    }

    /** Hands each edge of a {@link Graph#simple} graph to {@code sink} once, from several threads. */
    public static void count(Graph simple, Job job, Sink sink) {
        job.phase("counting triangles");
        RankedGraph ranked = RankedGraph.of(simple, job);
        EdgeOrbits counts = new EdgeOrbits(ranked, job);
        job.phase("deriving orbits");
        int[] rank = new int[simple.nodeCount()];
        for (int node = 0; node < rank.length; node++) {
            rank[ranked.original()[node]] = node;
        }
        simple.forEachNode(job, 64, (worker, from, to) -> {
            long[] orbits = new long[ORBITS];
            for (int source = from; source < to; source++) {
                for (int arc = ~simple.findArc(source, source); arc < simple.offsets()[source + 1]; arc++) {
                    int target = simple.targets()[arc];
                    counts.derive(Math.min(rank[source], rank[target]), Math.max(rank[source], rank[target]), orbits);
                    sink.accept(source, target, arc, orbits);
                }
            }
        });
    }

    private final class Surroundings implements Triangles.Visitor {
        @Override
        public boolean wants(int arc) {
            return triangles.onArc().getPlain(arc) > 0;
        }

        @Override
        public void triangles(int low, int lowToMiddle, int[] lowToHigh, int[] middleToHigh, int count) {
            long beside = 0;
            long tails = 0;
            for (int i = 0; i < count; i++) {
                beside += others(lowToHigh[i]) + others(middleToHigh[i]);
                tails += graph.degree(graph.targets()[lowToHigh[i]]) - 2;
                add(
                        lowToHigh[i],
                        others(lowToMiddle) + others(middleToHigh[i]),
                        graph.degree(graph.targets()[lowToMiddle]) - 2);
                add(middleToHigh[i], others(lowToMiddle) + others(lowToHigh[i]), graph.degree(low) - 2);
            }
            add(lowToMiddle, beside, tails);
        }

        private void add(int arc, long beside, long tails) {
            besideOtherEdges.addAndGet(arc, beside);
            tailsAtThirdNode.addAndGet(arc, tails);
        }

        private long others(int arc) {
            return triangles.onArc().getPlain(arc) - 1L;
        }
    }

    /** Each line counts a shape that need not be induced, and takes away the denser shapes that contain it. */
    private void derive(int low, int high, long[] e) {
        int arc = graph.findArc(low, high);
        long t = triangles.onArc().getPlain(arc);
        long onlyLow = graph.degree(low) - 1 - t;
        long onlyHigh = graph.degree(high) - 1 - t;
        long twoPaths = triangles.twoPaths()[low] + triangles.twoPaths()[high];
        e[0] = onlyLow + onlyHigh;
        e[1] = t;
        e[11] = triangles.fourCliques().get(arc);
        e[10] = pairs(t) - e[11];
        e[9] = besideOtherEdges.get(arc) - 4 * e[11];
        e[8] = t * e[0] - e[9];
        e[7] = tailsAtThirdNode.get(arc) - e[9] - 2 * e[11];
        e[6] = triangles.atNode()[low] + triangles.atNode()[high] - 2 * t - e[9] - 2 * e[11];
        e[5] = fourCycles.get(arc) + fourCycles.get(graph.findArc(high, low)) - e[9] - 2 * e[11];
        e[4] = pairs(onlyLow) + pairs(onlyHigh) - e[6];
        e[3] = onlyLow * onlyHigh - e[5];
        e[2] = twoPaths - e[0] - 4 * t - 2 * (e[5] + e[6] + e[7]) - 3 * e[9] - 4 * e[11];
    }
}
