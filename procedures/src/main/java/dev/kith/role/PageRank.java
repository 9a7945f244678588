package dev.kith.role;

import dev.kith.graph.Graph;
import dev.kith.runtime.Job;
import java.util.Arrays;

/**
 * PageRank (Page et al. 1999) by power iteration, along direction and weights. A walker at a dead end restarts
 * anywhere, so the ranks add up to 1. Time O(rounds·m); a large graph gets fewer rounds, which leave an error of at
 * most 2·0.85^rounds in all, and mostly far less.
 */
final class PageRank {
    private static final double DAMPING = 0.85;
    private static final double TOLERANCE = 1e-11;
    private static final int MIN_ROUNDS = 20;
    private static final int MAX_ROUNDS = 200;
    private static final long ARC_VISITS = 1 << 26;

    private PageRank() {}

    static long bytes(long nodes) {
        return 24 * nodes;
    }

    static double[] of(Graph graph, Graph reversed, Job job) {
        int nodes = graph.nodeCount();
        int[] offsets = reversed.offsets();
        int[] sources = reversed.targets();
        double[] strengths = graph.strengths(job);
        double[] ranks = new double[nodes];
        double[] perWeight = new double[nodes];
        Arrays.fill(ranks, 1.0 / nodes);
        long rounds = Math.max(MIN_ROUNDS, Math.min(MAX_ROUNDS, ARC_VISITS / (1L + graph.arcCount())));
        double change = 1;
        for (int round = 0; round < rounds && change > TOLERANCE; round++) {
            double stranded = job.sum(nodes, 16, (worker, from, to) -> {
                double sum = 0;
                for (int node = from; node < to; node++) {
                    perWeight[node] = strengths[node] > 0 ? DAMPING * ranks[node] / strengths[node] : 0;
                    sum += strengths[node] > 0 ? 0 : ranks[node];
                }
                return sum;
            });
            double restarting = (1 - DAMPING + DAMPING * stranded) / nodes;
            change = job.sum(nodes, 4 * (1L + graph.arcCount() / nodes), (worker, from, to) -> {
                double sum = 0;
                for (int node = from; node < to; node++) {
                    double rank = restarting;
                    for (int arc = offsets[node]; arc < offsets[node + 1]; arc++) {
                        rank += reversed.weight(arc) * perWeight[sources[arc]];
                    }
                    sum += Math.abs(rank - ranks[node]);
                    ranks[node] = rank;
                }
                return sum;
            });
        }
        return ranks;
    }
}
