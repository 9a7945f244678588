package dev.kith.embed.edge;

import dev.kith.embed.structural.Feature;
import dev.kith.graph.Edges;
import dev.kith.runtime.Job;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * Aggregates a feature over the edges that share an end with each edge, in time O(m). The line graph, which has the sum
 * of the squared degrees as its size, is never built: each node keeps its total and its two largest values.
 */
public final class AdjacentEdges {
    public static final int BYTES_PER_NODE = 20;

    private final Edges edges;
    private final Job job;
    private final int[] degrees;

    public AdjacentEdges(Edges edges, Job job) {
        this.edges = edges;
        this.job = job;
        degrees = edges.degrees(job);
    }

    /** The sum, the mean and the maximum, of a feature that is never negative; 0 for an edge that touches no other. */
    public List<Feature> aggregates(Feature feature) {
        AtNodes at = new AtNodes(feature.values());
        return List.of(
                derived("sum", feature, at::sum), derived("mean", feature, at::mean), derived("max", feature, at::max));
    }

    public Feature mean(Feature feature) {
        return derived("mean", feature, new AtNodes(feature.values())::mean);
    }

    private Feature derived(String operator, Feature parent, IntToDoubleFunction value) {
        return new Feature(operator + "(" + parent.name() + ")", parent.generation() + 1, edges.values(job, value));
    }

    private final class AtNodes {
        private final float[] values;
        private final double[] total = new double[degrees.length];
        private final float[] largest = new float[degrees.length];
        private final float[] second = new float[degrees.length];

        AtNodes(float[] values) {
            this.values = values;
            int[] offsets = edges.graph().offsets();
            int[] ofArc = edges.ofArc();
            edges.graph().forEachNode(job, 4, (worker, from, to) -> {
                for (int node = from; node < to; node++) {
                    for (int arc = offsets[node]; arc < offsets[node + 1]; arc++) {
                        float value = ofArc[arc] == Edges.NONE ? 0 : values[ofArc[arc]];
                        total[node] += value;
                        second[node] = Math.max(second[node], Math.min(largest[node], value));
                        largest[node] = Math.max(largest[node], value);
                    }
                }
            });
        }

        double sum(int edge) {
            return (total[edges.low()[edge]] - values[edge]) + (total[edges.high()[edge]] - values[edge]);
        }

        double mean(int edge) {
            return sum(edge) / Math.max(1, degrees[edges.low()[edge]] + degrees[edges.high()[edge]] - 2);
        }

        double max(int edge) {
            return Math.max(largestOther(edges.low()[edge], edge), largestOther(edges.high()[edge], edge));
        }

        private float largestOther(int node, int edge) {
            return values[edge] < largest[node] ? largest[node] : second[node];
        }
    }
}
