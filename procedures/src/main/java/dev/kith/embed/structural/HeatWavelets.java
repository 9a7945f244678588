package dev.kith.embed.structural;

import dev.kith.graph.Graph;
import dev.kith.linalg.Poisson;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * The columns ψ_a = exp(−s·L)·e_a of the heat kernel of an undirected graph's normalized Laplacian, at several scales s.
 * With P the step probabilities of a random walk, ψ_a[j] = √(d_a/d_j)·Σ_k Poisson(k; s)·P^k[a, j].
 *
 * <p>The walk's probability spreads from a in simultaneous rounds. A node passes its share on only if what that can
 * still add, per arc of the node, is at least tolerance/(arcs of a + 16). Entries are therefore never too high, and all
 * wavelets together take O(s·(m + n)/tolerance) steps, hubs or not. The sum of each wavelet is known exactly.
 */
final class HeatWavelets {
    /** Gives nodes of few arcs a useful amount of work. */
    private static final int SPARE_ARCS = 16;

    /** Probabilities are integers in this unit, whose sums are exact and so the same in any order. */
    private static final double UNIT = 0x1p-60;

    private static final double NEGLIGIBLE = 1e-8;

    /** The work is refused beyond this many steps, unless it is still near-linear. */
    private static final double MAX_STEPS = 1e11;

    private static final double MAX_STEPS_PER_ARC = 4096;

    private final Graph graph;
    private final double tolerance;
    private final double[] strengths;

    /** For each scale, the weight of each round. */
    private final double[][] poisson;

    /** For each round, the most weight that any scale gives to all later rounds. */
    private final double[] remaining;

    HeatWavelets(Graph graph, List<Double> scales, double tolerance, Job job) {
        this.graph = graph;
        this.tolerance = tolerance;
        strengths = graph.strengths(job);
        // An isolated node keeps its heat to itself, for which any positive strength does.
        Arrays.setAll(strengths, node -> strengths[node] == 0 ? 1 : strengths[node]);
        remaining = tails(Collections.max(scales));
        poisson = scales.stream()
                .map(scale -> Arrays.copyOf(Poisson.exactly(scale), remaining.length))
                .toArray(double[][]::new);
    }

    static long bytes(Size size, int scales) {
        return size.nodes() * (16 + 8L * scales + size.threads() * (32 + 8L * scales));
    }

    /** Bounds the mean cost of a wavelet, and refuses a hopeless one. */
    long stepsPerNode() {
        double arcs = graph.arcCount() + (double) SPARE_ARCS * graph.nodeCount();
        double steps = Math.min(
                Arrays.stream(remaining).sum() * arcs / tolerance,
                (double) graph.nodeCount() * graph.arcCount() * remaining.length);
        double limit = Math.max(MAX_STEPS, MAX_STEPS_PER_ARC * arcs);
        if (steps > limit) {
            throw new KithException(
                    "Spreading heat from every node may take %.1e steps, and the limit is %.1e. Raise tolerance, or"
                            + " lower the largest of scales.",
                    steps, limit);
        }
        return (long) (steps / graph.nodeCount());
    }

    /** For each scale, the sum of each node's whole wavelet: the kernel is symmetric, so that is exp(−s·L)·1. */
    double[][] sums(Job job) {
        double[][] sums = new double[poisson.length][graph.nodeCount()];
        float[] walked = Feature.values(graph, job, node -> 1 / Math.sqrt(strengths[node]));
        for (int round = 0; round < remaining.length; round++) {
            float[] current = walked;
            int k = round;
            walked = Feature.values(graph, job, node -> {
                for (int scale = 0; scale < sums.length; scale++) {
                    sums[scale][node] += poisson[scale][k] * current[node] * Math.sqrt(strengths[node]);
                }
                double sum = 0;
                for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                    sum += (double) graph.weight(arc) * current[graph.targets()[arc]];
                }
                return sum / strengths[node];
            });
        }
        return sums;
    }

    /** The chance that a Poisson variable exceeds 0, 1, 2 and so on, up to the first that is negligible. */
    private static double[] tails(double mean) {
        double[] atLeast = Poisson.atLeast(mean);
        int last = 1;
        while (atLeast[last] > NEGLIGIBLE) {
            last++;
        }
        return Arrays.copyOfRange(atLeast, 1, last + 1);
    }

    /** One thread's wavelet. Nodes get slots as heat reaches them, which keeps the work in a small part of memory. */
    final class Wavelet {
        /** 1 + each node's slot, or 0. */
        private final int[] slots = new int[graph.nodeCount()];

        private final int[] nodes = new int[slots.length];
        private final double[][] heat = new double[poisson.length][slots.length];
        private final long[] arriving = new long[slots.length];
        private final int[] receivers = new int[slots.length];
        private final int[] senders = new int[slots.length];
        private final long[] leaving = new long[slots.length];
        private int size;
        private int receiverCount;

        /** Becomes the wavelet of {@code source}. */
        void spreadFrom(int source, Job job) {
            for (int slot = 0; slot < size; slot++) {
                slots[nodes[slot]] = 0;
            }
            for (double[] values : heat) {
                Arrays.fill(values, 0, size, 0);
            }
            size = 0;
            receive(source, (long) (1 / UNIT));
            double leastPerArc = tolerance / UNIT / (graph.degree(source) + SPARE_ARCS);
            for (int round = 0; receiverCount > 0; round++) {
                if (size > 1 << 16) {
                    job.check();
                }
                int senderCount = settle(round, leastPerArc);
                for (int i = 0; i < senderCount && round + 1 < remaining.length; i++) {
                    send(senders[i], leaving[i]);
                }
            }
            for (int slot = 0; slot < size; slot++) {
                double factor = UNIT * Math.sqrt(strengths[source] / strengths[nodes[slot]]);
                for (double[] values : heat) {
                    values[slot] *= factor;
                }
            }
        }

        /** How many nodes the heat has reached. */
        int size() {
            return size;
        }

        /** The first {@link #size} values are theirs, in no particular order. */
        double[] values(int scale) {
            return heat[scale];
        }

        /** Books what has arrived, and lists and counts the nodes that pass it on. */
        private int settle(int round, double leastPerArc) {
            int senderCount = 0;
            for (int i = 0; i < receiverCount; i++) {
                int slot = receivers[i];
                long share = arriving[slot];
                arriving[slot] = 0;
                for (int scale = 0; scale < heat.length; scale++) {
                    heat[scale][slot] += poisson[scale][round] * (double) share;
                }
                double worth = remaining[round] * (double) share;
                // Most fail the first test, which spares looking up their degree.
                if (worth >= leastPerArc && worth >= leastPerArc * graph.degree(nodes[slot])) {
                    senders[senderCount] = nodes[slot];
                    leaving[senderCount++] = share;
                }
            }
            receiverCount = 0;
            return senderCount;
        }

        private void send(int node, long share) {
            double perWeight = (double) share / strengths[node];
            int[] targets = graph.targets();
            for (int arc = graph.offsets()[node], last = graph.offsets()[node + 1]; arc < last; arc++) {
                long part = (long) (perWeight * graph.weight(arc));
                if (part > 0) {
                    receive(targets[arc], part);
                }
            }
        }

        private void receive(int node, long share) {
            if (slots[node] == 0) {
                nodes[size++] = node;
                slots[node] = size;
            }
            int slot = slots[node] - 1;
            if (arriving[slot] == 0) {
                receivers[receiverCount++] = slot;
            }
            arriving[slot] += share;
        }
    }
}
