package dev.kith.community;

import dev.kith.graph.Graph;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import java.util.Arrays;

/**
 * The chance that a random walk, started in a community in proportion to degree, never leaves it. It is high where the
 * cut is small, which is why walks find communities.
 *
 * @param lazy whether the walk rests at each step with probability one half
 */
public record Staying(int steps, boolean lazy) {
    public static long bytes(Size size) {
        return 40 * size.nodes();
    }

    /** The least that the chance can be, given the chance {@link Cut#escape} of an ordinary first step. */
    public double bound(double escape) {
        return Math.pow(1 - (lazy ? escape / 2 : escape), steps);
    }

    /**
     * The exact chance for each group; 0 for one without volume. Time O(steps·m). As the walk is reversible, it is the
     * chance that two walks of half the length, from the same start, both stay.
     */
    public double[] probabilities(Graph undirected, int[] groupOf, int groupCount, Job job) {
        double[] degrees = Modularity.degrees(undirected, job);
        double[] shorter = new double[groupOf.length];
        Arrays.fill(shorter, 1);
        for (int step = 0; step < steps / 2; step++) {
            job.phase("walking", step, steps / 2);
            shorter = oneStepMore(undirected, groupOf, degrees, shorter, job);
        }
        double[] longer = steps % 2 == 0 ? shorter : oneStepMore(undirected, groupOf, degrees, shorter, job);

        double[] staying = new double[groupCount];
        double[] volumes = new double[groupCount];
        for (int node = 0; node < groupOf.length; node++) {
            if (groupOf[node] >= 0) {
                staying[groupOf[node]] += degrees[node] * shorter[node] * longer[node];
                volumes[groupOf[node]] += degrees[node];
            }
        }
        Arrays.setAll(staying, group -> volumes[group] == 0 ? 0 : staying[group] / volumes[group]);
        return staying;
    }

    /** {@code stays} has, for each node, the chance that a walk from it stays in its group for some number of steps. */
    private double[] oneStepMore(Graph graph, int[] groupOf, double[] degrees, double[] stays, Job job) {
        double[] next = new double[stays.length];
        graph.forEachNode(job, 4, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                double sum = graph.loopWeight(node) * stays[node];
                for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                    int target = graph.targets()[arc];
                    if (groupOf[target] == groupOf[node]) {
                        sum += graph.weight(arc) * stays[target];
                    }
                }
                double moving = sum == 0 ? 0 : sum / degrees[node];
                next[node] = lazy ? (stays[node] + moving) / 2 : moving;
            }
        });
        return next;
    }
}
