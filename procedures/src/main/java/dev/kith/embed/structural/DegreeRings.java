package dev.kith.embed.structural;

import dev.kith.graph.Graph;
import dev.kith.method.Size;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;

/**
 * The degrees found at each distance from each node, and struc2vec's distance between two such rings.
 *
 * <p>Ring 0 is the node's own degree. Ring k holds the degree at the end of each walk of k steps that never turns
 * straight back, rounded to a power of √2. Where no short cycle is near, those ends are the nodes k hops away; unlike
 * these, they follow from the neighbours' rings, in time O(m·log n) whatever the hubs.
 *
 * <p>Nodes whose rings are all equal form a class. Classes are numbered by degree and then by the degrees around them,
 * so the numbers of the nodes play no part.
 */
final class DegreeRings {
    /** Longer walks can be too many to count in 63 bits. */
    static final int MAX_DEPTH = 3;

    private static final int MAX_BINS = 64;
    private static final double[][] BIN_COSTS = binCosts();

    private final Graph graph;
    private final int depth;
    private final int bins;

    /** For each node, the count in each bin of ring 1, then of ring 2, and so on. */
    private final long[][] counts;

    private final int[] classOf;
    private final int[] examples;

    /** The graph must be simple. */
    DegreeRings(Graph graph, int depth, Job job) {
        this.graph = graph;
        this.depth = depth;
        int nodes = graph.nodeCount();
        byte[] binOf = new byte[nodes];
        int highest = 0;
        for (int node = 0; node < nodes; node++) {
            binOf[node] = (byte) bin(graph.degree(node));
            highest = Math.max(highest, binOf[node]);
        }
        bins = highest + 1;
        counts = new long[nodes][];
        for (int ring = 0; ring <= depth; ring++) {
            int current = ring;
            graph.forEachNode(job, bins, (worker, from, to) -> {
                for (int node = from; node < to; node++) {
                    count(node, current, binOf);
                }
            });
        }
        classOf = new int[nodes];
        examples = classify(job);
    }

    static long bytes(Size size, int depth) {
        return Bytes.matrix(size.nodes(), 2L * depth * (bin(size.nodes()) + 1)) + (16 + 8L * depth) * size.nodes();
    }

    int depth() {
        return depth;
    }

    int classCount() {
        return examples.length;
    }

    int[] classOfEachNode() {
        return classOf;
    }

    /** What it costs to match two degrees. The halves allow for degree 0. */
    static double cost(double a, double b) {
        return (Math.max(a, b) + 0.5) / (Math.min(a, b) + 0.5) - 1;
    }

    /** Measures distances. Each thread needs its own. */
    final class Warper {
        private final int[] otherBins = new int[bins];
        private final double[] otherCounts = new double[bins];
        private final double[] totals = new double[bins];

        /**
         * The dynamic time warping distance between a ring of two classes, each match weighted by the larger count.
         * It is infinite if either ring is empty.
         */
        double distance(int classA, int classB, int ring) {
            if (ring == 0) {
                return cost(graph.degree(examples[classA]), graph.degree(examples[classB]));
            }
            long[] a = counts[examples[classA]];
            long[] b = counts[examples[classB]];
            int first = (ring - 1) * bins;
            int width = 0;
            for (int bin = 0; bin < bins; bin++) {
                if (b[first + bin] > 0) {
                    otherBins[width] = bin;
                    otherCounts[width] = (double) b[first + bin];
                    totals[width++] = Double.POSITIVE_INFINITY;
                }
            }
            double corner = 0;
            for (int bin = 0; bin < bins; bin++) {
                if (a[first + bin] > 0) {
                    advance(BIN_COSTS[bin], (double) a[first + bin], corner, width);
                    corner = Double.POSITIVE_INFINITY;
                }
            }
            return width == 0 ? Double.POSITIVE_INFINITY : totals[width - 1];
        }

        /** Replaces a row of the warping table by the next. Plain comparisons, as Math.min also looks for NaN. */
        private void advance(double[] costs, double count, double corner, int width) {
            double diagonal = corner;
            double left = Double.POSITIVE_INFINITY;
            for (int j = 0; j < width; j++) {
                double above = totals[j];
                double best = above < diagonal ? above : diagonal;
                double larger = count > otherCounts[j] ? count : otherCounts[j];
                left = costs[otherBins[j]] * larger + (left < best ? left : best);
                totals[j] = left;
                diagonal = above;
            }
        }
    }

    private void count(int node, int ring, byte[] binOf) {
        if (ring == 0) {
            counts[node] = new long[depth * bins];
            return;
        }
        long[] own = counts[node];
        int first = (ring - 1) * bins;
        for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
            int neighbour = graph.targets()[arc];
            if (ring == 1) {
                own[binOf[neighbour]]++;
                continue;
            }
            long[] theirs = counts[neighbour];
            for (int at = first; at < first + bins; at++) {
                own[at] += theirs[at - bins];
            }
        }
        // Takes away the walks whose second step leads back here.
        if (ring == 2) {
            own[first + binOf[node]] -= graph.degree(node);
        }
        for (int at = first; ring > 2 && at < first + bins; at++) {
            own[at] -= (graph.degree(node) - 1L) * own[at - 2 * bins];
        }
    }

    /** Fills in each node's class, and gives a node of each. */
    private int[] classify(Job job) {
        IntComparator byRings = byRings(job);
        int[] order = new int[classOf.length];
        Arrays.setAll(order, node -> node);
        IntArrays.quickSort(order, byRings);
        int classes = 0;
        for (int i = 0; i < order.length; i++) {
            int node = order[i];
            if (classes == 0 || byRings.compare(order[classes - 1], node) != 0) {
                order[classes++] = node;
            }
            classOf[node] = classes - 1;
        }
        return Arrays.copyOf(order, classes);
    }

    /** By degree, then by the sum of the log degrees in each ring. For the job's own thread. */
    private IntComparator byRings(Job job) {
        double[][] sums = new double[depth][counts.length];
        job.forEach(counts.length, (long) depth * bins, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                for (int at = 0; at < depth * bins; at++) {
                    sums[at / bins][node] += (double) counts[node][at] * (at % bins);
                }
            }
        });
        int[] comparisons = {0};
        return (a, b) -> {
            job.checkEvery(++comparisons[0]);
            int order = Integer.compare(graph.degree(a), graph.degree(b));
            for (int ring = 0; order == 0 && ring < depth; ring++) {
                order = Double.compare(sums[ring][a], sums[ring][b]);
            }
            return order != 0 ? order : Arrays.compare(counts[a], counts[b]);
        };
    }

    /** The highest b for which √2 to the power b is at most the degree. */
    private static int bin(long degree) {
        return 63 - Long.numberOfLeadingZeros(Math.max(1, degree * degree));
    }

    /** A bin stands for the lowest degree in it, so degrees up to 4 are exact. */
    private static double[][] binCosts() {
        double[] lowest = new double[MAX_BINS];
        Arrays.setAll(lowest, bin -> Math.ceil(Math.sqrt(Math.scalb(1.0, bin))));
        double[][] costs = new double[MAX_BINS][MAX_BINS];
        for (int a = 0; a < MAX_BINS; a++) {
            for (int b = 0; b < MAX_BINS; b++) {
                costs[a][b] = cost(lowest[a], lowest[b]);
            }
        }
        return costs;
    }
}
