package dev.kith.embed.structural;

import dev.kith.graph.Edges;
import dev.kith.graph.Graph;
import dev.kith.linalg.SparseRows;
import dev.kith.method.Size;
import dev.kith.runtime.Job;

/**
 * A random walk on a graph whose edges are weighted by a motif's counts. Edges without a count, which for the denser
 * motifs are most, are left out.
 *
 * @param strengths the sum of the counts at each node
 * @param forward the step probabilities
 * @param backward their transpose
 */
record MotifWalk(float[] strengths, SparseRows forward, SparseRows backward) {
    static long bytes(Size size) {
        return 8 * size.nodes() + 12 * size.undirectedArcs();
    }

    /** Takes a count for each edge of a simple graph. */
    static MotifWalk of(Edges edges, float[] counts, Job job) {
        Graph graph = edges.graph();
        int nodes = graph.nodeCount();
        int[] ofArc = edges.ofArc();
        int[] offsets = new int[nodes + 1];
        float[] strengths = Feature.values(graph, job, node -> {
            double sum = 0;
            for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                sum += counts[ofArc[arc]];
                offsets[node + 1] += counts[ofArc[arc]] > 0 ? 1 : 0;
            }
            return sum;
        });
        for (int node = 0; node < nodes; node++) {
            offsets[node + 1] += offsets[node];
        }
        int[] targets = new int[offsets[nodes]];
        float[] forward = new float[targets.length];
        float[] backward = new float[targets.length];
        graph.forEachNode(job, 8, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                for (int arc = graph.offsets()[node], at = offsets[node]; at < offsets[node + 1]; arc++) {
                    float count = counts[ofArc[arc]];
                    if (count > 0) {
                        targets[at] = graph.targets()[arc];
                        forward[at] = count / strengths[node];
                        backward[at++] = count / strengths[graph.targets()[arc]];
                    }
                }
            }
        });
        return new MotifWalk(
                strengths,
                SparseRows.wrap(offsets, targets, forward, nodes),
                SparseRows.wrap(offsets, targets, backward, nodes));
    }

    boolean isEmpty() {
        return forward.values().length == 0;
    }

    /** The mean of a value over where one step from a node leads. */
    double meanAfterStep(int node, float[] values) {
        double mean = 0;
        for (int at = forward.offsets()[node]; at < forward.offsets()[node + 1]; at++) {
            mean += (double) forward.values()[at] * values[forward.columns()[at]];
        }
        return mean;
    }
}
