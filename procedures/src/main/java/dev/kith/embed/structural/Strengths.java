package dev.kith.embed.structural;

import dev.kith.graph.Graph;
import dev.kith.method.Size;
import dev.kith.method.WeightScale;
import dev.kith.model.Model;
import dev.kith.runtime.Job;
import java.util.Arrays;

/**
 * Weighted degrees in units of the training graph's mean weight. Logarithmic bins start at 1, so without a unit the
 * result would depend on whether weights are in cents or in millions.
 *
 * @param total out plus in; in an undirected graph all three are the same
 */
record Strengths(double unit, float[] out, float[] in, float[] total) {
    static long bytes(Size size) {
        return (size.directed() ? 12 : 4) * size.nodes();
    }

    static Strengths of(Graph graph, Graph reversed, Model model, Job job) {
        double unit = WeightScale.learn("meanWeight", () -> meanWeight(graph, job), graph, model);
        float[] out = Feature.values(graph, job, node -> graph.strength(node) / unit);
        if (!graph.isDirected()) {
            return new Strengths(unit, out, out, out);
        }
        float[] in = Feature.values(reversed, job, node -> reversed.strength(node) / unit);
        return new Strengths(unit, out, in, Feature.values(graph, job, node -> (double) out[node] + in[node]));
    }

    private static float meanWeight(Graph graph, Job job) {
        return (float) (Arrays.stream(graph.strengths(job)).sum() / graph.arcCount());
    }
}
