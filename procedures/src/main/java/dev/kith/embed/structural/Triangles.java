package dev.kith.embed.structural;

import dev.kith.graph.Graph;
import dev.kith.linalg.Lookahead;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Supplier;

/** Lists each triangle of a simple graph once, from its node of lowest degree, in time O(m·arboricity). */
public final class Triangles {
    /** Sees the triangles of one lowest node after another, by their upward arcs. Each thread has its own. */
    interface Visitor {
        /** Whether the triangles on an upward arc are wanted. */
        default boolean wants(int arc) {
            return true;
        }

        /** The triangles whose two lower nodes an arc joins: at least one, and in the order of the middle's row. */
        void triangles(int low, int lowToMiddle, int[] lowToHigh, int[] middleToHigh, int count);

        /** Follows the last triangle of a lowest node that has any. */
        default void finish(int low) {}
    }

    /** The arcs from node u to higher nodes run from {@code starts[u]} up to but excluding {@code offsets[u + 1]}. */
    record Upward(int[] starts, int[] offsets, int[] targets) {
        /** Without renumbering, which costs more than one listing gains from it. */
        static Upward of(Graph simple, Job job) {
            int[] offsets = new int[simple.nodeCount() + 1];
            simple.forEachNode(job, 4, (worker, from, to) -> {
                for (int node = from; node < to; node++) {
                    for (int arc = simple.offsets()[node]; arc < simple.offsets()[node + 1]; arc++) {
                        offsets[node + 1] += rise(simple, node, simple.targets()[arc]);
                    }
                }
            });
            for (int node = 0; node < simple.nodeCount(); node++) {
                offsets[node + 1] += offsets[node];
            }
            int[] targets = new int[simple.edgeCount()];
            simple.forEachNode(job, 4, (worker, from, to) -> {
                for (int node = from; node < to; node++) {
                    for (int arc = simple.offsets()[node], at = offsets[node]; at < offsets[node + 1]; arc++) {
                        targets[at] = simple.targets()[arc];
                        at += rise(simple, node, simple.targets()[arc]);
                    }
                }
            });
            return new Upward(offsets, offsets, targets);
        }

        /** 1 if the neighbour has the higher degree, or the same and the higher number; else 0. */
        private static int rise(Graph graph, int node, int neighbour) {
            return (int) ((((long) (graph.degree(node) - graph.degree(neighbour)) << 32) + node - neighbour) >>> 63);
        }

        /** A bound on the upward arcs of one node. */
        int widest() {
            return (int) Math.sqrt(2.0 * targets.length) + 1;
        }
    }

    /** Sums for a lowest node's upper neighbours, which spare two atomic additions a triangle. */
    abstract static class NodeSums implements Visitor {
        private final Upward upward;
        private final AtomicLongArray totals;
        private final long[] perNeighbour;
        private long own;

        NodeSums(Upward upward, AtomicLongArray totals) {
            this.upward = upward;
            this.totals = totals;
            perNeighbour = new long[upward.widest()];
        }

        /** What a triangle adds to the node opposite to this arc. */
        abstract int worth(int oppositeArc);

        @Override
        public void triangles(int low, int lowToMiddle, int[] lowToHigh, int[] middleToHigh, int count) {
            int first = upward.starts[low];
            for (int i = 0; i < count; i++) {
                own += worth(middleToHigh[i]);
                perNeighbour[lowToMiddle - first] += worth(lowToHigh[i]);
                perNeighbour[lowToHigh[i] - first] += worth(lowToMiddle);
            }
        }

        @Override
        public void finish(int low) {
            totals.addAndGet(low, own);
            own = 0;
            int first = upward.starts[low];
            for (int arc = first; arc < upward.offsets[low + 1]; arc++) {
                if (perNeighbour[arc - first] > 0) {
                    totals.addAndGet(upward.targets[arc], perNeighbour[arc - first]);
                    perNeighbour[arc - first] = 0;
                }
            }
        }
    }

    private Triangles() {}

    /** The triangles through each node of a simple graph. */
    public static long[] perNode(Graph simple, Job job) {
        Upward upward = Upward.of(simple, job);
        AtomicLongArray counts = new AtomicLongArray(simple.nodeCount());
        list(upward, job, () -> new NodeSums(upward, counts) {
            @Override
            int worth(int oppositeArc) {
                return 1;
            }
        });
        long[] result = new long[simple.nodeCount()];
        for (int node = 0; node < result.length; node++) {
            result[node] = counts.getPlain(node);
        }
        return result;
    }

    public static long bytes(Size size) {
        return 4 * size.edges() + (20 + 5L * size.threads()) * size.nodes();
    }

    static void list(Upward upward, Job job, Supplier<Visitor> visitors) {
        int nodes = upward.offsets.length - 1;
        PerWorker<Lister> listers = new PerWorker<>(job, () -> new Lister(upward, visitors.get()));
        job.forEach(nodes, 64L * (1 + upward.targets.length / Math.max(1, nodes)), (worker, from, to) -> {
            Lister lister = listers.get(worker);
            for (int low = from; low < to; low++) {
                int arcs = upward.offsets[low + 1] - upward.starts[low];
                if (arcs > 64) {
                    job.check();
                }
                if (arcs > 1) {
                    lister.listFrom(low);
                }
            }
        });
    }

    private static final class Lister {
        private final int[] starts;
        private final int[] offsets;
        private final int[] targets;
        private final Visitor visitor;
        private final RowStarts middleRows;

        /** A bit for each upper neighbour of the lowest node. Unlike {@link #arcTo}, it stays in cache. */
        private final long[] marks;

        private final int[] arcTo;
        private final int[] lowToHigh;
        private final int[] middleToHigh;

        Lister(Upward upward, Visitor visitor) {
            starts = upward.starts;
            offsets = upward.offsets;
            targets = upward.targets;
            this.visitor = visitor;
            middleRows = new RowStarts(starts, targets, targets);
            marks = new long[offsets.length / Long.SIZE + 1];
            arcTo = new int[offsets.length];
            lowToHigh = new int[upward.widest()];
            middleToHigh = new int[upward.widest()];
        }

        void listFrom(int low) {
            int first = starts[low];
            int end = offsets[low + 1];
            new Lookahead(first, end, middleRows).reach(end);
            for (int arc = first; arc < end; arc++) {
                marks[targets[arc] >>> 6] |= 1L << targets[arc];
            }
            boolean found = false;
            for (int arc = first; arc < end; arc++) {
                int count = visitor.wants(arc) ? arcsToMarked(targets[arc]) : 0;
                if (count == 0) {
                    continue;
                }
                for (int other = first; !found && other < end; other++) {
                    arcTo[targets[other]] = other;
                }
                found = true;
                for (int i = 0; i < count; i++) {
                    lowToHigh[i] = arcTo[targets[middleToHigh[i]]];
                }
                visitor.triangles(low, arc, lowToHigh, middleToHigh, count);
            }
            for (int arc = first; arc < end; arc++) {
                marks[targets[arc] >>> 6] = 0;
            }
            if (found) {
                visitor.finish(low);
            }
        }

        /** Without a branch, which a dense graph would make unpredictable. */
        private int arcsToMarked(int middle) {
            int count = 0;
            for (int arc = starts[middle], end = offsets[middle + 1]; arc < end; arc++) {
                middleToHigh[count] = arc;
                count += (int) (marks[targets[arc] >>> 6] >>> targets[arc]) & 1;
            }
            return count;
        }
    }
}
