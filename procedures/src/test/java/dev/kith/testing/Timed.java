package dev.kith.testing;

import dev.kith.graph.EdgeList;
import dev.kith.graph.Relationships;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Relationships with times. */
public final class Timed {
    private Timed() {}

    /** The edges of a graph, unmerged, each with the time at its position. */
    public static Relationships relationships(TestGraph graph, double... times) {
        List<TestGraph.Edge> edges = graph.edges();
        List<Integer> order = IntStream.range(0, edges.size())
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(i -> edges.get(i).source())
                        .thenComparingInt(i -> edges.get(i).target())
                        .thenComparingDouble(i -> times[i]))
                .toList();
        EdgeList list = new EdgeList(edges.size(), graph.weighted());
        order.stream().map(edges::get).forEach(edge -> list.add(edge.source(), edge.target(), edge.weight()));
        return new Relationships(
                list,
                order.stream().mapToLong(i -> i).toArray(),
                new int[edges.size()],
                List.of("LINK"),
                order.stream().mapToDouble(i -> times[i]).toArray());
    }
}
