package dev.kith.analysis.diagnosis;

import dev.kith.graph.Graph;
import dev.kith.graph.Groups;
import dev.kith.linalg.Dense;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The yardstick of like structure: the degree, triangles, strength and neighbours' degrees of each member of a panel,
 * as standardized logarithms. Each needs only the node's own surroundings, so the graph's size does not matter.
 * Self-loops do not count: each would close a triangle with every neighbour.
 */
final class Shapes {
    private static final int NEIGHBOURS_PAIRED = 48;

    private Shapes() {}

    /** The degree comes first. */
    static float[][] of(Panel panel, Graph graph, Job job) {
        float[][] shapes = new float[panel.size()][];
        job.forEach(shapes.length, 16L * NEIGHBOURS_PAIRED * NEIGHBOURS_PAIRED, (worker, from, to) -> {
            for (int member = from; member < to; member++) {
                shapes[member] = describe(graph, panel.node(member));
            }
        });
        Dense.standardize(shapes, job);
        return shapes;
    }

    static int degree(Graph graph, int node) {
        return graph.degree(node) - (graph.loopWeight(node) > 0 ? 1 : 0);
    }

    private static float[] describe(Graph graph, int node) {
        int[] arcs = IntStream.range(graph.offsets()[node], graph.offsets()[node + 1])
                .filter(arc -> graph.targets()[arc] != node)
                .toArray();
        int[] neighbours = Arrays.stream(arcs).map(arc -> graph.targets()[arc]).toArray();
        int[] degrees =
                Arrays.stream(neighbours).map(other -> degree(graph, other)).toArray();
        return new float[] {
            (float) Math.log(neighbours.length),
            (float) Math.log1p(triangles(graph, neighbours)),
            (float) Arrays.stream(degrees).mapToDouble(Math::log).average().orElse(0),
            (float) Math.log1p(Arrays.stream(degrees).asDoubleStream().sum()),
            graph.isWeighted()
                    ? (float) Math.log(
                            Arrays.stream(arcs).mapToDouble(graph::weight).sum())
                    : 0
        };
    }

    /** Estimated from a sample of the neighbours, if they are many. */
    private static double triangles(Graph graph, int[] neighbours) {
        int[] some = Groups.spread(neighbours, NEIGHBOURS_PAIRED);
        int linked = 0;
        for (int i = 0; i < some.length; i++) {
            for (int j = 0; j < i; j++) {
                linked += graph.findArc(some[i], some[j]) >= 0 ? 1 : 0;
            }
        }
        return linked == 0
                ? 0
                : linked * (neighbours.length * (neighbours.length - 1.0)) / (some.length * (some.length - 1.0));
    }
}
