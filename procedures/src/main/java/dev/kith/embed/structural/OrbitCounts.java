package dev.kith.embed.structural;

import dev.kith.graph.Graph;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * How often each node holds each of the 15 positions in the connected induced subgraphs of up to four nodes, in
 * Pržulj's numbering. Triangles, 4-cliques and 4-cycles are counted; all else follows from them and the degrees.
 */
public final class OrbitCounts {
    public static final int ORBITS = 15;

    public static final List<String> NAMES = List.of(
            "o0 degree",
            "o1 end of a 3-path",
            "o2 middle of a 3-path",
            "o3 triangle",
            "o4 end of a 4-path",
            "o5 inside of a 4-path",
            "o6 leaf of a 3-star",
            "o7 centre of a 3-star",
            "o8 4-cycle",
            "o9 tail of a tailed triangle",
            "o10 free corner of a tailed triangle",
            "o11 joint of a tailed triangle",
            "o12 tip of a diamond",
            "o13 chord of a diamond",
            "o14 4-clique");

    /** The centre of a 3-leaf star: the one count that can outgrow 63 bits, at a degree near 3.8 million. */
    static final int STAR_CENTRE = 7;

    static final int MAX_EXACT_DEGREE = 3_800_000;

    /** Takes a node's counts, in an array that is reused. Past MAX_EXACT_DEGREE the star count has wrapped round. */
    public interface Sink {
        void accept(int node, long[] counts);
    }

    private final RankedGraph ranked;
    private final Graph graph;
    private final AtomicIntegerArray trianglesOnArc;
    private final AtomicLongArray fourCliques;
    /** Over a node's triangles, the other triangles on the opposite edge. */
    private final AtomicLongArray besideOppositeEdge;

    private final long[] triangles;
    /** The paths of two edges that start at a node. */
    private final long[] twoPaths;

    private OrbitCounts(Graph simple, Job job) {
        ranked = RankedGraph.of(simple, job);
        graph = ranked.graph();
        TriangleCounts counts = TriangleCounts.of(ranked, Per.NODE, job);
        trianglesOnArc = counts.onArc();
        fourCliques = counts.fourCliques();
        triangles = counts.atNode();
        twoPaths = counts.twoPaths();
        besideOppositeEdge = Per.NODE.counters(graph);
        Triangles.list(ranked.upwardArcs(), job, OppositeEdges::new);
    }

    /** Without what the sink keeps. */
    public static long bytes(Size size) {
        return size.simpleCopyBytes() + TriangleCounts.bytes(size) + 24 * size.nodes();
    }

    /** Hands each node's counts to {@code sink}, from several threads. */
    public static void count(Graph graph, Job job, Sink sink) {
        job.phase("counting triangles");
        OrbitCounts counts = new OrbitCounts(graph.simple(job), job);
        job.phase("counting 4-cycles");
        AtomicLongArray fourCycles = FourCycles.count(counts.ranked, Per.NODE, job);
        job.phase("deriving orbits");
        counts.graph.forEachNode(job, 16, (worker, from, to) -> {
            long[] orbits = new long[ORBITS];
            for (int node = from; node < to; node++) {
                counts.derive(node, fourCycles.get(node), orbits);
                sink.accept(counts.ranked.original()[node], orbits);
            }
        });
    }

    private final class OppositeEdges extends Triangles.NodeSums {
        OppositeEdges() {
            super(ranked.upwardArcs(), besideOppositeEdge);
        }

        @Override
        public boolean wants(int arc) {
            return trianglesOnArc.getPlain(arc) > 0;
        }

        @Override
        int worth(int oppositeArc) {
            return trianglesOnArc.getPlain(oppositeArc) - 1;
        }
    }

    /** Each line counts a shape that need not be induced, and takes away the denser shapes that contain it. */
    private void derive(int node, long fourCycles, long[] o) {
        long d = graph.degree(node);
        long t = triangles[node];
        long chords = 0;
        long tailsAtNeighbour = 0;
        long trianglesAtNeighbour = 0;
        long starsAtNeighbour = 0;
        long threeWalks = 0;
        for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
            int neighbour = graph.targets()[arc];
            long shared = trianglesOnArc.getPlain(arc);
            long degree = graph.degree(neighbour);
            chords += pairs(shared);
            tailsAtNeighbour += shared * (degree - 2);
            trianglesAtNeighbour += triangles[neighbour] - shared;
            starsAtNeighbour += pairs(degree - 1);
            threeWalks += twoPaths[neighbour];
        }
        o[0] = d;
        o[1] = twoPaths[node] - 2 * t;
        o[2] = pairs(d) - t;
        o[3] = t;
        o[14] = fourCliques.get(node);
        o[13] = chords - 3 * o[14];
        o[12] = besideOppositeEdge.get(node) - 3 * o[14];
        o[11] = t * (d - 2) - 2 * o[13] - 3 * o[14];
        o[10] = tailsAtNeighbour - 2 * o[12] - 2 * o[13] - 6 * o[14];
        o[9] = trianglesAtNeighbour - 2 * o[12] - 3 * o[14];
        o[8] = fourCycles - o[12] - o[13] - 3 * o[14];
        o[7] = triples(d) - o[11] - o[13] - o[14];
        o[6] = starsAtNeighbour - o[9] - o[10] - 2 * o[12] - o[13] - 3 * o[14];
        o[5] = (d - 1) * twoPaths[node] - 2 * (t + o[8] + o[11] + o[12]) - o[10] - 4 * o[13] - 6 * o[14];
        o[4] = threeWalks - d * (d - 1) - 2 * (t + o[8] + o[9] + o[13]) - o[10] - 4 * o[12] - 6 * o[14];
    }

    /** One count as a double, which unlike the long is right at any degree. */
    public static double value(long[] counts, int orbit) {
        double degree = (double) counts[0];
        if (orbit != STAR_CENTRE || degree <= MAX_EXACT_DEGREE) {
            return (double) counts[orbit];
        }
        return degree * (degree - 1) * (degree - 2) / 6 - counts[11] - counts[13] - counts[14];
    }

    static long pairs(long count) {
        return count * (count - 1) / 2;
    }

    /** Divides first, so that it overflows only when the result does. */
    private static long triples(long count) {
        return (count - 2) % 3 == 0 ? (count - 2) / 3 * pairs(count) : pairs(count) / 3 * (count - 2);
    }
}
