package dev.kith.community;

import dev.kith.graph.Graph;
import dev.kith.method.Assignment;
import dev.kith.method.Size;
import dev.kith.runtime.Job;

/**
 * Newman and Girvan's modularity, at resolution 1 and without direction. A self-loop counts twice in its node's
 * degree, and a node with no community is one of its own.
 */
public final class Modularity {
    private Modularity() {}

    public static long bytes(Size size) {
        return size.undirectedCopyBytes() + 16 * size.nodes();
    }

    /** 0 for a graph with no relationships. */
    public static double of(Graph anyGraph, Assignment communities, Job job) {
        Graph graph = anyGraph.undirected(job);
        int[] groups = communities.groups();
        Level level = Level.of(graph, job);
        double[] degrees = level.degrees();
        double covered = job.sum(groups.length, level.workPerNode(), (worker, from, to) -> {
            double sum = 0;
            for (int node = from; node < to; node++) {
                int group = groups[node];
                sum += 2.0 * graph.loopWeight(node);
                sum += group == Assignment.NONE ? 0 : level.weightInto(node, groups, group, group + 1);
            }
            return sum;
        });
        double[] volumes = new double[communities.count()];
        double volume = 0;
        double expected = 0;
        for (int node = 0; node < groups.length; node++) {
            volume += degrees[node];
            if (groups[node] == Assignment.NONE) {
                expected += degrees[node] * degrees[node];
            } else {
                volumes[groups[node]] += degrees[node];
            }
        }
        for (double part : volumes) {
            expected += part * part;
        }
        return volume == 0 ? 0 : covered / volume - expected / volume / volume;
    }

    /** Weighted degrees as modularity counts them. */
    static double[] degrees(Graph undirected, Job job) {
        double[] degrees = new double[undirected.nodeCount()];
        undirected.forEachNode(job, 2, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                degrees[node] = undirected.strength(node) + undirected.loopWeight(node);
            }
        });
        return degrees;
    }
}
