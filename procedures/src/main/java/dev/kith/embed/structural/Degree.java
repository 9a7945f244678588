package dev.kith.embed.structural;

import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.ArrayList;
import java.util.List;

/**
 * The logarithm of each node's degree: the baseline that a role embedding has to beat. A directed graph gives a column
 * for each direction, and a weighted one also the total weight, in units of the mean weight. Time O(m).
 *
 * <p>It is declared as no role method, since it cannot tell apart the roles that they are tested on.
 */
public final class Degree implements Embedder {
    private static final int MAX_WIDTH = 4;

    @Override
    public Declaration declaration() {
        return Declaration.of("degree", Kind.OTHER, "counting")
                .describedAs("ln(1 + degree), by direction and also by weight where the graph has them. A baseline.")
                .citing("Freeman: Centrality in Social Networks: Conceptual Clarification, Social Networks 1978")
                .costing("O(m)")
                .with(Trait.WEIGHTS, Trait.DIRECTION, Trait.ORDER_INDEPENDENT);
    }

    @Override
    public long bytes(Size size, Config config) {
        return size.undirectedCopyBytes() + 8 * size.nodes() + Bytes.matrix(size.nodes(), MAX_WIDTH);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        job.phase("counting");
        Graph graph = input.graph();
        List<Graph> views = graph.isDirected() ? List.of(graph, graph.reversed(job)) : List.of(graph);
        List<String> names = new ArrayList<>(graph.isDirected() ? List.of("outDegree", "inDegree") : List.of("degree"));
        if (graph.isWeighted()) {
            names.addAll(graph.isDirected() ? List.of("outWeight", "inWeight") : List.of("weight"));
        }
        double meanWeight = graph.volume() / (2.0 * graph.edgeCount());
        float[][] rows = Dense.zeros(graph.nodeCount(), names.size(), job);
        // A logarithm costs as much as dozens of steps.
        job.forEach(rows.length, 64L * names.size() + graph.arcCount() / rows.length, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                for (int k = 0; k < names.size(); k++) {
                    Graph view = views.get(k % views.size());
                    rows[node][k] =
                            (float) Math.log1p(k < views.size() ? view.degree(node) : view.strength(node) / meanWeight);
                }
            }
        });
        return Embedding.named(names, rows);
    }
}
