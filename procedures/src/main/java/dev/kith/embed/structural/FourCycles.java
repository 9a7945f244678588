package dev.kith.embed.structural;

import dev.kith.graph.Graph;
import dev.kith.linalg.Lookahead;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Counts the 4-cycles, chords allowed, through each node or edge, in time O(m·arboricity). A cycle is found from its
 * highest node, as two paths over lower nodes to the opposite corner.
 */
final class FourCycles {
    /** From here on, one node may take as long as a pass over the graph. */
    private static final int HUB_DEGREE = 256;

    private static final int BATCH = 1024;

    private final int[] offsets;
    private final int[] targets;
    private final int[] upward;
    private final AtomicLongArray cycles;
    private final RowStarts sideRows;
    /** A bit for each corner that a path has reached. Most are reached once, and so touch nothing larger than this. */
    private final long[] seen;

    /** At 1 + each corner, its paths beyond the first. */
    private final int[] otherPaths;

    /** The corner of each such path that is not yet counted. */
    private final int[] pending;

    /** The corners that have other paths. */
    private final int[] repeated;

    private int repeatedCount;

    private FourCycles(RankedGraph ranked, AtomicLongArray cycles) {
        Graph graph = ranked.graph();
        offsets = graph.offsets();
        targets = graph.targets();
        upward = ranked.upward();
        this.cycles = cycles;
        sideRows = new RowStarts(offsets, targets, targets);
        seen = new long[graph.nodeCount() / Long.SIZE + 1];
        otherPaths = new int[graph.nodeCount() + 1];
        pending = new int[BATCH + graph.degree(graph.nodeCount() - 1)];
        repeated = new int[graph.nodeCount() + 1];
    }

    /** An edge's count is spread over its two arcs. */
    static AtomicLongArray count(RankedGraph ranked, Per per, Job job) {
        Graph graph = ranked.graph();
        AtomicLongArray cycles = per.counters(graph);
        PerWorker<FourCycles> counters = new PerWorker<>(job, () -> new FourCycles(ranked, cycles));
        // From the top down and in short ranges, because the few highest nodes have most of the work.
        graph.forEachNode(job, 512, (worker, from, to) -> {
            for (int i = from; i < to; i++) {
                int top = graph.nodeCount() - 1 - i;
                if (graph.degree(top) > HUB_DEGREE) {
                    job.check();
                }
                counters.get(worker).countFrom(top, per);
            }
        });
        return cycles;
    }

    private void countFrom(int top, Per per) {
        if (upward[top] - offsets[top] < 2) {
            return;
        }
        followPaths(top);
        // From here on, a bit marks a corner that closes no cycle.
        for (int i = 0; i < repeatedCount; i++) {
            seen[repeated[i] >>> 6] &= ~(1L << repeated[i]);
        }
        if (per == Per.NODE) {
            addToTopAndSides(top);
        } else {
            addToArcs(top);
        }
        for (int i = 0; i < repeatedCount; i++) {
            long others = otherPaths[repeated[i] + 1];
            otherPaths[repeated[i] + 1] = 0;
            if (per == Per.NODE) {
                cycles.addAndGet(repeated[i], others * (others + 1) / 2);
            }
        }
        repeatedCount = 0;
    }

    private void followPaths(int top) {
        Lookahead ahead = new Lookahead(offsets[top], upward[top], sideRows);
        int count = 0;
        for (int arc = offsets[top]; arc < upward[top]; arc++) {
            ahead.reach(arc + 1);
            // Every such row holds top itself, which ends the scan.
            for (int next = offsets[targets[arc]]; targets[next] < top; next++) {
                int corner = targets[next];
                long word = seen[corner >>> 6];
                seen[corner >>> 6] = word | 1L << corner;
                pending[count] = corner;
                count += (int) (word >>> corner) & 1;
            }
            if (count >= BATCH || arc + 1 == upward[top]) {
                countPending(count);
                count = 0;
            }
        }
    }

    private void countPending(int count) {
        int distinct = repeatedCount;
        for (int i = 0; i < count; i++) {
            repeated[distinct] = pending[i];
            distinct += (otherPaths[pending[i] + 1]++ - 1) >>> 31;
        }
        repeatedCount = distinct;
    }

    /** The cycles on one path to a corner. Clears the corner's bit. */
    private int cyclesAt(int corner) {
        long word = seen[corner >>> 6];
        seen[corner >>> 6] = word & ~(1L << corner);
        return otherPaths[(corner + 1) & (((int) (word >>> corner) & 1) - 1)];
    }

    private void addToTopAndSides(int top) {
        long total = 0;
        for (int arc = offsets[top]; arc < upward[top]; arc++) {
            long throughSide = 0;
            for (int next = offsets[targets[arc]]; targets[next] < top; next++) {
                throughSide += cyclesAt(targets[next]);
            }
            if (throughSide > 0) {
                cycles.addAndGet(targets[arc], throughSide);
                total += throughSide;
            }
        }
        cycles.addAndGet(top, total / 2);
    }

    private void addToArcs(int top) {
        for (int arc = offsets[top]; arc < upward[top]; arc++) {
            long throughSide = 0;
            for (int next = offsets[targets[arc]]; targets[next] < top; next++) {
                int onPath = cyclesAt(targets[next]);
                if (onPath > 0) {
                    cycles.addAndGet(next, onPath);
                    throughSide += onPath;
                }
            }
            cycles.addAndGet(arc, throughSide);
        }
    }
}
