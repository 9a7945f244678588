package dev.kith.role.equivalence;

import dev.kith.graph.EdgeList;
import dev.kith.graph.Graph;
import dev.kith.graph.GraphBuilder;
import dev.kith.graph.Groups;
import dev.kith.graph.Relationships;
import dev.kith.graph.WeightUnit;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Every relationship as each of its two ends sees it: a neighbour, a kind (type and direction) and a weight. A node's
 * ties are sorted by kind, then by neighbour.
 */
final class Ties {
    static final Parameter<Boolean> USE_TYPES =
            Parameter.flag("useRelationshipTypes").describedAs("Tells relationships of different types apart.");

    private final int[] offsets;
    private final int[] neighbours;
    private final int @Nullable [] kinds;
    private final @Nullable Decimals weights;
    private final boolean directed;
    private final List<String> typeNames;

    private Ties(
            int[] offsets,
            int[] neighbours,
            int @Nullable [] kinds,
            float @Nullable [] weights,
            WeightUnit weightUnit,
            boolean directed,
            List<String> typeNames,
            Job job) {
        this.offsets = offsets;
        this.neighbours = neighbours;
        this.kinds = kinds;
        this.weights = weights == null ? null : Decimals.of(weights, weightUnit, offsets, job);
        this.directed = directed;
        this.typeNames = typeNames;
    }

    static Ties of(Input input, Config config, boolean useWeights, Job job) {
        Graph graph = input.graph();
        boolean weighted = useWeights && graph.isWeighted();
        if (!graph.isDirected() && !config.get(USE_TYPES)) {
            return new Ties(
                    graph.offsets(),
                    graph.targets(),
                    null,
                    weighted ? graph.weights() : null,
                    graph.weightUnit(),
                    false,
                    List.of(),
                    job);
        }
        job.phase("listing ties");
        Relationships typed = config.get(USE_TYPES) ? input.relationships() : null;
        List<EdgeList> byKind = new ArrayList<>();
        for (EdgeList arcs : typed == null ? List.of(arcs(graph, job)) : arcsByType(typed, graph, job)) {
            byKind.addAll(graph.isDirected() ? List.of(arcs, arcs.reversed()) : List.of(arcs));
        }
        return interleave(byKind, graph, weighted, typed == null ? List.of() : typed.typeNames(), job);
    }

    /** The peak of {@link #of}, or what it keeps together with {@code afterwards} bytes. */
    static long bytes(Size size, Config config, long afterwards) {
        long ties = size.undirectedArcs();
        long decimals = size.weighted() ? 8 * ties : 0;
        if (!size.directed() && !config.get(USE_TYPES)) {
            return decimals + afterwards;
        }
        long lists =
                EdgeList.bytes(size.arcs(), size.weighted()) + (size.weighted() ? 4 * ties : 0) + 12 * size.nodes();
        long merging = config.get(USE_TYPES) ? EdgeList.bytes(size.edges(), size.weighted()) : 0;
        return 4 * size.nodes() + 8 * ties + decimals + Math.max(lists + merging, afterwards);
    }

    int nodeCount() {
        return offsets.length - 1;
    }

    int count() {
        return offsets[nodeCount()];
    }

    int from(int node) {
        return offsets[node];
    }

    int to(int node) {
        return offsets[node + 1];
    }

    int degree(int node) {
        return to(node) - from(node);
    }

    int neighbour(int tie) {
        return neighbours[tie];
    }

    int kind(int tie) {
        return kinds == null ? 0 : kinds[tie];
    }

    /** In a unit that makes sums exact. */
    long weight(int tie) {
        return weights == null ? 1 : weights.units()[tie];
    }

    /** The tie of a node with this kind and neighbour, or a negative number. */
    int find(int node, int kind, int neighbour) {
        int low = from(node);
        int high = to(node) - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = kind(middle) == kind ? neighbours[middle] - neighbour : kind(middle) - kind;
            if (order == 0) {
                return middle;
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -1;
    }

    /** The same relationship as the other end sees it. */
    int opposite(int node, int tie) {
        return find(neighbours[tie], kind(tie) ^ (directed ? 1 : 0), node);
    }

    /** A tie of {@code node} that {@code image} lacks once neighbours are mapped, or -1 if it has them all. */
    int unmatched(int node, int image, IntUnaryOperator mapping) {
        for (int tie = from(node); tie < to(node); tie++) {
            int match = find(image, kind(tie), mapping.applyAsInt(neighbours[tie]));
            if (match < 0 || weight(match) != weight(tie)) {
                return tie;
            }
        }
        return -1;
    }

    /** Such as "2 outgoing KNOWS relationships", or in a weighted graph "relationships of weight 2.5". */
    String describe(int kind, long amount) {
        String noun = (directed ? kind % 2 == 0 ? "outgoing " : "incoming " : "")
                + (typeNames.isEmpty() ? "" : typeNames.get(directed ? kind / 2 : kind) + " ")
                + "relationship";
        if (amount == 0) {
            return "no " + noun;
        }
        return weights == null
                ? amount + " " + noun + (amount == 1 ? "" : "s")
                : "weight " + weights.show(amount) + " in " + noun + "s";
    }

    private static List<EdgeList> arcsByType(Relationships all, Graph graph, Job job) {
        Groups byType = Groups.of(all.types(), all.typeNames().size());
        EdgeList edges = all.edges();
        List<EdgeList> arcs = new ArrayList<>();
        for (int type = 0; type < byType.count(); type++) {
            EdgeList ofType = new EdgeList(byType.size(type), graph.isWeighted());
            for (int edge : byType.membersOf(type)) {
                ofType.add(edges.source(edge), edges.target(edge), edges.weight(edge));
            }
            arcs.add(arcs(
                    GraphBuilder.build(graph.nodeCount(), ofType, graph.isDirected(), graph.weightUnit(), job), job));
        }
        return arcs;
    }

    private static EdgeList arcs(Graph graph, Job job) {
        EdgeList arcs = new EdgeList(graph.arcCount(), graph.isWeighted());
        for (int node = 0; node < graph.nodeCount(); node++) {
            job.checkEvery(node);
            for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                arcs.add(node, graph.targets()[arc], graph.weight(arc));
            }
        }
        return arcs;
    }

    /** A stable counting sort by source, which leaves each row in the order of kinds and neighbours. */
    private static Ties interleave(List<EdgeList> byKind, Graph graph, boolean weighted, List<String> types, Job job) {
        long total = byKind.stream().mapToLong(EdgeList::size).sum();
        GraphBuilder.checkSize(graph.nodeCount(), (total + 1) / 2, false);
        int[] offsets = new int[graph.nodeCount() + 1];
        for (EdgeList arcs : byKind) {
            for (int arc = 0; arc < arcs.size(); arc++) {
                job.checkEvery(arc);
                offsets[arcs.source(arc) + 1]++;
            }
        }
        for (int node = 0; node < graph.nodeCount(); node++) {
            offsets[node + 1] += offsets[node];
        }
        int[] next = offsets.clone();
        int[] neighbours = new int[(int) total];
        int[] kinds = new int[neighbours.length];
        float[] weights = weighted ? new float[neighbours.length] : null;
        for (int kind = 0; kind < byKind.size(); kind++) {
            EdgeList arcs = byKind.get(kind);
            for (int arc = 0; arc < arcs.size(); arc++) {
                job.checkEvery(arc);
                int tie = next[arcs.source(arc)]++;
                neighbours[tie] = arcs.target(arc);
                kinds[tie] = kind;
                if (weights != null) {
                    weights[tie] = (float) arcs.weight(arc);
                }
            }
        }
        return new Ties(offsets, neighbours, kinds, weights, graph.weightUnit(), graph.isDirected(), types, job);
    }
}
