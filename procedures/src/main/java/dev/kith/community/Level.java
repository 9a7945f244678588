package dev.kith.community;

import dev.kith.graph.Graph;
import dev.kith.graph.Groups;
import dev.kith.graph.Tally;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An undirected graph in a hierarchy of ever coarser ones. Unlike a {@link Graph}, its rows are unsorted, and lie in
 * blocks that threads allocate and fill on their own.
 *
 * @param shift a block holds the rows of 2 to the power of this many nodes
 * @param offsets for each block in turn, where each of its rows starts and where the last ends
 * @param degrees weighted, with the weight that has vanished inside a node
 */
record Level(int shift, int[] offsets, int[][] targets, float[] @Nullable [] weights, double[] degrees, long arcCount) {
    private static final int ARCS_PER_BLOCK = 1 << 14;

    static Level of(Graph undirected, Job job) {
        return new Level(
                Integer.SIZE - 1,
                undirected.offsets(),
                new int[][] {undirected.targets()},
                new float[][] {undirected.weights()},
                Modularity.degrees(undirected, job),
                undirected.arcCount());
    }

    int nodeCount() {
        return degrees.length;
    }

    /** The cost of a loop that looks up the group of each neighbour. */
    long workPerNode() {
        return 16 * (1 + arcCount / Math.max(1, nodeCount()));
    }

    private int start(int node) {
        return offsets[node + (node >>> shift)];
    }

    private int end(int node) {
        return offsets[node + (node >>> shift) + 1];
    }

    private int[] targetsOf(int node) {
        return targets[node >>> shift];
    }

    /**
     * Reads from the rows of some nodes, and gives a meaningless number. Here their cache misses overlap, which in the
     * real work they cannot: each row ends in branches that wait for it.
     */
    int prefetch(int[] nodes, int from, int to) {
        int sum = 0;
        for (int i = from; i < to; i++) {
            int node = nodes[i];
            if (start(node) < end(node)) {
                sum += targetsOf(node)[start(node)] + targetsOf(node)[end(node) - 1] + (int) degrees[node];
            }
        }
        return sum;
    }

    /** Adds the weight from a node to the group of each neighbour other than itself. */
    void tallyNeighbours(int node, int[] groupOf, Tally tally) {
        tally.addArcs(targetsOf(node), weights[node >>> shift], start(node), end(node), node, groupOf);
    }

    /** The weight from a node to the others in the groups from {@code from} up to but excluding {@code to}. */
    double weightInto(int node, int[] groupOf, int from, int to) {
        int[] row = targetsOf(node);
        float[] rowWeights = weights[node >>> shift];
        double sum = 0;
        for (int arc = start(node), end = end(node); arc < end; arc++) {
            if (row[arc] != node) {
                // No branch on the group, which would wait for a cache miss and then be mispredicted.
                int inside = ((from - 1 - groupOf[row[arc]]) & (groupOf[row[arc]] - to)) >>> 31;
                sum += (float) inside * (rowWeights == null ? 1 : rowWeights[arc]);
            }
        }
        return sum;
    }

    /**
     * Flags a node that is about to move, and the neighbours that may want to follow. Threads only ever set flags, so
     * the outcome is the same in any order.
     */
    void wake(int node, int newGroup, int[] groupOf, boolean[] due) {
        int[] row = targetsOf(node);
        due[node] = true;
        for (int arc = start(node), end = end(node); arc < end; arc++) {
            if (!due[row[arc]] && groupOf[row[arc]] != newGroup) {
                due[row[arc]] = true;
            }
        }
    }

    /** Runs {@code task} on each group that has members. Large groups go to different threads, however many are small. */
    void forEachGroup(Groups groups, int[] groupOf, Job job, Job.PartTask task) {
        job.forEach(nodeCount(), workPerNode(), (worker, from, to) -> {
            for (int place = from; place < to; ) {
                int group = groupOf[groups.members()[place]];
                if (place == groups.offsets()[group]) {
                    task.run(worker, group);
                }
                place = groups.offsets()[group + 1];
            }
        });
    }

    /** The next level, with a node for each group. */
    Level contract(int[] groupOf, int count, PerWorker<Tally> tallies, Job job) {
        Groups groups = Groups.of(groupOf, count);
        long perBlock = Math.max(1, (long) ARCS_PER_BLOCK * count / (arcCount + nodeCount()));
        int bits = Long.SIZE - 1 - Long.numberOfLeadingZeros(perBlock);
        int blocks = ((count - 1) >>> bits) + 1;
        Level next =
                new Level(bits, new int[count + blocks], new int[blocks][], new float[blocks][], new double[count], 0);
        double arcs = job.sum(blocks, 16L * ARCS_PER_BLOCK, (worker, from, to) -> {
            long filled = 0;
            for (int block = from; block < to; block++) {
                filled += next.fill(block, this, groups, groupOf, tallies.get(worker));
            }
            return (double) filled;
        });
        return new Level(bits, next.offsets, next.targets, next.weights, next.degrees, (long) arcs);
    }

    /** Makes a block from the groups of a finer level, and gives the number of its arcs. */
    private int fill(int block, Level finer, Groups groups, int[] groupOf, Tally tally) {
        int first = block << shift;
        int last = Math.min(nodeCount() - first, 1 << shift) + first;
        int[] members = groups.members();
        int room = 0;
        for (int group = first; group < last; group++) {
            int arcs = 0;
            for (int i = groups.offsets()[group]; i < groups.offsets()[group + 1]; i++) {
                arcs += finer.end(members[i]) - finer.start(members[i]);
                degrees[group] += finer.degrees[members[i]];
            }
            room += Math.min(nodeCount(), arcs);
        }
        int[] rows = new int[room];
        float[] rowWeights = new float[room];
        // Its result is stored only to keep the reads from being dropped.
        offsets[last + block] = finer.prefetch(members, groups.offsets()[first], groups.offsets()[last]);
        int end = 0;
        for (int group = first; group < last; group++) {
            for (int i = groups.offsets()[group]; i < groups.offsets()[group + 1]; i++) {
                finer.tallyNeighbours(members[i], groupOf, tally);
            }
            for (int i = 0; i < tally.count(); i++) {
                if (tally.group(i) != group) {
                    rows[end] = tally.group(i);
                    rowWeights[end++] = tally.weightOf(tally.group(i));
                }
            }
            offsets[group + block + 1] = end;
            tally.clear();
        }
        targets[block] = rows;
        weights[block] = rowWeights;
        return end;
    }

    /** Splits each group into its connected pieces, each named after its lowest node. */
    int[] connectedPieces(int[] groupOf, Job job) {
        Groups groups = Groups.of(groupOf, nodeCount());
        int[] piece = new int[nodeCount()];
        Arrays.fill(piece, -1);
        int[] queue = new int[nodeCount()];
        forEachGroup(groups, groupOf, job, (worker, group) -> {
            // Each group has its own stretch of the queue. Once that is full, no arc can lead to a new node.
            int tail = groups.offsets()[group];
            int end = groups.offsets()[group + 1];
            for (int i = tail; tail < end; i++) {
                int root = groups.members()[i];
                if (piece[root] < 0) {
                    tail = reach(root, groupOf, piece, queue, tail, end, job);
                }
            }
        });
        return piece;
    }

    /** A breadth-first search within the root's group that fills the queue from {@code start}. Returns how far. */
    private int reach(int root, int[] groupOf, int[] piece, int[] queue, int start, int end, Job job) {
        int group = groupOf[root];
        int tail = start;
        piece[root] = root;
        queue[tail++] = root;
        for (int head = start; head < tail && tail < end; head++) {
            job.checkEvery(head);
            int[] row = targetsOf(queue[head]);
            for (int arc = start(queue[head]), last = end(queue[head]); arc < last; arc++) {
                if (groupOf[row[arc]] == group && piece[row[arc]] < 0) {
                    piece[row[arc]] = root;
                    queue[tail++] = row[arc];
                }
            }
        }
        return tail;
    }
}
