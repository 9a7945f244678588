package dev.kith.neo4j.projection;

import dev.kith.graph.EdgeList;
import dev.kith.graph.Graph;
import dev.kith.graph.GraphBuilder;
import dev.kith.graph.NodeLabels;
import dev.kith.graph.Relationships;
import dev.kith.method.Size;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Selection;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import org.neo4j.graphdb.Label;

/** Reads a selection from the store into memory, reserving what it takes as it goes. */
public final class Projector {
    /** Growing a list by half holds the old and the new one at once. */
    private static final double GROWTH = 2.5;

    /** Two ends, a weight, an id, a type, a time and a place in the order. */
    private static final int BYTES_PER_RELATIONSHIP = 40;

    private static final int RESERVED_AT_A_TIME = 1 << 12;

    private final Selection selection;
    private final Call call;
    private final StoreCounts counts;

    Projector(Selection selection, Call call) {
        this.selection = selection;
        this.call = call;
        this.counts = StoreCounts.of(selection, call);
    }

    /** No larger than the selection. A call that does not fit even at this size is refused before any reading. */
    Size leastSize() {
        return size(counts.leastNodes(), counts.leastEdges());
    }

    /** No smaller than the selection. */
    Size greatestSize() {
        return size(counts.nodes(), counts.edges());
    }

    /** The peak of projecting. */
    long bytes(Size size) {
        return NodeScan.bytes(size.nodes(), selection)
                + GraphBuilder.bytes(size.nodes(), size.edges(), size.directed(), size.weighted());
    }

    /** What the graph of a finished projection takes. */
    public static long graphBytes(Size size) {
        return 4 * size.nodes() + size.arcs() * (size.weighted() ? 8 : 4);
    }

    NodeIds readNodes() {
        GraphBuilder.checkSize(counts.leastNodes(), counts.leastEdges(), selection.isDirected());
        call.reserveAtLeast(bytes(size(counts.nodes(), counts.leastEdges())));
        return NodeScan.read(selection, counts.nodes(), call);
    }

    Graph readGraph(Nodes nodes) {
        EdgeList edges = new EdgeList((int) counts.leastEdges(), selection.isWeighted());
        RelationshipScan.Sink sink = (_, _, source, target, weight, _) -> {
            if (edges.size() == edges.capacity()) {
                grow(edges, nodes.count());
            }
            edges.add(source, target, weight);
        };
        new RelationshipScan(selection, nodes, sink).runInAnyOrder(counts);
        call.job.phase("building the graph");
        return GraphBuilder.build(nodes.count(), edges, selection.isDirected(), call.job);
    }

    /** The counts only bound a filtered selection, and other transactions may add to any. */
    private void grow(EdgeList edges, int nodeCount) {
        long full = edges.size();
        GraphBuilder.checkSize(nodeCount, full + 1, selection.isDirected());
        long ceiling = full < counts.edges() ? counts.edges() : Long.MAX_VALUE;
        long room = Math.min(
                full + Math.max(full / 2, 1 << 16), Math.min(ceiling, GraphBuilder.maxEdges(selection.isDirected())));
        call.reserveAtLeast(bytes(size(nodeCount, room)));
        edges.ensureCapacity((int) room);
    }

    /** The peak of {@link #readRelationships}: the lists as they have grown, the arrays cut from them, and the sorted copy. */
    public static long relationshipBytes(long count) {
        return (long) ((GROWTH + 1) * count * BYTES_PER_RELATIONSHIP);
    }

    /** The peak of sorting relationships that are in memory already: ids and types for them, and the sorted copy. */
    public static long sortingBytes(long count) {
        return count * (12 + BYTES_PER_RELATIONSHIP);
    }

    /** As they are in the store now, but only between nodes that {@code graph} joins. */
    Relationships readRelationships(Nodes nodes, Graph graph) {
        GraphBuilder.checkSize(nodes.count(), counts.leastEdges(), true);
        EdgeList edges = new EdgeList(0, selection.isWeighted());
        LongArrayList ids = new LongArrayList();
        List<String> types = new ArrayList<>();
        TimeCollector times = selection
                .config()
                .find(Keys.TIME_PROPERTY)
                .map(TimeCollector::new)
                .orElse(null);
        new RelationshipScan(selection, nodes, (id, type, source, target, weight, time) -> {
                    if (!nodes.isGone().test(source)
                            && !nodes.isGone().test(target)
                            && graph.findArc(source, target) >= 0) {
                        if (ids.size() % RESERVED_AT_A_TIME == 0) {
                            call.reserveMore(relationshipBytes(RESERVED_AT_A_TIME));
                        }
                        types.add(type);
                        ids.add(id);
                        edges.add(source, target, weight);
                        if (times != null && time != null) {
                            times.addTime(time);
                        }
                    }
                })
                .runInAnyOrder(counts);
        List<String> typeNames = types.stream().distinct().sorted().toList();
        Relationships asRead = new Relationships(
                edges,
                ids.toLongArray(),
                types.stream()
                        .mapToInt(type -> Collections.binarySearch(typeNames, type))
                        .toArray(),
                typeNames,
                null);
        return RelationshipOrder.sort(asRead, times == null ? null : times.toTimestamps(), call.job);
    }

    static NodeLabels readLabels(Nodes nodes) {
        int words = nodes.count() / Long.SIZE + 1;
        Map<String, AtomicLongArray> bits = new ConcurrentHashMap<>();
        nodes.read(nodes.all(), (node, stored, reader) -> {
            for (Label label : stored.getLabels()) {
                AtomicLongArray holders = bits.get(label.name());
                if (holders == null) {
                    holders = bits.computeIfAbsent(label.name(), name -> {
                        nodes.call().reserveMore(2L * Long.BYTES * words);
                        return new AtomicLongArray(words);
                    });
                }
                holders.accumulateAndGet(node / Long.SIZE, 1L << node, (a, b) -> a | b);
            }
        });
        SortedMap<String, BitSet> byLabel = new TreeMap<>();
        bits.forEach((label, holders) -> byLabel.put(
                label,
                BitSet.valueOf(IntStream.range(0, words).mapToLong(holders::get).toArray())));
        return new NodeLabels(byLabel);
    }

    private Size size(long nodes, long edges) {
        return selection.size(nodes, edges, call.job.threads());
    }
}
