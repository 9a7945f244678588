package dev.kith.neo4j.catalog;

import dev.kith.graph.EdgeList;
import dev.kith.graph.GraphBuilder;
import dev.kith.graph.NodeLabels;
import dev.kith.graph.Timestamps;
import dev.kith.method.Config;
import dev.kith.method.Words;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.call.TransactionMemory;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Selection;
import dev.kith.neo4j.projection.NodeIds;
import dev.kith.neo4j.projection.ProjectedRows;
import dev.kith.neo4j.projection.RelationshipValues;
import dev.kith.neo4j.projection.TimeCollector;
import dev.kith.neo4j.value.Moment;
import dev.kith.neo4j.value.StoredValues;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects the relationships of a Cypher projection, between the numbers that {@link RowNodes} gives. */
final class RowRelationships {
    /** The type of a relationship that is given none, as in GDS. */
    private static final String UNTYPED = "__ALL__";

    private static final int BYTES_PER_TYPE = 256;

    /** Equal times may differ in form or zone, and the order of rows must not pick one. */
    private static final Comparator<Moment> BY_TIME = Comparator.comparingDouble(Moment::value)
            .thenComparingInt(Moment::remainder)
            .thenComparing(moment -> moment.given().getClass().getName())
            .thenComparing(moment -> moment.given().toString());

    private final Config config;
    private final TransactionMemory memory;
    private final RelationshipValues values;
    private final String weightProperty;
    private final @Nullable String timeProperty;
    private final Supplier<String> describeRow;

    private final IntArrayList types = new IntArrayList();
    private final @Nullable TimeCollector times;
    private final List<String> typeNames = new ArrayList<>();
    private final Object2IntOpenHashMap<String> typeNumbers = new Object2IntOpenHashMap<>();
    private EdgeList edges;
    private @Nullable Moment earliest;
    private int source;
    private int target;

    RowRelationships(Config config, RowNodes nodes, TransactionMemory memory) {
        this.config = config;
        this.memory = memory;
        values = new RelationshipValues(config.find(Keys.DEFAULT_WEIGHT).orElse(null));
        weightProperty = config.find(Keys.WEIGHT_PROPERTY).orElse(CypherKeys.WEIGHT);
        timeProperty = config.find(Keys.TIME_PROPERTY).orElse(null);
        times = timeProperty == null ? null : new TimeCollector(timeProperty);
        edges = new EdgeList(0, config.isGiven(Keys.WEIGHT_PROPERTY) || values.hasDefaultWeight());
        typeNumbers.defaultReturnValue(-1);
        describeRow = () -> "relationship from the node with id " + nodes.idOf(source) + " to that with id "
                + nodes.idOf(target) + ", in relationshipProperties";
    }

    void add(int from, int to, RowData data) {
        Map<?, ?> properties = data.properties(RowData.Key.PROPERTIES);
        boolean namesWeight = properties.containsKey(weightProperty);
        if (namesWeight && !edges.isWeighted() && !weightProperty.equals(timeProperty)) {
            if (edges.size() > 0) {
                // This refuses the row before, as it would have if that had come later.
                values.weight(weightProperty, null, describeRow);
            }
            edges = new EdgeList(0, true);
        }
        source = from;
        target = to;
        if (properties.size() > (namesWeight ? 1 : 0)) {
            requireUsed(properties);
        }
        int type = typeNumber(data.get(RowData.Key.TYPE));
        Moment time = timeProperty == null
                ? null
                : RelationshipValues.time(timeProperty, properties.get(timeProperty), describeRow);
        double weight =
                edges.isWeighted() ? values.weight(weightProperty, properties.get(weightProperty), describeRow) : 1;
        if (weight > 0) {
            if (edges.size() == edges.capacity()) {
                grow();
            }
            edges.add(from, to, weight);
            types.add(type);
            if (time != null) {
                addTime(time);
            }
        }
    }

    /** The configuration with what the rows have decided: the weight, and the direction of the whole. */
    Config settled() {
        values.requireSomeWeight();
        Config settled = edges.isWeighted() ? config.with(Keys.WEIGHT_PROPERTY, weightProperty) : config;
        List<String> undirected = config.find(CypherKeys.UNDIRECTED_TYPES).orElse(null);
        if (undirected == null || Keys.selectsAll(undirected)) {
            return settled;
        }
        for (String type : undirected) {
            if (!typeNames.contains(type)) {
                throw new KithException(
                        "undirectedRelationshipTypes names %s, but no row has that relationshipType. %s",
                        Words.show(type), Words.suggest(type, typeNames, "types"));
            }
        }
        return undirected.containsAll(typeNames) ? settled : settled.with(Keys.ORIENTATION, Keys.Orientation.NATURAL);
    }

    /**
     * Moves each end to its place and turns the relationships as {@code selection} says. One that has lost an end is
     * left out. In a directed graph, one of an undirected type becomes two.
     */
    ProjectedRows finish(int[] places, NodeLabels labels, Selection selection, Call call) {
        List<String> undirected = config.find(CypherKeys.UNDIRECTED_TYPES).orElse(List.of());
        BitSet bothWays = new BitSet();
        undirected.stream()
                .filter(type -> selection.isDirected())
                .forEach(type -> bothWays.set(typeNumbers.getInt(type)));
        EdgeList turned = config.get(Keys.ORIENTATION) == Keys.Orientation.REVERSE ? edges.reversed() : edges;
        long[] counts = new long[typeNames.size()];
        forEachKept(places, call.job, edge -> counts[types.getInt(edge)] += isDoubled(edge, bothWays) ? 2 : 1);
        long count = Arrays.stream(counts).sum();
        GraphBuilder.checkSize(places.length, count, selection.isDirected());
        call.reserveMore(GraphBuilder.bytes(places.length, count, selection.isDirected(), edges.isWeighted())
                + count * (times == null ? 4 : 8 + Timestamps.BYTES_PER_TIME));

        List<String> names = typeNames.stream()
                .filter(name -> counts[typeNumbers.getInt(name)] > 0)
                .sorted()
                .toList();
        int[] ranks = typeNames.stream()
                .mapToInt(name -> Collections.binarySearch(names, name))
                .toArray();
        EdgeList placed = new EdgeList((int) count, edges.isWeighted());
        int[] placedTypes = names.size() > 1 ? new int[(int) count] : null;
        int[] timeIndexes = new int[times == null ? 0 : (int) count];
        forEachKept(places, call.job, edge -> {
            int first = placed.size();
            placed.add(places[turned.source(edge)], places[turned.target(edge)], turned.weight(edge));
            if (isDoubled(edge, bothWays)) {
                placed.add(places[turned.target(edge)], places[turned.source(edge)], turned.weight(edge));
            }
            for (int copy = first; copy < placed.size(); copy++) {
                if (placedTypes != null) {
                    placedTypes[copy] = ranks[types.getInt(edge)];
                }
                if (times != null) {
                    timeIndexes[copy] = edge;
                }
            }
        });
        return new ProjectedRows(
                labels,
                placed,
                placedTypes,
                names,
                times == null ? null : times.toTimestamps().selectTimes(timeIndexes),
                earliest);
    }

    private void forEachKept(int[] places, Job job, IntConsumer action) {
        for (int edge = 0; edge < edges.size(); edge++) {
            job.checkEvery(edge);
            if (places[edges.source(edge)] != NodeIds.ABSENT && places[edges.target(edge)] != NodeIds.ABSENT) {
                action.accept(edge);
            }
        }
    }

    private boolean isDoubled(int edge, BitSet bothWays) {
        return bothWays.get(types.getInt(edge)) && edges.source(edge) != edges.target(edge);
    }

    private void requireUsed(Map<?, ?> properties) {
        for (Object name : properties.keySet()) {
            if (!name.equals(weightProperty) && !name.equals(timeProperty)) {
                throw new KithException(
                        "Nothing would use %s in relationshipProperties. Name it as relationshipWeightProperty or"
                                + " relationshipTimeProperty in the configuration, the fifth argument, or leave it out.",
                        Words.show(name));
            }
        }
    }

    private int typeNumber(@Nullable Object given) {
        Object type = given == null ? UNTYPED : given;
        int number = typeNumbers.getInt(type);
        if (number >= 0) {
            return number;
        }
        if (!(type instanceof String name) || name.isBlank()) {
            throw RowData.wrong(RowData.Key.TYPE, "a name, such as type(r)", type);
        }
        memory.take(BYTES_PER_TYPE + StoredValues.bytes(name));
        typeNumbers.put(name, typeNames.size());
        typeNames.add(name);
        return typeNames.size() - 1;
    }

    private void addTime(Moment time) {
        Objects.requireNonNull(times).addTime(time);
        if (earliest == null || isEarlier(time, earliest)) {
            earliest = time;
        }
    }

    private static boolean isEarlier(Moment a, Moment b) {
        return a.value() <= b.value() && !a.given().equals(b.given()) && BY_TIME.compare(a, b) < 0;
    }

    /** By half. The old lists are copied one at a time, and are garbage after that. */
    private void grow() {
        long full = edges.size();
        GraphBuilder.checkSize(0, full + 1, true);
        int room = (int) Math.min(full + Math.max(full / 2, 1 << 8), GraphBuilder.maxEdges(true));
        long bytesEach = EdgeList.bytes(1, edges.isWeighted()) + 4 + (times == null ? 0 : Timestamps.BYTES_PER_TIME);
        memory.take((room - full) * bytesEach * 3 / 2);
        edges.ensureCapacity(room);
        types.ensureCapacity(room);
        if (times != null) {
            times.ensureCapacity(room);
        }
    }
}
