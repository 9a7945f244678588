package dev.kith.embed.factorization;

import dev.kith.graph.Graph;
import dev.kith.graph.Groups;
import dev.kith.runtime.Job;
import java.util.Arrays;

/**
 * The connected components of an undirected graph, without its isolated nodes.
 *
 * @param of each node's component, or -1 if it is isolated
 * @param strengths of each node
 * @param volumes the total strength of each component
 */
public record Components(int[] of, Groups groups, double[] strengths, double[] volumes, double totalVolume) {
    public static long bytes(long nodes) {
        return 24 * nodes;
    }

    public static Components find(Graph graph, Job job) {
        double[] strengths = graph.strengths(job);
        int[] of = new int[graph.nodeCount()];
        Arrays.fill(of, -1);
        int[] stack = new int[of.length];
        int count = 0;
        for (int root = 0; root < of.length; root++) {
            if (of[root] >= 0 || graph.degree(root) == 0) {
                continue;
            }
            of[root] = count++;
            stack[0] = root;
            for (int height = 1; height > 0; ) {
                int node = stack[--height];
                job.checkEvery(node);
                for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                    int target = graph.targets()[arc];
                    if (of[target] < 0) {
                        of[target] = of[root];
                        stack[height++] = target;
                    }
                }
            }
        }
        Groups groups = Groups.of(of, count);
        double[] volumes = new double[count];
        for (int node : groups.members()) {
            volumes[of[node]] += strengths[node];
        }
        return new Components(
                of, groups, strengths, volumes, Arrays.stream(volumes).sum());
    }

    int count() {
        return volumes.length;
    }

    /** The nodes that are not isolated. */
    int[] members() {
        return groups.members();
    }
}
