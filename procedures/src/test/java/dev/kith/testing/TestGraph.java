package dev.kith.testing;

import dev.kith.graph.EdgeList;
import dev.kith.graph.Features;
import dev.kith.graph.Graph;
import dev.kith.graph.GraphBuilder;
import dev.kith.method.Config;
import dev.kith.method.Method;
import dev.kith.model.Model;
import dev.kith.runtime.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;

/** A graph as a plain list of edges, which slow and obvious code can check a method against. */
public record TestGraph(int nodeCount, List<Edge> edges, boolean directed, boolean weighted) {
    public record Edge(int source, int target, double weight) {}

    public static TestGraph of(int nodeCount, int... ends) {
        TestGraph graph = new TestGraph(nodeCount, new ArrayList<>(), false, false);
        for (int i = 0; i < ends.length; i += 2) {
            graph.link(ends[i], ends[i + 1]);
        }
        return graph;
    }

    public void link(int source, int target) {
        edges.add(new Edge(source, target, 1));
    }

    public TestGraph asDirected() {
        return new TestGraph(nodeCount, edges, true, weighted);
    }

    public TestGraph weighted(ToDoubleFunction<Edge> weight) {
        List<Edge> heavy = edges.stream()
                .map(edge -> new Edge(edge.source, edge.target, weight.applyAsDouble(edge)))
                .toList();
        return new TestGraph(nodeCount, heavy, directed, true);
    }

    /** Quarters from 0.25 to 8, whose sums are exact. */
    public TestGraph withRandomWeights(long seed) {
        Random random = new Random(seed);
        return weighted(edge -> random.nextInt(1, 33) / 4.0);
    }

    public TestGraph asUndirected() {
        return new TestGraph(nodeCount, edges, false, weighted);
    }

    /** Without direction, weights and self-loops. */
    public TestGraph simple() {
        return new TestGraph(
                nodeCount,
                edges.stream().filter(edge -> edge.source != edge.target).toList(),
                false,
                false);
    }

    /** Node i becomes newNumber[i], and the edges are shuffled. */
    public TestGraph renumbered(int[] newNumber) {
        List<Edge> moved = new ArrayList<>();
        edges.forEach(edge -> moved.add(new Edge(newNumber[edge.source], newNumber[edge.target], edge.weight)));
        Collections.shuffle(moved, new Random(1));
        return new TestGraph(nodeCount, moved, directed, weighted);
    }

    /** This graph, then a disconnected other one whose nodes follow on. */
    public TestGraph beside(TestGraph other) {
        List<Edge> both = new ArrayList<>(edges);
        other.edges.forEach(edge -> both.add(new Edge(nodeCount + edge.source, nodeCount + edge.target, edge.weight)));
        return new TestGraph(nodeCount + other.nodeCount, both, directed, weighted);
    }

    /** The adjacency matrix that a projection promises. */
    public double[][] matrix() {
        double[][] a = new double[nodeCount][nodeCount];
        for (Edge edge : edges) {
            a[edge.source][edge.target] = weighted ? a[edge.source][edge.target] + edge.weight : 1;
            if (!directed) {
                a[edge.target][edge.source] = a[edge.source][edge.target];
            }
        }
        return a;
    }

    /** The upper median of the positive entries of {@link #matrix}. */
    public double computeMedianWeight() {
        double[] sorted = Arrays.stream(matrix())
                .flatMapToDouble(Arrays::stream)
                .filter(weight -> weight > 0)
                .sorted()
                .toArray();
        return sorted[sorted.length / 2];
    }

    public Graph build(Job job) {
        EdgeList list = new EdgeList(0, weighted);
        edges.forEach(edge -> list.add(edge.source, edge.target, edge.weight));
        return GraphBuilder.build(nodeCount, list, directed, job);
    }

    public <R> R run(Method<R> method, Config config) {
        return run(method, config, 2, 42);
    }

    public <R> R run(Method<R> method, Config config, int threads, long seed) {
        return Jobs.run(threads, seed, job -> method.run(input(build(job), Features.none(nodeCount)), config, job));
    }

    public <R> R run(Method<R> method, Config config, Features features) {
        return Jobs.run(job -> method.run(input(build(job), features), config, job));
    }

    public List<String> warnings(Method<?> method, Config config) {
        return Jobs.run(job -> {
            method.run(input(build(job), Features.none(nodeCount)), config, job);
            return job.warnings();
        });
    }

    public static TestInput input(Graph graph, Features features) {
        return TestInput.of(graph, features, Model.blank());
    }
}
