package dev.kith.analysis.alignment;

import dev.kith.linalg.Ranking;
import dev.kith.runtime.Job;
import dev.kith.runtime.Sorts;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;

/** Pairs in which no node stands twice. It only grows. */
final class Matching {
    private static final int NONE = -1;
    private static final float HEAVY = 0.25f;
    private static final int RANK_BITS = 4;

    /** The widest ranking that {@link #addGreedily} takes. */
    private static final int MAX_WIDTH = 1 << RANK_BITS;

    private final int[] targets;
    private final int targetCount;
    private final BitSet taken;

    Matching(int sourceCount, int targetCount) {
        this.targetCount = targetCount;
        targets = new int[sourceCount];
        Arrays.fill(targets, NONE);
        taken = new BitSet(targetCount);
    }

    boolean hasSource(int source) {
        return targets[source] != NONE;
    }

    boolean hasTarget(int target) {
        return taken.get(target);
    }

    int targetOf(int source) {
        return targets[source];
    }

    /** Does nothing if either node is matched already. */
    boolean add(int source, int target) {
        if (hasSource(source) || hasTarget(target)) {
            return false;
        }
        targets[source] = target;
        taken.set(target);
        return true;
    }

    /** Goes through the pairs from the highest value down, none of which may be negative. Tells whether it added any. */
    boolean addGreedily(Ranking candidates, Job job) {
        // The heavy pairs settle most nodes, and the many light ones of those nodes then need no sorting.
        boolean addedHeavy = addGreedily(candidates, HEAVY, job);
        return addGreedily(candidates, 0, job) || addedHeavy;
    }

    private boolean addGreedily(Ranking candidates, float least, Job job) {
        LongArrayList entries = new LongArrayList();
        for (int source = 0; source < targets.length; source++) {
            job.checkEvery(source);
            for (int rank = 0; !hasSource(source) && rank < candidates.size(source); rank++) {
                if (candidates.value(source, rank) < least || hasTarget(candidates.id(source, rank))) {
                    continue;
                }
                // The value's last bits give way to the rank, and the first bit of the key stays clear.
                long falling =
                        ((long) Integer.MAX_VALUE - Float.floatToIntBits(candidates.value(source, rank))) >> RANK_BITS;
                entries.add((falling << RANK_BITS | rank) << Integer.SIZE | source);
            }
        }
        long[] sorted = Sorts.ascending(entries.toLongArray(), job);
        boolean added = false;
        for (int i = 0; i < sorted.length; i++) {
            job.checkEvery(i);
            int source = (int) sorted[i];
            added |= add(source, candidates.id(source, (int) (sorted[i] >> Integer.SIZE) % MAX_WIDTH));
        }
        return added;
    }

    /** Pairs off the nodes that are left, in their order, until one graph has none. */
    void addTheRest() {
        int target = taken.nextClearBit(0);
        for (int source = 0; source < targets.length && target < targetCount; source++) {
            if (add(source, target)) {
                target = taken.nextClearBit(target);
            }
        }
    }

    /** With weight 1 for each pair. */
    Ranking asWeights() {
        Ranking weights = new Ranking(targets.length, 1);
        for (int source = 0; source < targets.length; source++) {
            if (hasSource(source)) {
                weights.offer(source, targets[source], 1);
            }
        }
        return weights;
    }
}
