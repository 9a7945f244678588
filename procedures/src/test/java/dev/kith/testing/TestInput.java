package dev.kith.testing;

import dev.kith.graph.Categories;
import dev.kith.graph.EdgeList;
import dev.kith.graph.Features;
import dev.kith.graph.Graph;
import dev.kith.graph.NodeLabels;
import dev.kith.graph.Relationships;
import dev.kith.method.Input;
import dev.kith.model.Model;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A method's input outside Neo4j. Unless told otherwise, nodes have one label, and each edge is one relationship. */
public record TestInput(
        Graph graph,
        Features features,
        Model model,
        NodeLabels labels,
        Relationships relationships,
        Map<String, Categories> properties)
        implements Input {
    public static TestInput of(Graph graph, Features features, Model model) {
        EdgeList edges = new EdgeList(graph.edgeCount(), graph.isWeighted());
        for (int node = 0; node < graph.nodeCount(); node++) {
            for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                if (graph.isDirected() || node <= graph.targets()[arc]) {
                    edges.add(node, graph.targets()[arc], graph.weightUnit().toWeight(graph.weight(arc)));
                }
            }
        }
        long[] ids = LongStream.range(0, edges.size()).toArray();
        Relationships each = new Relationships(edges, ids, new int[ids.length], List.of("LINK"), null);
        return new TestInput(graph, features, model, null, each, Map.of()).labelled(node -> "Node");
    }

    public TestInput labelled(IntFunction<String> labelOf) {
        TreeMap<String, BitSet> byLabel = new TreeMap<>();
        for (int node = 0; node < graph.nodeCount(); node++) {
            byLabel.computeIfAbsent(labelOf.apply(node), label -> new BitSet()).set(node);
        }
        return new TestInput(graph, features, model, new NodeLabels(byLabel), relationships, properties);
    }

    /** Each relationship four times over, at random times. */
    public TestInput timed() {
        EdgeList once = relationships.edges();
        EdgeList edges = new EdgeList(4 * once.size(), once.isWeighted());
        double[] times = new Random(1).doubles(4L * once.size()).toArray();
        for (int i = 0; i < times.length; i++) {
            edges.add(once.source(i / 4), once.target(i / 4), once.weight(i / 4));
        }
        for (int edge = 0; edge < once.size(); edge++) {
            Arrays.sort(times, 4 * edge, 4 * edge + 4);
        }
        long[] ids = LongStream.range(0, times.length).toArray();
        return with(new Relationships(edges, ids, new int[ids.length], relationships.typeNames(), times));
    }

    public TestInput with(Relationships others) {
        return new TestInput(graph, features, model, labels, others, properties);
    }

    /** With a node property that holds these numbers from 0 up, and is absent where they are negative. */
    public TestInput with(String property, int[] groups) {
        Map<String, Categories> more = new HashMap<>(properties);
        int count = Arrays.stream(groups).max().orElse(-1) + 1;
        more.put(
                property,
                new Categories(
                        groups,
                        IntStream.range(0, count)
                                .<Object>mapToObj(Long::valueOf)
                                .toList()));
        return new TestInput(graph, features, model, labels, relationships, more);
    }

    @Override
    public Categories categories(String property) {
        return Objects.requireNonNull(properties.get(property), property);
    }

    @Override
    public boolean hasTimes() {
        return relationships.times() != null;
    }
}
