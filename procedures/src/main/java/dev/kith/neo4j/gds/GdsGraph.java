package dev.kith.neo4j.gds;

import dev.kith.method.Words;
import dev.kith.neo4j.call.Owner;
import dev.kith.runtime.KithException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A graph in GDS's catalog, in Kith's terms. Its nodes are numbered as GDS numbers them. Any thread may read it. */
final class GdsGraph {
    /** The label, or the type, of a graph that was projected with '*'. */
    static final String ANY = "__ALL__";

    /** What GDS holds for an integer that a node lacks. */
    static final long NO_INTEGER = Long.MIN_VALUE;

    final String name;

    private final GdsApi api = GdsApi.get();
    private final Owner owner;
    private final Object store;
    private final Object nodes;
    private final Object idTranslator;
    private final SortedMap<String, Object> labels;
    private final SortedMap<String, Object> types;

    /** Looks only among the owner's graphs, even where GDS would show an administrator those of others. */
    GdsGraph(String name, Owner owner) {
        this.name = name;
        this.owner = owner;
        Map<String, Object> own = ownStores();
        Object found = own.get(name);
        if (found == null) {
            throw new KithException(
                    "You have no GDS graph named %s in this database. %s To make one, call gds.graph.project.",
                    Words.show(name), Words.suggest(name, own.keySet(), "graphs"));
        }
        store = found;
        nodes = api.nodes.call(Object.class, store);
        idTranslator = api.idTranslator.call(Object.class, store);
        labels = byName(api.labels.callForList(store));
        types = byName(api.types.callForList(store));
    }

    long nodeCount() {
        return api.nodeCount.call(Long.class, store);
    }

    long nodeCount(String label) {
        return api.labelCount.call(Long.class, nodes, require(labels, label, "label", "labels"));
    }

    /** The id that the node had when GDS projected it. */
    long storeId(int node) {
        return api.storeId.call(Long.class, idTranslator, (long) node);
    }

    Set<String> labels() {
        return labels.keySet();
    }

    List<String> labelsOf(int node) {
        return api.labelsOfNode.callForList(nodes, (long) node).stream()
                .map(this::nameOf)
                .toList();
    }

    /** Whether a node has one of these labels. No labels stand for all. */
    boolean hasAny(int node, Collection<String> wanted) {
        return wanted.isEmpty() || labelsOf(node).stream().anyMatch(wanted::contains);
    }

    Set<String> properties() {
        return names(api.propertyKeys.callForList(store));
    }

    /** Each node's value, or null. GDS keeps a default for the nodes of labels without the property, and marks gaps. */
    IntFunction<@Nullable Object> values(String property) {
        Object values = api.propertyValues.call(Object.class, api.property.call(Object.class, store, property));
        Set<String> holding = labels.entrySet().stream()
                .filter(label -> api.labelHasProperty.call(Boolean.class, store, label.getValue(), property))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        boolean everywhere = holding.size() == labels.size();
        return node -> {
            Object value =
                    everywhere || hasAny(node, holding) ? api.valueOfNode.callForNullable(values, (long) node) : null;
            boolean isGap = (value instanceof Long whole && whole == NO_INTEGER)
                    || (value instanceof Double real && real.isNaN());
            return isGap ? null : value;
        };
    }

    /**
     * Adds a property to these labels, or to all, in place of any of that name.
     *
     * @param values one for every node: a {@code long[]}, or an array of {@code float[]} or of {@code long[]}
     */
    void put(String property, Object values, List<String> toLabels) {
        if (!store.equals(ownStores().get(name))) {
            throw new KithException(
                    "The GDS graph %s was dropped during this call. Project it again.", Words.show(name));
        }
        Object adapted = values instanceof long[]
                ? api.longValues.call(Object.class, null, api.hugeLongs.call(Object.class, null, values))
                : api.arrayValues.call(Object.class, null, api.hugeArrays.call(Object.class, null, values));
        Set<Object> holders = (toLabels.isEmpty() ? labels() : toLabels)
                .stream()
                        .map(label -> require(labels, label, "label", "labels"))
                        .collect(Collectors.toSet());
        if (properties().contains(property)) {
            api.removeProperty.callForNullable(store, property);
        }
        api.addProperty.callForNullable(store, holders, property, adapted);
    }

    /** The types of these names, or all, sorted by name. */
    List<Type> types(List<String> names) {
        return (names.isEmpty() ? types.keySet() : names)
                .stream().sorted().map(Type::new).toList();
    }

    /** The relationships of one type. An undirected one is held as two arcs, one from each end. */
    final class Type {
        final String name;
        final boolean isUndirected;
        final long arcCount;
        final Set<String> properties;

        private final Object type;

        private Type(String name) {
            this.name = name;
            type = require(types, name, "relationship type", "types");
            Object schema = api.relationshipSchema.call(Object.class, api.schema.call(Object.class, store));
            isUndirected = api.isUndirected.call(Boolean.class, schema, type);
            arcCount = api.arcCount.call(Long.class, store, type);
            properties = names(api.weightKeys.callForList(store, type));
        }

        /** Whether GDS added up this property where it merged parallel arcs. */
        boolean addsUp(String property) {
            Object weights = api.weights.call(Object.class, store, type, property);
            Object schema = api.weightSchema.call(Object.class, weights);
            return Set.of("SUM", "COUNT")
                    .contains(api.aggregation.call(Enum.class, schema).name());
        }

        /** The arcs with this weight, which is NaN where it is missing. */
        Arcs arcs(Optional<String> weight) {
            Object graph = api.graphOfType.call(Object.class, store, type, weight.filter(properties::contains));
            return visitor -> {
                Object own = api.concurrentCopy.call(Object.class, graph);
                Object consumer = api.consumer(visitor);
                return node -> api.forEachArc.callForNullable(own, (long) node, Double.NaN, consumer);
            };
        }
    }

    interface Arcs {
        /** For one thread: takes a node, and shows the visitor the arcs that leave it. */
        IntConsumer reader(GdsApi.ArcVisitor visitor);
    }

    private Map<String, Object> ownStores() {
        Object database = api.databaseId.call(Object.class, null, owner.database());
        Map<String, Object> stores = new HashMap<>();
        for (Object entry : api.entriesOfUser.callForList(null, owner.user(), database)) {
            stores.put(
                    api.graphName.call(String.class, api.entryConfig.call(Object.class, entry)),
                    api.entryStore.call(Object.class, entry));
        }
        return stores;
    }

    private Object require(Map<String, Object> known, String wanted, String singular, String plural) {
        Object found = known.get(wanted);
        if (found == null) {
            throw new KithException(
                    "The GDS graph %s has no %s %s. %s",
                    Words.show(name),
                    singular,
                    Words.show(wanted),
                    known.keySet().equals(Set.of(ANY))
                            ? "It does not tell " + plural + " apart. Name them in gds.graph.project."
                            : Words.suggest(wanted, known.keySet(), plural));
        }
        return found;
    }

    private SortedMap<String, Object> byName(List<Object> elements) {
        SortedMap<String, Object> named = new TreeMap<>();
        elements.forEach(element -> named.put(nameOf(element), element));
        return named;
    }

    private String nameOf(Object element) {
        return api.elementName.call(String.class, element);
    }

    private static Set<String> names(List<Object> keys) {
        return keys.stream().map(Object::toString).collect(Collectors.toSet());
    }
}
