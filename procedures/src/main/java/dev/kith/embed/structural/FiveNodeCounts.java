package dev.kith.embed.structural;

import static dev.kith.embed.structural.Graphlets.NODES;
import static dev.kith.embed.structural.Graphlets.ORBITS;
import static dev.kith.embed.structural.Graphlets.links;

import dev.kith.graph.Graph;
import dev.kith.method.Size;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The exact counts of the five-node orbits. Each connected set of four nodes is visited once (Wernicke's ESU, 2006),
 * and its possible fifth nodes are only counted, by which of the four they are linked to. A set starts from its node
 * of highest degree, so a visit costs the degree of a lesser member.
 */
final class FiveNodeCounts {
    /** Marks 0 to 7 tell which of the first three members a node is linked to; members have this bit too. */
    private static final int MEMBER = 8;

    /** For each orbit, how often its holder meets one subgraph: once for each other node that can come last. */
    private static final int[] MEETINGS = meetings();

    private final int[] offsets;
    private final int[] targets;
    private final AtomicLongArray[] totals;
    private final Job job;
    private final byte[] marks;
    private final int[] nodesWithMark = new int[2 * MEMBER];
    private final int[] neighboursWithMark = new int[2 * MEMBER];
    private final int[] members = new int[3];
    /** The nodes that may yet join, as a stack. */
    private final int[] candidates;
    /** The five-node sets on the present three members, by the links of the fourth node and of the fifth. */
    private final long[][] completions = new long[MEMBER][2 * MEMBER];

    private FiveNodeCounts(RankedGraph ranked, AtomicLongArray[] totals, Job job) {
        this.totals = totals;
        this.job = job;
        offsets = ranked.graph().offsets();
        targets = ranked.graph().targets();
        marks = new byte[totals.length];
        candidates = new int[totals.length];
    }

    static long bytes(Size size) {
        return RankedGraph.bytes(size)
                + 4 * size.undirectedArcs()
                + Bytes.matrix(size.nodes(), 2L * ORBITS + 4)
                + 5L * size.threads() * size.nodes();
    }

    /** Hands each node's counts, from orbit 15 on, to {@code sink}, from several threads. */
    static void count(Graph simple, Job job, OrbitCounts.Sink sink) {
        job.phase("counting five-node orbits");
        RankedGraph ranked = RankedGraph.of(simple, job);
        Graph graph = ranked.graph();
        AtomicLongArray[] totals = new AtomicLongArray[graph.nodeCount()];
        int[] sources = new int[graph.arcCount()];
        graph.forEachNode(job, ORBITS, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                totals[node] = new AtomicLongArray(ORBITS);
                Arrays.fill(sources, graph.offsets()[node], graph.offsets()[node + 1], node);
            }
        });
        PerWorker<FiveNodeCounts> counters = new PerWorker<>(job, () -> new FiveNodeCounts(ranked, totals, job));
        // By arcs and from the top down, because one hub may have most of the work.
        job.forEach(sources.length, 1 << 14, (worker, from, to) -> {
            for (int arc = sources.length - 1 - from; arc >= sources.length - to; arc--) {
                if (graph.targets()[arc] < sources[arc]) {
                    counters.get(worker).growFrom(sources[arc], graph.targets()[arc]);
                }
            }
        });
        job.forEach(totals.length, 16 * ORBITS, (worker, from, to) -> {
            long[] counts = new long[ORBITS];
            for (int node = from; node < to; node++) {
                for (int orbit = 0; orbit < ORBITS; orbit++) {
                    counts[orbit] = totals[node].get(orbit) / MEETINGS[orbit];
                }
                sink.accept(ranked.original()[node], counts);
            }
        });
    }

    /** Visits the sets whose highest node is {@code top}, and in which its highest neighbour is {@code second}. */
    private void growFrom(int top, int second) {
        int end = join(1, second, top, join(0, top, second, 0));
        for (int i = 0; i < end; i++) {
            int shape = links(1, 1) | links(2, marks[candidates[i]]);
            int fourthsEnd = join(2, candidates[i], top, end);
            if (fourthsEnd > 64) {
                job.check();
            }
            for (int j = i + 1; j < fourthsEnd; j++) {
                countFifths(shape, candidates[j]);
            }
            creditMembers(shape);
            leave(2);
        }
        leave(1);
        leave(0);
    }

    /** Makes a member, and stacks up its neighbours below {@code limit} that no other has. Gives the stack's end. */
    private int join(int position, int node, int limit, int stackEnd) {
        members[position] = node;
        flip(node, MEMBER);
        int end = stackEnd;
        // Downwards, so that the nodes of least degree come last and are the ones scanned most often.
        for (int arc = offsets[node + 1] - 1; arc >= offsets[node]; arc--) {
            int neighbour = targets[arc];
            if (marks[neighbour] == 0 && neighbour < limit) {
                candidates[end++] = neighbour;
            }
            flip(neighbour, 1 << position);
        }
        return end;
    }

    private void leave(int position) {
        int node = members[position];
        flip(node, MEMBER);
        for (int arc = offsets[node]; arc < offsets[node + 1]; arc++) {
            flip(targets[arc], 1 << position);
        }
    }

    private void flip(int node, int bit) {
        nodesWithMark[marks[node]]--;
        marks[node] = (byte) (marks[node] ^ bit);
        nodesWithMark[marks[node]]++;
    }

    private void countFifths(int firstThree, int fourth) {
        Arrays.fill(neighboursWithMark, 0);
        for (int arc = offsets[fourth], end = offsets[fourth + 1]; arc < end; arc++) {
            neighboursWithMark[marks[targets[arc]] & 15]++;
        }
        int own = marks[fourth];
        int shape = firstThree | links(3, own);
        for (int mark = 0; mark < MEMBER; mark++) {
            int linked = neighboursWithMark[mark];
            int unlinked = mark == 0 ? 0 : nodesWithMark[mark] - linked - (mark == own ? 1 : 0);
            completions[own][mark | 1 << 3] += linked;
            completions[own][mark] += unlinked;
            credit(fourth, shape | links(4, mark | 1 << 3), 3, linked);
            credit(fourth, shape | links(4, mark), 3, unlinked);
        }
    }

    private void creditMembers(int firstThree) {
        for (int fourth = 1; fourth < MEMBER; fourth++) {
            for (int fifth = 1; fifth < 2 * MEMBER; fifth++) {
                long count = completions[fourth][fifth];
                for (int position = 0; count > 0 && position < members.length; position++) {
                    credit(members[position], firstThree | links(3, fourth) | links(4, fifth), position, count);
                }
                completions[fourth][fifth] = 0;
            }
        }
    }

    private void credit(int node, int shape, int position, long count) {
        if (count > 0) {
            totals[node].addAndGet(Graphlets.orbit(shape, position), count);
        }
    }

    /** A holder's four others come last equally often among the shapes of its orbit. */
    private static int[] meetings() {
        int[] shapes = new int[ORBITS];
        int[] met = new int[ORBITS];
        for (int shape = 0; shape < links(NODES, 1); shape++) {
            int orbit = Graphlets.orbit(shape, 0);
            if (orbit >= 0) {
                shapes[orbit]++;
                // The first four are connected just if hanging the fifth from one of them connects all.
                met[orbit] += Graphlets.orbit(shape % links(4, 1) | links(4, 1), 0) >= 0 ? 1 : 0;
            }
        }
        Arrays.setAll(met, orbit -> (NODES - 1) * met[orbit] / shapes[orbit]);
        return met;
    }
}
