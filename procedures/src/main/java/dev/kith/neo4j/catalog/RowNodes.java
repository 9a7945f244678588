package dev.kith.neo4j.catalog;

import dev.kith.graph.GraphBuilder;
import dev.kith.graph.NodeLabels;
import dev.kith.method.Config;
import dev.kith.method.Words;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.call.TransactionMemory;
import dev.kith.neo4j.compat.Entities;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Selection;
import dev.kith.neo4j.projection.NodeIds;
import dev.kith.neo4j.projection.NodeScan;
import dev.kith.neo4j.value.Column;
import dev.kith.neo4j.value.StoredValues;
import dev.kith.neo4j.value.Tokens;
import dev.kith.runtime.KithException;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.lang.reflect.Array;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.NotFoundException;
import org.neo4j.graphdb.Vector;
import org.neo4j.graphdb.spatial.Point;

/**
 * Collects the nodes of a Cypher projection, numbered as they arrive. A node has every label and property that any row
 * gives it, and two values for one property are an error, so the order of rows decides nothing.
 */
final class RowNodes {
    /** A hash table and a list, each while it grows. */
    private static final int BYTES_PER_NODE = 48 + 20;

    private static final int BYTES_PER_REFERENCE = 10;
    private static final int BYTES_PER_NAME = 256;
    private static final int MAX_SPARSITY = 8;

    private final TransactionMemory memory;
    private final Long2IntOpenHashMap byId = new Long2IntOpenHashMap();
    private final LongArrayList ids = new LongArrayList();
    private final Map<String, BitSet> labels = new HashMap<>();
    private final BitSet withStoredLabels = new BitSet();
    private final Map<String, ObjectArrayList<@Nullable Object>> properties = new HashMap<>();

    /** One more than the number, or 0. It spares most look-ups the hash table and its two cache misses. */
    private int[] byLowId = {};

    RowNodes(TransactionMemory memory) {
        this.memory = memory;
        byId.defaultReturnValue(NodeIds.ABSENT);
    }

    /** Gives the node's number. */
    int add(Node stored, RowData data, RowData.Key labelsKey, RowData.Key propertiesKey) {
        int node = number(Entities.id(stored));
        Object given = data.get(labelsKey);
        if (given instanceof Boolean takesStored) {
            if (takesStored && !withStoredLabels.get(node)) {
                withStoredLabels.set(node);
                addStoredLabels(node, stored);
            }
        } else if (given != null) {
            addLabels(node, given, labelsKey);
        }
        if (data.get(propertiesKey) != null) {
            data.properties(propertiesKey).forEach((name, value) -> addProperty(node, name.toString(), value));
        }
        return node;
    }

    long idOf(int node) {
        return ids.getLong(node);
    }

    /** The peak of {@link #inOrder}, {@link #places}, {@link #labels} and {@link #columns}. */
    long finishingBytes(Selection selection) {
        return NodeScan.bytes(ids.size(), selection)
                + ids.size() * (4 + 12L * properties.size())
                + labels.size() * (ids.size() / 8L + BYTES_PER_NAME);
    }

    /** Those that still exist, in the order of their key if there is one, else of their store ids. */
    NodeIds inOrder(Config config, Call call) {
        call.job.phase("ordering nodes");
        long[] sorted = ids.toLongArray();
        Arrays.sort(sorted);
        NodeIds existing = new NodeIds(IntStream.range(0, sorted.length)
                .peek(call.job::checkEvery)
                .mapToLong(node -> sorted[node])
                .filter(id -> Entities.node(call.transaction, id) != null)
                .toArray());
        String key = config.find(Keys.NODE_KEY_PROPERTY).orElse(null);
        if (key == null) {
            return existing;
        }
        if (!properties.containsKey(key)) {
            Tokens.requireProperties(List.of(key), call.transaction);
            return NodeScan.orderBy(key, existing, call);
        }
        Column keys = column(key, places(existing), existing.count());
        return NodeScan.orderBy(key, existing, call, (node, stored, reader) -> keys.values()[node]);
    }

    /** For each number, the node's place in {@code order}, or {@link NodeIds#ABSENT}. */
    int[] places(NodeIds order) {
        return ids.longStream().mapToInt(order::nodeOf).toArray();
    }

    NodeLabels labels(int[] places, Call call) {
        SortedMap<String, BitSet> byLabel = new TreeMap<>();
        labels.forEach((label, holders) -> {
            call.job.check();
            BitSet placed = new BitSet(places.length);
            holders.stream()
                    .map(node -> places[node])
                    .filter(place -> place != NodeIds.ABSENT)
                    .forEach(placed::set);
            if (!placed.isEmpty()) {
                byLabel.put(label, placed);
            }
        });
        return new NodeLabels(byLabel);
    }

    List<Column> columns(int[] places, int count, Call call) {
        return properties.keySet().stream()
                .sorted()
                .peek(name -> call.job.check())
                .map(name -> column(name, places, count))
                .toList();
    }

    private Column column(String name, int[] places, int count) {
        List<@Nullable Object> given = Objects.requireNonNull(properties.get(name));
        if (given.isEmpty()) {
            throw new KithException(
                    "The node property %s is null in every row. Check its name, or leave it out.", Words.show(name));
        }
        @Nullable Object[] values = new Object[count];
        for (int node = 0; node < given.size(); node++) {
            if (places[node] != NodeIds.ABSENT) {
                values[places[node]] = given.get(node);
            }
        }
        return Column.ofHolders(name, values);
    }

    private int number(long id) {
        if (id >= 0 && id < byLowId.length && byLowId[(int) id] > 0) {
            return byLowId[(int) id] - 1;
        }
        int node = numberByHash(id);
        if (id >= byLowId.length && id < Math.min((long) MAX_SPARSITY * ids.size(), Integer.MAX_VALUE / 2)) {
            int length = (int) (id + id / 2 + 1);
            memory.take(2L * Integer.BYTES * (length - byLowId.length));
            byLowId = Arrays.copyOf(byLowId, length);
        }
        if (id < byLowId.length) {
            byLowId[(int) id] = node + 1;
        }
        return node;
    }

    private int numberByHash(long id) {
        int node = byId.get(id);
        if (node != NodeIds.ABSENT) {
            return node;
        }
        if (id < 0) {
            throw new KithException("A virtual node cannot be projected. Pass nodes that are in the database.");
        }
        GraphBuilder.checkSize(ids.size() + 1L, 0, true);
        memory.take(BYTES_PER_NODE);
        byId.put(id, ids.size());
        ids.add(id);
        return ids.size() - 1;
    }

    private void addStoredLabels(int node, Node stored) {
        try {
            stored.getLabels().forEach(label -> addLabel(node, label.name()));
        } catch (NotFoundException deletedMeanwhile) {
            // It will be left out.
        }
    }

    private void addLabels(int node, Object given, RowData.Key key) {
        for (Object label : StoredValues.asList(given) instanceof List<?> list ? list : List.of(given)) {
            if (!(label instanceof String name) || name.isBlank()) {
                throw RowData.wrong(key, "a name, a list of names such as labels(x), or true", given);
            }
            addLabel(node, name);
        }
    }

    private void addLabel(int node, String name) {
        BitSet holders = labels.get(name);
        if (holders == null) {
            memory.take(BYTES_PER_NAME + StoredValues.bytes(name));
            holders = new BitSet();
            labels.put(name, holders);
        }
        int bits = holders.size();
        holders.set(node);
        memory.take((holders.size() - bits) / 4);
    }

    private void addProperty(int node, String name, @Nullable Object given) {
        ObjectArrayList<@Nullable Object> values = properties.get(name);
        if (values == null) {
            memory.take(BYTES_PER_NAME + StoredValues.bytes(name));
            values = new ObjectArrayList<>();
            properties.put(name, values);
        }
        if (given == null) {
            return;
        }
        if (node >= values.size()) {
            memory.take((node + 1L - values.size()) * BYTES_PER_REFERENCE);
            while (node >= values.size()) {
                values.add(null);
            }
        }
        Object value = given instanceof List<?> list ? toArray(list) : given;
        Object earlier = values.get(node);
        if (earlier == null && value != null && isStorable(value)) {
            memory.take(StoredValues.bytes(value));
            values.set(node, value);
        } else if (earlier == null) {
            throw new KithException(
                    "The property %s of the node with id %d is %s, which a node cannot hold. Give a single value, or a"
                            + " list of values of one type without nulls.",
                    Words.show(name), idOf(node), Words.show(given));
        } else if (value == null || !StoredValues.areEqual(earlier, value)) {
            throw new KithException(
                    "The property %s of the node with id %d is %s in one row and %s in another. Give each node one"
                            + " value, whether it is the source or the target.",
                    Words.show(name), idOf(node), Words.show(earlier), Words.show(given));
        }
    }

    private static boolean isStorable(Object value) {
        return value instanceof Number
                || value.getClass().isArray()
                || value instanceof String
                || value instanceof Character
                || value instanceof Boolean
                || value instanceof Temporal
                || value instanceof TemporalAmount
                || value instanceof Point
                || value instanceof Vector
                || value instanceof UUID;
    }

    /** The array that Neo4j would store a list as; null if it would refuse. */
    private static @Nullable Object toArray(List<?> list) {
        if (list.stream().allMatch(Number.class::isInstance)) {
            return list.stream().allMatch(item -> StoredValues.typeOf(item) == StoredValues.ValueType.INTEGER)
                    ? list.stream()
                            .mapToLong(item -> ((Number) item).longValue())
                            .toArray()
                    : list.stream()
                            .mapToDouble(item -> ((Number) item).doubleValue())
                            .toArray();
        }
        Object first = list.get(0);
        if (first == null
                || StoredValues.isList(first)
                || !isStorable(first)
                || !list.stream().allMatch(first.getClass()::isInstance)) {
            return null;
        }
        Object array = Array.newInstance(first instanceof Boolean ? boolean.class : first.getClass(), list.size());
        for (int i = 0; i < list.size(); i++) {
            Array.set(array, i, list.get(i));
        }
        return array;
    }
}
