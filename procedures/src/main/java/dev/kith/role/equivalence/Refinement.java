package dev.kith.role.equivalence;

import dev.kith.graph.Groups;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Colour refinement: each round splits the cells of a partition by their members' ties to the cells of the round before.
 *
 * <p>A round looks only at ties to fresh cells, those that the round before made. Ties to the part that kept its number
 * follow from these by subtraction (Hopcroft 1971) or, for sets, from a count of what is left (Paige, Tarjan 1987). So
 * all rounds together see O(m log n) ties. Cells are numbered by hashes of structure, never by node order.
 */
final class Refinement {
    /** What two nodes of a cell must agree in, for each cell and kind of tie. */
    enum Agreement {
        TOTAL_WEIGHT,
        PRESENCE
    }

    /** With more than this share of all ties to fresh cells, scanning every node beats collecting those ties. */
    private static final int SCAN_SHARE = 32;

    private static final int PARALLEL_TIES = 1 << 14;
    private static final long[] NO_TIES = {};

    private final Ties ties;
    private final Partition partition;
    private final @Nullable Bundles bundles;
    private final Job job;
    private final PerWorker<LongArrayList> scratch;
    private int firstFresh;
    private long trace;
    private long work;
    private long checkedAt;

    Refinement(Ties ties, Partition partition, Agreement agreement, Job job) {
        this.ties = ties;
        this.partition = partition;
        this.bundles = agreement == Agreement.PRESENCE ? new Bundles(ties) : null;
        this.job = job;
        this.scratch = new PerWorker<>(job, LongArrayList::new);
    }

    /** With the partition. */
    static long bytes(Size size, Agreement agreement) {
        long perNode = Partition.BYTES_PER_NODE + Alike.BYTES_PER_ITEM + 56;
        return perNode * size.nodes() + size.undirectedArcs() * (agreement == Agreement.PRESENCE ? 25 : 17);
    }

    /** Roughly the ties seen so far. */
    long work() {
        return work;
    }

    /** Runs until no cell splits, or for {@code maxRounds}. Gives the number of rounds that split one. */
    int refine(int maxRounds) {
        int rounds = 0;
        while (rounds < maxRounds && round()) {
            rounds++;
        }
        return rounds;
    }

    /**
     * Gives a node of a stable partition its own cell, and refines. Gives a hash of what happened, which is the same
     * for symmetric nodes. Only for {@link Agreement#TOTAL_WEIGHT}, which keeps no state that would need undoing.
     */
    long isolate(int node) {
        firstFresh = partition.count();
        trace = 0;
        partition.isolate(node);
        refine(Integer.MAX_VALUE);
        return trace;
    }

    private boolean round() {
        int cellCount = partition.count();
        long freshTies = 0;
        for (int cell = firstFresh; cell < cellCount; cell++) {
            for (int i = 0; i < partition.size(cell); i++) {
                freshTies += ties.degree(partition.member(cell, i));
            }
        }
        // Before the first round all cells are fresh, so that one is always a scan.
        if (freshTies > ties.count() / SCAN_SHARE) {
            scan();
        } else {
            collect();
        }
        work += 16 + freshTies;
        if (work - checkedAt > PARALLEL_TIES) {
            checkedAt = work;
            job.check();
        }
        firstFresh = cellCount;
        return partition.count() > cellCount;
    }

    private void scan() {
        int[] nodes = IntStream.range(0, ties.nodeCount())
                .filter(node -> !partition.isAlone(node))
                .toArray();
        work += nodes.length;
        split(nodes, ties.count(), (item, fresh) -> {
            for (int tie = ties.from(nodes[item]); tie < ties.to(nodes[item]); tie++) {
                addIfFresh(tie, fresh);
            }
        });
    }

    private void collect() {
        LongArrayList found = new LongArrayList();
        for (int cell = firstFresh; cell < partition.count(); cell++) {
            for (int i = 0; i < partition.size(cell); i++) {
                int node = partition.member(cell, i);
                for (int tie = ties.from(node); tie < ties.to(node); tie++) {
                    if (!partition.isAlone(ties.neighbour(tie))) {
                        found.add((long) ties.neighbour(tie) << 32 | ties.opposite(node, tie));
                    }
                }
            }
        }
        Arrays.sort(found.elements(), 0, found.size());
        IntArrayList nodes = new IntArrayList();
        IntArrayList starts = new IntArrayList();
        for (int i = 0; i < found.size(); i++) {
            if (i == 0 || found.getLong(i) >> 32 != found.getLong(i - 1) >> 32) {
                nodes.add((int) (found.getLong(i) >> 32));
                starts.add(i);
            }
        }
        starts.add(found.size());
        split(nodes.toIntArray(), found.size(), (item, fresh) -> {
            for (int i = starts.getInt(item); i < starts.getInt(item + 1); i++) {
                addIfFresh((int) found.getLong(i), fresh);
            }
        });
    }

    /** Lists one node's ties to fresh cells. */
    private interface FreshTies {
        void list(int item, LongArrayList fresh);
    }

    private void addIfFresh(int tie, LongArrayList fresh) {
        int cell = partition.cellOf(ties.neighbour(tie));
        if (cell >= firstFresh) {
            fresh.add((long) cell << 32 | tie);
        }
    }

    private void split(int[] nodes, int tieCount, FreshTies freshTies) {
        long[][] signatures = new long[nodes.length][];
        long[] hashes = new long[nodes.length];
        Job.RangeTask sign = (worker, from, to) -> {
            LongArrayList fresh = scratch.get(worker);
            for (int item = from; item < to; item++) {
                fresh.clear();
                freshTies.list(item, fresh);
                signatures[item] = signature(nodes[item], fresh);
                long hash = partition.cellOf(nodes[item]);
                for (long part : signatures[item]) {
                    hash = HashCommon.mix(hash + 1) + part;
                }
                hashes[item] = HashCommon.murmurHash3(hash);
            }
        };
        if (tieCount < PARALLEL_TIES) {
            sign.run(0, 0, nodes.length);
        } else {
            job.forEach(nodes.length, 8L * (1 + tieCount / ties.nodeCount()), sign);
        }
        Groups alike = Alike.group(
                hashes,
                (a, b) -> partition.cellOf(nodes[a]) == partition.cellOf(nodes[b])
                        && Arrays.equals(signatures[a], signatures[b]),
                job);
        partition.splitEach(alike, item -> nodes[item]);
        for (long hash : hashes) {
            trace += hash;
        }
    }

    /** For each fresh cell and kind of tie, in order: the two, then what nodes must agree in. */
    private long[] signature(int node, LongArrayList fresh) {
        long[] sorted = fresh.elements();
        int count = fresh.size();
        // Ties are in the order of their kinds, so this sorts by cell and kind.
        Arrays.sort(sorted, 0, count);
        int runs = 0;
        for (int i = 0; i < count; i++) {
            runs += i == 0 || key(sorted[i]) != key(sorted[i - 1]) ? 1 : 0;
        }
        long[] signature = runs == 0 ? NO_TIES : new long[2 * runs];
        for (int run = 0, start = 0, end = 0; run < runs; run++, start = end) {
            long weight = 0;
            while (end < count && key(sorted[end]) == key(sorted[start])) {
                weight += ties.weight((int) sorted[end++]);
            }
            signature[2 * run] = key(sorted[start]);
            signature[2 * run + 1] = bundles == null ? weight : bundles.detach(node, sorted, start, end) ? 1 : 0;
        }
        return signature;
    }

    private long key(long cellAndTie) {
        return cellAndTie >> 32 << 32 | ties.kind((int) cellAndTie);
    }

    /** A bundle is the ties of one node and kind to one cell. Each node numbers its own within its range of ties. */
    private static final class Bundles {
        private final int[] bundleOf;
        private final int[] sizes;
        private final int[] lastUsed;

        Bundles(Ties ties) {
            bundleOf = new int[ties.count()];
            sizes = new int[ties.count()];
            lastUsed = new int[ties.nodeCount()];
            for (int node = 0; node < lastUsed.length; node++) {
                lastUsed[node] = ties.from(node) - 1;
                for (int tie = ties.from(node); tie < ties.to(node); tie++) {
                    if (tie == ties.from(node) || ties.kind(tie) != ties.kind(tie - 1)) {
                        lastUsed[node]++;
                    }
                    bundleOf[tie] = lastUsed[node];
                    sizes[lastUsed[node]]++;
                }
            }
        }

        /** Makes a bundle of some ties of another. Tells whether they were its last. */
        boolean detach(int node, long[] cellsAndTies, int from, int to) {
            int old = bundleOf[(int) cellsAndTies[from]];
            if (sizes[old] == to - from) {
                return true;
            }
            int bundle = ++lastUsed[node];
            sizes[old] -= to - from;
            sizes[bundle] = to - from;
            for (int i = from; i < to; i++) {
                bundleOf[(int) cellsAndTies[i]] = bundle;
            }
            return false;
        }
    }
}
