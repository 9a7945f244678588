package dev.kith.role;

import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.Kernels;
import dev.kith.linalg.Lookahead;
import dev.kith.linalg.Vectors;
import dev.kith.method.Assignment;
import dev.kith.method.Memberships;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.Arrays;

/**
 * Memberships π and rates B such that the arcs from i to j are a Poisson count with mean πᵢᵀBπⱼ, fitted by EM. The
 * unlinked pairs enter only through the sum of all π, so a round takes O(m·k + n·k²) for k blocks and samples nothing.
 */
final class MixedBlocks {
    /** EM cannot raise a zero, so a node starts with this much spread over all blocks. */
    private static final float START_SPREAD = 0.1f;

    /** The arcs that a node is credited with in each block beforehand: a Dirichlet prior. */
    private static final double PRIOR_ARCS = 0.01;

    private static final float MIN_RATE = 1e-15f;
    private static final int NEWTON_STEPS = 30;

    /** Partial sums. Fixed, so that the order of additions is. */
    private static final int SLABS = 32;

    private static final int CHUNK = 256;

    private final Graph graph;
    private final Graph reversed;
    private final Job job;
    private final int count;
    private final float[][] rates;
    private final float[][] memberships;

    MixedBlocks(Graph graph, Graph reversed, Blocks start, Job job) {
        this.graph = graph;
        this.reversed = reversed;
        this.job = job;
        count = start.sizes().length;
        rates = new float[count][count];
        for (int g = 0; g < count; g++) {
            for (int h = 0; h < count; h++) {
                rates[g][h] = Math.max(MIN_RATE, (float) start.density()[g][h]);
            }
        }
        memberships = new float[graph.nodeCount()][];
        job.forEach(memberships.length, 8L * count, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                if (start.blockOf()[node] != Assignment.NONE) {
                    memberships[node] = new float[count];
                    for (int g = 0; g < count; g++) {
                        memberships[node][g] = START_SPREAD * start.sizes()[g] / memberships.length;
                    }
                    memberships[node][start.blockOf()[node]] += 1 - START_SPREAD;
                }
            }
        });
    }

    static long bytes(long nodes, long count) {
        return 2 * Bytes.matrix(nodes, count) + SLABS * (24 * count * count + 8 * CHUNK);
    }

    /** Null for a node without neighbours. */
    float[][] memberships() {
        return memberships;
    }

    float[][] rates() {
        return rates;
    }

    /** One round of EM. Gives the mean change of a node's memberships, from 0 to 1. */
    double improve() {
        double[] totals = new double[count];
        for (float[] shares : memberships) {
            for (int g = 0; shares != null && g < count; g++) {
                totals[g] += shares[g];
            }
        }
        float[][] next = new float[memberships.length][];
        Slab[] slabs = new Slab[SLABS];
        job.forEachPart(SLABS, (worker, part) -> {
            slabs[part] = new Slab(totals);
            for (long node = (long) next.length * part / SLABS; node < next.length * (part + 1L) / SLABS; node++) {
                if (node % 1024 == 1023) {
                    job.check();
                }
                if (memberships[(int) node] != null) {
                    next[(int) node] = slabs[part].update((int) node);
                }
            }
        });
        System.arraycopy(next, 0, memberships, 0, next.length);
        for (int g = 0; g < count; g++) {
            for (int h = 0; h < count; h++) {
                double arcs = 0;
                double pairs = 0;
                for (Slab slab : slabs) {
                    arcs += slab.arcs[g][h];
                    pairs += slab.pairs[g][h];
                }
                rates[g][h] = pairs > 0 ? Math.max(MIN_RATE, (float) (rates[g][h] * arcs / pairs)) : MIN_RATE;
            }
        }
        return Arrays.stream(slabs).mapToDouble(slab -> slab.change).sum()
                / Arrays.stream(totals).sum();
    }

    /** The work on a range of nodes, and its part of the sums that give the next rates. */
    private final class Slab {
        /** Times the rate, the arcs that fall to each pair of blocks. */
        final double[][] arcs = new double[count][count];

        final double[][] pairs = new double[count][count];
        double change;

        private final double[] totals;
        private final float[][] ratesIn = Dense.transpose(rates);
        private final double[] credited = new double[count];
        private final double[] expected = new double[count];
        private final float[] towards = new float[count];
        private final float[] partners = new float[count];
        private final int[] ids = new int[CHUNK];
        private final float[] weights = new float[CHUNK];

        Slab(double[] totals) {
            this.totals = totals;
        }

        float[] update(int node) {
            float[] own = memberships[node];
            Arrays.fill(credited, PRIOR_ARCS);
            Arrays.fill(expected, 0);
            credit(node, graph, rates);
            for (int g = 0; g < count; g++) {
                for (int h = 0; h < count; h++) {
                    arcs[g][h] += (double) own[g] * partners[h];
                    pairs[g][h] += own[g] * (totals[h] - own[h]);
                }
            }
            if (graph.isDirected()) {
                credit(node, reversed, ratesIn);
            }
            float[] next = likeliestShares();
            for (int g = 0; g < count; g++) {
                change += Math.abs(next[g] - own[g]) / 2;
            }
            return next;
        }

        /** Shares a node's arcs out among its blocks, and adds the arcs that each block would have it expect. */
        private void credit(int node, Graph side, float[][] sideRates) {
            float[] own = memberships[node];
            Arrays.fill(towards, 0);
            for (int g = 0; g < count; g++) {
                Vectors.addScaled(towards, own[g], sideRates[g]);
            }
            Arrays.fill(partners, 0);
            int end = side.offsets()[node + 1];
            for (int arc = side.offsets()[node]; arc < end; ) {
                int taken = 0;
                for (; arc < end && taken < CHUNK; arc++) {
                    ids[taken] = side.targets()[arc];
                    taken += ids[taken] == node ? 0 : 1;
                }
                new Lookahead(0, taken, Lookahead.rows(memberships, ids)).reach(taken);
                Kernels.BEST.dots(towards, memberships, ids, taken, weights);
                for (int i = 0; i < taken; i++) {
                    weights[i] = 1 / weights[i];
                }
                Kernels.BEST.gather(partners, memberships, ids, weights, 0, taken);
            }
            for (int g = 0; g < count; g++) {
                credited[g] += (double) own[g] * Vectors.dot(sideRates[g], partners);
                for (int h = 0; h < count; h++) {
                    expected[g] += sideRates[g][h] * (totals[h] - own[h]);
                }
            }
        }

        /** They are credited / (expected + μ), for the μ at which they add up to 1. Newton's steps rise to it. */
        private float[] likeliestShares() {
            double mu = Double.NEGATIVE_INFINITY;
            for (int g = 0; g < count; g++) {
                mu = Math.max(mu, credited[g] - expected[g]);
            }
            double sum = 2;
            for (int step = 0; step < NEWTON_STEPS && sum > 1 + 1e-3; step++) {
                sum = 0;
                double slope = 0;
                for (int g = 0; g < count; g++) {
                    double inverse = 1 / (expected[g] + mu);
                    sum += credited[g] * inverse;
                    slope += credited[g] * inverse * inverse;
                }
                // The step for 1 / sum, which is nearly linear in μ.
                mu += sum * (sum - 1) / slope;
            }
            for (int g = 0; g < count; g++) {
                credited[g] /= expected[g] + mu;
            }
            return Memberships.shares(credited);
        }
    }
}
