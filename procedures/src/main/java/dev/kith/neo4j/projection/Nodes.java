package dev.kith.neo4j.projection;

import dev.kith.graph.NodeLabels;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.compat.Entities;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.apache.commons.lang3.stream.Streams;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Transaction;
import org.neo4j.graphdb.schema.IndexDefinition;

/**
 * The projected nodes, for one call.
 *
 * @param isGone whether a node was deleted before the call; Neo4j reuses no id that is freed during it
 * @param ownLabels those that the graph holds itself; null if its labels are the stored ones
 */
public record Nodes(
        Call call,
        NodeIds ids,
        IntPredicate isGone,
        @Nullable NodeLabels ownLabels) implements Stored<Node> {
    public Nodes(Call call, NodeIds ids, IntPredicate isGone) {
        this(call, ids, isGone, null);
    }

    Set<String> labelsOf(int node, Node stored) {
        Set<String> names = new TreeSet<>();
        if (ownLabels == null) {
            stored.getLabels().forEach(label -> names.add(label.name()));
        } else {
            ownLabels.nodesByLabel().forEach((label, holders) -> {
                if (holders.get(node)) {
                    names.add(label);
                }
            });
        }
        return names;
    }

    @Override
    public int count() {
        return ids.count();
    }

    @Override
    public String plural() {
        return "nodes";
    }

    @Override
    public @Nullable Node find(Transaction transaction, int node) {
        Node stored = Entities.node(transaction, ids.idOf(node));
        return stored == null || isGone.test(node) ? null : stored;
    }

    @Override
    public int position(int node) {
        return node;
    }

    @Override
    public Optional<Predicate<Node>> coverage(IndexDefinition index) {
        if (!index.isNodeIndex()) {
            return Optional.empty();
        }
        List<Label> labels = Streams.of(index.getLabels()).toList();
        return Optional.of(node -> labels.stream().anyMatch(node::hasLabel));
    }
}
