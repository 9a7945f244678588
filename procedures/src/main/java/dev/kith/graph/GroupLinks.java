package dev.kith.graph;

import dev.kith.runtime.Job;
import java.util.ArrayList;
import java.util.List;

/** The edges between and within a few groups of nodes, added up. */
public final class GroupLinks {
    /** All edges from one group to another; {@code weight} is in the caller's unit. In an undirected graph, {@code source <= target}. */
    public record Link(int source, int target, long count, double weight) {}

    private GroupLinks() {}

    public static long bytes(long groupCount) {
        return 64 * groupCount * groupCount;
    }

    /** Sorted by source and target. Nodes with a negative group are left out. */
    public static List<Link> of(Graph graph, int[] groupOf, int groupCount, Job job) {
        long[][] counts = new long[groupCount][groupCount];
        double[][] weights = new double[groupCount][groupCount];
        for (int node = 0; node < groupOf.length; node++) {
            job.checkEvery(node);
            int source = groupOf[node];
            for (int arc = graph.offsets()[node]; source >= 0 && arc < graph.offsets()[node + 1]; arc++) {
                int neighbour = graph.targets()[arc];
                int target = groupOf[neighbour];
                if (graph.isDirected() ? target >= 0 : source < target || (source == target && node <= neighbour)) {
                    counts[source][target]++;
                    weights[source][target] += graph.weight(arc);
                }
            }
        }
        List<Link> links = new ArrayList<>();
        for (int source = 0; source < groupCount; source++) {
            for (int target = 0; target < groupCount; target++) {
                if (counts[source][target] > 0) {
                    links.add(new Link(
                            source,
                            target,
                            counts[source][target],
                            graph.weightUnit().toWeight(weights[source][target])));
                }
            }
        }
        return links;
    }
}
