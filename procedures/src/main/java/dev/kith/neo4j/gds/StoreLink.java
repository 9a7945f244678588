package dev.kith.neo4j.gds;

import dev.kith.graph.Graph;
import dev.kith.method.Parameter;
import dev.kith.method.Words;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.compat.Entities;
import dev.kith.neo4j.projection.NodeIds;
import dev.kith.neo4j.projection.Nodes;
import dev.kith.neo4j.value.Column;
import dev.kith.neo4j.value.Tokens;
import dev.kith.runtime.KithException;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.ResourceIterable;

/**
 * Whether the ids in a GDS graph still lead to the nodes that GDS projected. Neo4j gives a deleted node's id to a new
 * one, and {@link Deletions} has not watched since that projection, so the stored nodes must show who they are.
 *
 * @param refusal why no id can be trusted. Only a call that follows one fails with it.
 */
record StoreLink(IntPredicate lost, Optional<String> refusal) {
    /** Leads to no stored node. */
    static final StoreLink NONE = new StoreLink(node -> true, Optional.empty());

    static final String ADVICE = "Give a nodeKeyProperty: a unique integer that GDS has projected and the database has"
            + " under the same name. Or use mutate, and then gds.graph.nodeProperties.stream or"
            + " gds.graph.nodeProperties.write.";

    private interface Test {
        boolean passes(int node, Node stored);
    }

    /** Keeps the nodes that have the same key in both places, and loses the others. */
    static StoreLink byKey(String graphName, GdsNodes nodes, Column keys, Call call) {
        boolean[] same = check(
                nodes,
                call,
                new AtomicBoolean(),
                (node, stored) -> Entities.property(stored, keys.name())
                        .flatMap(Parameter::whole)
                        .filter(key -> key.equals(keys.values()[node]))
                        .isPresent());
        long lost = IntStream.range(0, same.length).filter(node -> !same[node]).count();
        if (lost == same.length) {
            return refuse("No node of the GDS graph " + Words.show(graphName) + " is in the database with the same "
                    + Words.show(keys.name()) + " and label. Check the nodeKeyProperty, or project the graph again.");
        }
        if (lost > 0) {
            call.job.warn(
                    "The database no longer has " + Words.count(lost, "node") + " of the GDS graph under the same "
                            + Words.show(keys.name()) + ". Such nodes are neither streamed nor written.");
        }
        return new StoreLink(node -> !same[node], Optional.empty());
    }

    /**
     * All or nothing: the store must still have every node and join it to its neighbours. A node that has taken over
     * an id can then pass only by standing where the old one stood.
     */
    static StoreLink byStructure(String graphName, GdsNodes nodes, Graph graph, Call call) {
        AtomicBoolean differs = new AtomicBoolean();
        boolean[] same = check(nodes, call, differs, (node, stored) -> {
            boolean joined = isJoined(stored, node, graph, nodes.ids, call);
            if (!joined) {
                differs.set(true);
            }
            return joined;
        });
        return IntStream.range(0, same.length).allMatch(node -> same[node])
                ? new StoreLink(node -> false, Optional.empty())
                : refuse("The GDS graph " + Words.show(graphName) + " has nodes or relationships that the database"
                        + " does not have, so Kith cannot tell which stored node is which. If they were deleted,"
                        + " project it again. " + ADVICE);
    }

    void requireSound() {
        if (refusal.isPresent()) {
            throw new KithException("%s", refusal.get());
        }
    }

    boolean isGone(int node) {
        requireSound();
        return lost.test(node);
    }

    private static StoreLink refuse(String reason) {
        return new StoreLink(node -> true, Optional.of(reason));
    }

    /** The nodes that exist, have one of their labels and pass the test. GDS may also have labels of its own. */
    private static boolean[] check(GdsNodes nodes, Call call, AtomicBoolean givenUp, Test test) {
        call.job.phase("comparing the GDS graph with the database");
        Set<String> storeLabels = Tokens.labels(call.transaction);
        boolean[] same = new boolean[nodes.count()];
        Nodes unchecked = new Nodes(call, nodes.ids, node -> givenUp.get());
        unchecked.read(unchecked.all(), (node, stored, reader) -> {
            List<String> labels =
                    nodes.labelsOf(node).stream().filter(storeLabels::contains).toList();
            same[node] = (labels.isEmpty() || labels.stream().map(Label::label).anyMatch(stored::hasLabel))
                    && test.passes(node, stored);
        });
        return same;
    }

    /** By any type and in either direction, since GDS may have renamed or turned the relationships. */
    private static boolean isJoined(Node stored, int node, Graph graph, NodeIds ids, Call call) {
        // In an undirected graph the lower end answers for both.
        IntSet missing = new IntOpenHashSet();
        for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
            if (graph.isDirected() || graph.targets()[arc] >= node) {
                missing.add(graph.targets()[arc]);
            }
        }
        if (missing.isEmpty()) {
            return true;
        }
        long id = ids.idOf(node);
        long seen = 0;
        try (ResourceIterable<Relationship> relationships = stored.getRelationships()) {
            for (Relationship relationship : relationships) {
                call.job.checkEvery(++seen);
                long start = Entities.startId(relationship);
                missing.remove(ids.nodeOf(start == id ? Entities.endId(relationship) : start));
                if (missing.isEmpty()) {
                    return true;
                }
            }
        }
        return false;
    }
}
