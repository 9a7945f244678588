package dev.kith.community;

import dev.kith.graph.Tally;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;

/**
 * Lets nodes change groups in parallel and repeatably. A sweep takes them in batches: all of a batch choose at once, and
 * then their moves are made in order. Each run of consecutive nodes deals one to each batch, and anew for each sweep, so
 * that no two neighbours go on swapping groups.
 */
final class Sweeps {
    private static final int ARCS_PER_SLICE = 1024;
    private static final int MOST_SLICES = 256;

    interface Rule {
        /** A node's best group, given its weight to each. It runs in parallel, and writes nothing. */
        int choose(int node, Tally tally);

        /** Books a move, unless earlier ones have spoilt it. {@code lead} is the weight that the node gains. */
        boolean accept(int node, double degree, int from, int to, float lead);
    }

    private final Level level;
    private final int[] groupOf;
    private final Rule rule;
    private final PerWorker<Tally> tallies;
    private final Job job;
    private final int batches;
    private final int runs;

    // The moves that a batch wants, each slice's from its first run on. The serial stage reads nothing else of a node.
    private final int[] moveCounts;
    private final int[] movers;
    private final double[] degrees;
    private final int[] origins;
    private final int[] choices;
    private final float[] leads;

    private boolean[] due;
    private boolean[] dueNext;
    private boolean tracking;
    private int moves;

    /** Changes {@code groupOf} in place. {@code batches} is a power of two. At first every node is due. */
    Sweeps(Level level, int[] groupOf, Rule rule, int batches, PerWorker<Tally> tallies, Job job) {
        this.level = level;
        this.groupOf = groupOf;
        this.rule = rule;
        this.batches = batches;
        this.tallies = tallies;
        this.job = job;
        runs = (groupOf.length - 1) / batches + 1;
        long slices = level.arcCount() / batches / ARCS_PER_SLICE;
        moveCounts = new int[(int) Math.max(1, Math.min(Math.min(MOST_SLICES, runs), slices))];
        movers = new int[runs];
        degrees = new double[runs];
        origins = new int[runs];
        choices = new int[runs];
        leads = new float[runs];
        due = new boolean[groupOf.length];
        dueNext = new boolean[groupOf.length];
        wakeAll();
    }

    void wakeAll() {
        Arrays.fill(due, true);
    }

    void skipOnce(int node) {
        due[node] = false;
    }

    /**
     * Visits the nodes that are due, and gives the number that moved.
     *
     * @param track whether only those near a move are due next. While many move, noting which would only cost time
     */
    int run(long seed, boolean track) {
        tracking = track;
        moves = 0;
        Arrays.fill(dueNext, !track);
        job.alternate(
                batches,
                moveCounts.length,
                (worker, batch, slice) -> choose(slice, deal((int) batch, slice, seed), tallies.get(worker)),
                1,
                (worker, batch, only) -> move());
        boolean[] spent = due;
        due = dueNext;
        dueNext = spent;
        return moves;
    }

    private int firstRun(int slice) {
        return (int) ((long) runs * slice / moveCounts.length);
    }

    /** Lists the slice's due nodes of this batch in {@link #movers}, and gives the end of the list. */
    private int deal(int batch, int slice, long seed) {
        int end = firstRun(slice);
        for (int run = end, last = firstRun(slice + 1); run < last; run++) {
            // An odd factor permutes the batches.
            long draw = HashCommon.murmurHash3(seed + run);
            int node = run * batches + ((batch * ((int) draw | 1) + (int) (draw >>> 32)) & (batches - 1));
            movers[end] = node;
            end += node < due.length && due[node] ? 1 : 0;
        }
        return end;
    }

    private void choose(int slice, int end, Tally tally) {
        int first = firstRun(slice);
        // Its result is stored only to keep the reads from being dropped.
        moveCounts[slice] = level.prefetch(movers, first, end);
        int slot = first;
        for (int i = first; i < end; i++) {
            int node = movers[i];
            level.tallyNeighbours(node, groupOf, tally);
            int best = rule.choose(node, tally);
            if (best != groupOf[node]) {
                movers[slot] = node;
                degrees[slot] = level.degrees()[node];
                origins[slot] = groupOf[node];
                choices[slot] = best;
                leads[slot++] = tally.weightOf(best) - tally.weightOf(groupOf[node]);
                if (tracking) {
                    level.wake(node, best, groupOf, dueNext);
                }
            }
            tally.clear();
        }
        moveCounts[slice] = slot - first;
    }

    private void move() {
        for (int slice = 0; slice < moveCounts.length; slice++) {
            for (int slot = firstRun(slice), end = slot + moveCounts[slice]; slot < end; slot++) {
                if (rule.accept(movers[slot], degrees[slot], origins[slot], choices[slot], leads[slot])) {
                    groupOf[movers[slot]] = choices[slot];
                    moves++;
                }
            }
        }
    }
}
