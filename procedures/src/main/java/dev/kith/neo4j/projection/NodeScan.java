package dev.kith.neo4j.projection;

import dev.kith.graph.Graph;
import dev.kith.graph.GraphBuilder;
import dev.kith.method.Parameter;
import dev.kith.method.Words;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.compat.Entities;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Selection;
import dev.kith.neo4j.value.StoredValues;
import dev.kith.runtime.KithException;
import dev.kith.runtime.ParallelSort;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.ResourceIterator;
import org.neo4j.graphdb.Transaction;

/** Finds the nodes of a selection and puts them in order. */
public final class NodeScan {
    /** Finds a node's key, on any thread. */
    public interface KeyReader {
        @Nullable
        Object keyOf(int node, Node stored, Transaction reader);
    }

    private NodeScan() {}

    /** The peak while reading, the result included. */
    public static long bytes(long nodes, Selection selection) {
        return nodes
                * (NodeIds.MAX_BYTES_PER_NODE + 16 + (selection.config().isGiven(Keys.NODE_KEY_PROPERTY) ? 160 : 0));
    }

    /** In the order of the key property if there is one, else of store ids. */
    static NodeIds read(Selection selection, long expected, Call call) {
        call.job.phase("reading nodes");
        LongArrayList found = new LongArrayList((int) Math.min(expected, Graph.MAX_SIZE));
        LongOpenHashSet seen = selection.labels().size() > 1 ? new LongOpenHashSet() : null;
        anyMatch(selection.labels(), call.transaction, node -> {
            if (seen == null || seen.add(Entities.id(node))) {
                found.add(Entities.id(node));
            }
            if (found.size() % 4096 == 0) {
                GraphBuilder.checkSize(found.size() + 4096L, 0, true);
                call.job.check();
                call.job.progress(found.size(), expected);
            }
            return false;
        });
        long[] ids = found.toLongArray();
        // Each label's nodes arrive in order, and this sort merges such runs in one pass.
        Arrays.sort(ids);
        NodeIds byId = new NodeIds(ids);
        return selection
                .config()
                .find(Keys.NODE_KEY_PROPERTY)
                .map(key -> orderBy(key, byId, call))
                .orElse(byId);
    }

    /** Tests the nodes with any of the labels, or all nodes, until one passes. A node is tested once for each label. */
    static boolean anyMatch(List<String> labels, Transaction transaction, Predicate<Node> test) {
        for (int i = 0; i < Math.max(1, labels.size()); i++) {
            try (ResourceIterator<Node> nodes = labels.isEmpty()
                    ? transaction.getAllNodes().iterator()
                    : transaction.findNodes(Label.label(labels.get(i)))) {
                while (nodes.hasNext()) {
                    if (test.test(nodes.next())) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** The text by which keys are compared. A UUID has that of its string form. */
    public static String formatKey(Object key) {
        return (key instanceof Double || key instanceof Float
                        ? Parameter.whole(key).<Object>map(whole -> whole).orElse(key)
                        : StoredValues.asList(key))
                .toString();
    }

    public static NodeIds orderBy(String property, NodeIds byId, Call call) {
        return orderBy(
                property, byId, call, (node, stored, reader) -> Entities.settledProperty(reader, stored, property));
    }

    /** Keys are compared as text, shortest first, so that 10, 10.0 and '10' all sort alike and after 9. */
    public static NodeIds orderBy(String property, NodeIds byId, Call call, KeyReader source) {
        Nodes nodes = new Nodes(call, byId, node -> false);
        String[] keys = new String[byId.count()];
        nodes.read(nodes.all(), (node, stored, reader) -> {
            Object key = source.keyOf(node, stored, reader);
            if (key == null) {
                throw new KithException(
                        "The %s has no %s, but a nodeKeyProperty must be on every node. Set it, or project fewer labels.",
                        Entities.describe(stored), Words.show(property));
            }
            keys[node] = formatKey(key);
        });
        int[] present = IntStream.range(0, keys.length)
                .filter(node -> keys[node] != null)
                .toArray();
        IntComparator byKey = (a, b) ->
                keys[a].length() != keys[b].length() ? keys[a].length() - keys[b].length() : keys[a].compareTo(keys[b]);
        int[] order = ParallelSort.sorted(present, byKey, call.job);
        for (int i = 1; i < order.length; i++) {
            if (keys[order[i]].equals(keys[order[i - 1]])) {
                throw new KithException(
                        "Two nodes have the %s %s, but a nodeKeyProperty must be unique. Use another, or leave it out.",
                        Words.show(property), Words.show(keys[order[i]]));
            }
        }
        return new NodeIds(Arrays.stream(order).mapToLong(byId::idOf).toArray());
    }
}
