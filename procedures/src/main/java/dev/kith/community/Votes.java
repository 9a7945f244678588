package dev.kith.community;

import dev.kith.graph.Tally;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import dev.kith.runtime.Seeds;
import it.unimi.dsi.fastutil.HashCommon;

/**
 * The rule of {@link LabelPropagation}.
 *
 * <p>A label's score is its votes less a handicap: the votes that chance would give to its volume beyond
 * {@link #FREE_SHARE} of the graph's. That is the penalty of Barber and Clark (2009), but on large labels only.
 */
final class Votes implements Sweeps.Rule {
    private static final double FREE_SHARE = 0.1;

    /** With few batches, the rows of one lie close in memory; 128 take longer and find the same. */
    private static final int BATCHES = 16;

    /** Drawing lots lets labels grow across ties; ending it lets the sweeps end. */
    private static final int SWEEPS_WITH_LOTS = 5;

    /** A gain below this share of a node's degree may be a rounding error. */
    private static final double NEGLIGIBLE = 1e-9;

    private final Level level;
    private final int[] labels;
    private final int seedCount;
    private final double freeVolume;
    private final double resolution;
    private final double[] volumes;
    private final Sweeps sweeps;
    private double largestDegree;

    /** Whether any label has come near a handicap. Until then no volume need be looked up. */
    private boolean crowded;

    private boolean allAreDue;
    private boolean tracking;
    private boolean drawsLots;
    private long seedOfLots;

    /** Changes {@code labels} in place. Those below {@code seedCount} are seeds. */
    Votes(Level level, int[] labels, int seedCount, double volume, double gamma, Job job) {
        this.level = level;
        this.labels = labels;
        this.seedCount = seedCount;
        freeVolume = gamma == 0 ? Double.POSITIVE_INFINITY : FREE_SHARE * volume;
        resolution = gamma / volume;
        volumes = new double[labels.length];
        sweeps = new Sweeps(level, labels, this, BATCHES, new PerWorker<>(job, () -> new Tally(labels.length)), job);
        for (double degree : level.degrees()) {
            largestDegree = degree > largestDegree ? degree : largestDegree;
        }
        for (int node = 0; node < labels.length; node++) {
            grow(labels[node], level.degrees()[node]);
            // Or a lone seed would lose its label before passing it on.
            if (labels[node] < seedCount) {
                sweeps.skipOnce(node);
            }
        }
        allAreDue = seedCount == 0;
    }

    /** Returns whether every node is now known to hold one of its best labels. */
    boolean sweep(int sweep, long seed) {
        drawsLots = sweep < SWEEPS_WITH_LOTS;
        seedOfLots = ~seed;
        int changes = sweeps.run(seed, tracking);
        // A handicap changes with moves anywhere, so only a sweep over all nodes can tell that none gains.
        boolean settled = changes == 0 && (allAreDue || (tracking && !crowded));
        allAreDue = !tracking || changes == 0;
        if (changes == 0) {
            sweeps.wakeAll();
        }
        tracking = changes < labels.length / 2;
        return settled;
    }

    @Override
    public int choose(int node, Tally tally) {
        int own = labels[node];
        double degree = level.degrees()[node];
        long lots = Seeds.mix(seedOfLots, node);
        int best = own;
        double bestScore = tally.weightOf(own) - handicap(degree, own, own);
        long bestLot = lot(lots, own);
        if (!drawsLots || own < seedCount) {
            bestScore += NEGLIGIBLE * degree;
            bestLot = Long.MAX_VALUE;
        }
        for (int i = 0; i < tally.count(); i++) {
            int label = tally.group(i);
            double score = tally.weightOf(label) - handicap(degree, own, label);
            if (score >= bestScore) {
                long lot = lot(lots, label);
                if (score > bestScore || lot > bestLot) {
                    best = label;
                    bestScore = score;
                    bestLot = lot;
                }
            }
        }
        return best;
    }

    /** Earlier changes of the batch may have made the chosen label too large. */
    @Override
    public boolean accept(int node, double degree, int from, int to, float lead) {
        if (lead < handicap(degree, from, to) - handicap(degree, from, from)) {
            return false;
        }
        volumes[from] -= degree;
        grow(to, degree);
        return true;
    }

    /** A seed's label beats any other. */
    private long lot(long lots, int label) {
        return (HashCommon.mix(lots ^ label) >>> 2) | (label < seedCount ? 1L << 62 : 0);
    }

    /** What a node adds to half the square of the label's excess volume: a potential, which rules out cycles. */
    private double handicap(double degree, int own, int label) {
        if (!crowded) {
            return 0;
        }
        double excess = volumes[label] - freeVolume - (label == own ? degree : 0);
        double without = Math.max(0, excess);
        double with = Math.max(0, excess + degree);
        return resolution * (with - without) * (with + without) / 2;
    }

    private void grow(int label, double degree) {
        volumes[label] += degree;
        crowded |= volumes[label] + largestDegree > freeVolume;
    }
}
