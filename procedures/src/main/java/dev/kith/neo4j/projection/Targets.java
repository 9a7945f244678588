package dev.kith.neo4j.projection;

import dev.kith.graph.NodeLabels;
import dev.kith.method.Config;
import dev.kith.method.Parameter;
import dev.kith.method.Words;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.compat.Entities;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Selection;
import dev.kith.neo4j.value.Tokens;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.NotFoundException;

/** Finds the nodes that get output, and others that a configuration names. */
public final class Targets {
    private Targets() {}

    /** What can be checked without reading a node. */
    public static void validate(Config config, Source source) {
        if (!config.isGiven(Keys.TARGET_LABELS)) {
            return;
        }
        List<String> labels = Selection.names(config, Keys.TARGET_LABELS);
        if (source.rows().isEmpty()) {
            Tokens.requireLabels(labels, source.call().transaction);
        } else {
            labels.forEach(label -> holders(label, source.labels()));
        }
    }

    /** In ascending order; all nodes unless the configuration names some. */
    public static int[] of(Config config, Nodes nodes) {
        List<String> labels = config.find(Keys.TARGET_LABELS).orElse(List.of());
        if (Keys.selectsAll(labels) || !(config.isGiven(Keys.TARGET_LABELS) || config.isGiven(Keys.TARGET_NODES))) {
            return nodes.all();
        }
        Call call = nodes.call();
        BitSet targets = new BitSet();
        NodeLabels own = nodes.ownLabels();
        if (own != null) {
            labels.forEach(label ->
                    holders(label, own).stream().filter(nodes.isGone().negate()).forEach(targets::set));
        } else if (!labels.isEmpty()) {
            NodeScan.anyMatch(labels, call.transaction, stored -> {
                call.job.check();
                int node = projected(Entities.id(stored), nodes);
                if (node != NodeIds.ABSENT) {
                    targets.set(node);
                }
                return false;
            });
        }
        if (!labels.isEmpty() && targets.isEmpty()) {
            throw new KithException(
                    "No node of the graph has one of the targetLabels %s. Add them to its nodeLabels.",
                    Words.show(labels));
        }
        Arrays.stream(listed(config, Keys.TARGET_NODES, nodes)).forEach(targets::set);
        if (targets.isEmpty()) {
            call.job.warn("targetNodes is empty, so no node gets output. Leave it out to select all.");
        }
        return targets.stream().toArray();
    }

    /** A key that takes nodes in the forms that {@code targetNodes} does. */
    public static Parameter<List<Object>> nodeList(String name) {
        return Parameter.of(name, Keys.TARGET_NODES.accepts(), Keys.TARGET_NODES.parser());
    }

    /** The nodes under such a key, ascending and without repeats, at a cost that follows their number alone. */
    public static int[] listed(Config config, Parameter<List<Object>> key, Nodes nodes) {
        return config.find(key).orElse(List.of()).stream()
                .mapToInt(given -> {
                    nodes.call().job.check();
                    int node = find(given, nodes);
                    if (node == NodeIds.ABSENT) {
                        throw new KithException(
                                "The graph does not hold the %s %s. Project it too, or take it out of %s.",
                                key.name().replace("Nodes", ""),
                                given instanceof Node stored ? Entities.describe(stored) : "node " + Words.show(given),
                                key.name());
                    }
                    return node;
                })
                .sorted()
                .distinct()
                .toArray();
    }

    /** A node in a form that {@code targetNodes} takes; {@link NodeIds#ABSENT} if the graph does not hold it. */
    public static int find(Object given, Nodes nodes) {
        return projected(storeId(given, nodes.call()), nodes);
    }

    private static BitSet holders(String label, NodeLabels own) {
        BitSet holders = own.nodesByLabel().get(label);
        if (holders == null) {
            throw new KithException(
                    "The graph has no label %s, since it has only those given as sourceNodeLabels and targetNodeLabels. %s",
                    Words.show(label), Words.suggest(label, own.nodesByLabel().keySet(), "labels"));
        }
        return holders;
    }

    private static int projected(long id, Nodes nodes) {
        int node = nodes.ids().nodeOf(id);
        return node == NodeIds.ABSENT || nodes.isGone().test(node) ? NodeIds.ABSENT : node;
    }

    private static long storeId(Object target, Call call) {
        if (target instanceof Long id) {
            return id;
        }
        try {
            return Entities.id(
                    target instanceof Node node ? node : call.transaction.getNodeByElementId(target.toString()));
        } catch (NotFoundException | IllegalArgumentException noSuchNode) {
            return -1;
        }
    }
}
