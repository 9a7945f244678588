package dev.kith.role;

import dev.kith.graph.Graph;
import dev.kith.method.Assignment;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.List;

/**
 * A stochastic block model, in which each node is in one block. Self-loops do not count.
 *
 * @param blockOf {@link Assignment#NONE} for a node without neighbours
 * @param density for each ordered pair of blocks, the chance of an arc; never 0 or 1
 * @param score the integrated classification likelihood (Daudin, Picard, Robin 2008), which compares block counts
 */
record Blocks(int[] blockOf, int[] sizes, double[][] density, double score) {
    private static final int MAX_SWEEPS = 8;
    private static final double TOLERANCE = 1e-3;

    /** Nodes that all moved at once could swap blocks with their neighbours for ever, so a sweep has stages. */
    private static final int STAGES = 32;

    /** What is added to the linked and to the unlinked pairs of two blocks. */
    private static final double PRIOR_PAIRS = 1e-3;

    /** Improves a partition by classification EM. Time O(m + n·count²) a sweep. */
    static Blocks fit(Graph graph, Graph reversed, int[] start, int count, Job job) {
        Blocks best = of(graph, start, count, job);
        for (int sweep = 0; sweep < MAX_SWEEPS && count > 1; sweep++) {
            Blocks next = of(graph, best.moved(graph, reversed, job), count, job);
            if (next.score - best.score <= TOLERANCE * Math.abs(best.score)) {
                return next.score > best.score ? next : best;
            }
            best = next;
        }
        return best;
    }

    private static Blocks of(Graph graph, int[] blockOf, int count, Job job) {
        int[] sizes = new int[count];
        int[][] arcs = new int[count][count];
        graph.forEachNode(job, 4, (worker, from, to) -> {
            int[] ownSizes = new int[count];
            int[][] ownArcs = new int[count][count];
            for (int node = from; node < to; node++) {
                if (blockOf[node] != Assignment.NONE) {
                    ownSizes[blockOf[node]]++;
                    countNeighbours(graph, node, blockOf, ownArcs[blockOf[node]]);
                }
            }
            synchronized (arcs) {
                for (int g = 0; g < count; g++) {
                    sizes[g] += ownSizes[g];
                    for (int h = 0; h < count; h++) {
                        arcs[g][h] += ownArcs[g][h];
                    }
                }
            }
        });
        double[][] density = new double[count][count];
        double nodes = Arrays.stream(sizes).sum();
        double views = graph.isDirected() ? 1 : 2;
        double score = 0;
        for (int g = 0; g < count; g++) {
            score += sizes[g] * Math.log(Math.max(1, sizes[g]) / nodes);
            for (int h = 0; h < count; h++) {
                double pairs = sizes[g] * (sizes[h] - (g == h ? 1.0 : 0));
                double p = (arcs[g][h] + PRIOR_PAIRS) / (pairs + 2 * PRIOR_PAIRS);
                density[g][h] = p;
                score += (arcs[g][h] * Math.log(p) + (pairs - arcs[g][h]) * Math.log1p(-p)) / views;
            }
        }
        double densities = graph.isDirected() ? count * count : count * (count + 1) / 2.0;
        double penalty = densities * Math.log(nodes * (nodes - 1) / views) + (count - 1) * Math.log(nodes);
        return new Blocks(blockOf, sizes, density, score - penalty / 2);
    }

    /** Each node goes to the block that makes its arcs, and the lack of others, most likely. */
    private int[] moved(Graph graph, Graph reversed, Job job) {
        List<Graph> sides = graph.isDirected() ? List.of(graph, reversed) : List.of(graph);
        int count = sizes.length;
        double[] unlinked = new double[count];
        double[][][] logOdds = new double[sides.size()][count][count];
        for (int g = 0; g < count; g++) {
            unlinked[g] = Math.log(sizes[g]);
            for (int side = 0; side < sides.size(); side++) {
                for (int h = 0; h < count; h++) {
                    double p = side == 0 ? density[g][h] : density[h][g];
                    logOdds[side][h][g] = Math.log(p) - Math.log1p(-p);
                    unlinked[g] += (sizes[h] - (g == h ? 1 : 0)) * Math.log1p(-p);
                }
            }
        }
        int[] moved = blockOf.clone();
        int[] next = blockOf.clone();
        long workPerNode = 16L * sides.size() * (count + graph.arcCount() / moved.length);
        int stageSize = moved.length / STAGES + 1;
        for (long start = 0; start < moved.length; start += stageSize) {
            int first = (int) start;
            int size = Math.min(stageSize, moved.length - first);
            job.forEach(size, workPerNode, (worker, from, to) -> {
                int[] neighbours = new int[count];
                double[] likelihood = new double[count];
                for (int node = first + from; node < first + to; node++) {
                    if (moved[node] == Assignment.NONE) {
                        continue;
                    }
                    System.arraycopy(unlinked, 0, likelihood, 0, count);
                    for (int side = 0; side < sides.size(); side++) {
                        countNeighbours(sides.get(side), node, moved, neighbours);
                        addArcs(neighbours, logOdds[side], likelihood);
                    }
                    for (int g = 0; g < count; g++) {
                        next[node] = likelihood[g] > likelihood[next[node]] ? g : next[node];
                    }
                }
            });
            System.arraycopy(next, first, moved, first, size);
        }
        return moved;
    }

    /** Also clears {@code neighbours}. */
    private static void addArcs(int[] neighbours, double[][] logOdds, double[] likelihood) {
        for (int h = 0; h < neighbours.length; h++) {
            for (int g = 0; neighbours[h] > 0 && g < likelihood.length; g++) {
                likelihood[g] += neighbours[h] * logOdds[h][g];
            }
            neighbours[h] = 0;
        }
    }

    private static void countNeighbours(Graph graph, int node, int[] blockOf, int[] counts) {
        int[] targets = graph.targets();
        for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
            if (targets[arc] != node) {
                counts[blockOf[targets[arc]]]++;
            }
        }
    }
}
