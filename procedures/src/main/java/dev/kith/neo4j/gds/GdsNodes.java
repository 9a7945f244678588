package dev.kith.neo4j.gds;

import dev.kith.graph.NodeLabels;
import dev.kith.method.Words;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Selection;
import dev.kith.neo4j.projection.NodeIds;
import dev.kith.neo4j.value.Column;
import dev.kith.neo4j.value.StoredValues;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import dev.kith.runtime.ParallelSort;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The selected nodes of a GDS graph, ordered as a projection from the store is, so that both give the same result. */
final class GdsNodes {
    /** A few reflective calls. */
    private static final int WORK_PER_NODE = 64;

    final NodeIds ids;

    private final GdsGraph gds;
    private final Call call;
    private final Job job;
    private final int[] toGds;
    private final int[] fromGds;

    GdsNodes(GdsGraph gds, Selection selection, Call call) {
        this.gds = gds;
        this.call = call;
        job = call.job;
        job.phase("reading nodes");
        fromGds = new int[(int) gds.nodeCount()];
        long[] rank = new long[fromGds.length];
        Optional<String> key = selection.config().find(Keys.NODE_KEY_PROPERTY);
        IntFunction<@Nullable Object> keys = key.isPresent() ? gds.values(key.get()) : gds::storeId;
        job.forEach(fromGds.length, WORK_PER_NODE, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                if (!gds.hasAny(node, selection.labels())) {
                    fromGds[node] = NodeIds.ABSENT;
                } else if (keys.apply(node) instanceof Long value) {
                    rank[node] = value;
                } else {
                    throw badKey(key, "the node with id " + gds.storeId(node) + " has no such value");
                }
            }
        });
        int[] selected = IntStream.range(0, fromGds.length)
                .filter(node -> fromGds[node] != NodeIds.ABSENT)
                .toArray();
        toGds = ParallelSort.sorted(selected, (a, b) -> Long.compare(rank[a], rank[b]), job);
        long[] storeIds = new long[toGds.length];
        job.forEach(toGds.length, WORK_PER_NODE, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                if (node > 0 && rank[toGds[node]] == rank[toGds[node - 1]]) {
                    throw badKey(key, "two nodes have the value " + rank[toGds[node]]);
                }
                fromGds[toGds[node]] = node;
                storeIds[node] = gds.storeId(toGds[node]);
            }
        });
        ids = new NodeIds(storeIds);
    }

    /** What is kept for so many nodes out of all, with the arrays that {@link #forGds} fills. */
    static long bytes(long selected, long all) {
        return (NodeIds.MAX_BYTES_PER_NODE + 8) * selected + 16 * all;
    }

    int count() {
        return toGds.length;
    }

    int toGds(int node) {
        return toGds[node];
    }

    /** {@link NodeIds#ABSENT} for one that is not selected. */
    int fromGds(long gdsNode) {
        return fromGds[(int) gdsNode];
    }

    List<String> labelsOf(int node) {
        return gds.labelsOf(toGds[node]);
    }

    NodeLabels labels() {
        call.reserveMore(gds.labels().size() * (count() / 4L));
        SortedMap<String, BitSet> byLabel = new TreeMap<>();
        for (int node = 0; node < count(); node++) {
            job.checkEvery(node);
            for (String label : labelsOf(node)) {
                byLabel.computeIfAbsent(label, fresh -> new BitSet()).set(node);
            }
        }
        byLabel.remove(GdsGraph.ANY);
        return new NodeLabels(byLabel);
    }

    /** Lists stay GDS's own arrays. */
    Column column(String property) {
        job.phase("reading " + property);
        IntFunction<@Nullable Object> held = gds.values(property);
        @Nullable Object[] values = new Object[count()];
        job.forEach(values.length, WORK_PER_NODE, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                values[node] = held.apply(toGds[node]);
            }
        });
        return new Column(property, values);
    }

    /**
     * A result as {@link GdsGraph#put} takes it. GDS's algorithms expect a vector everywhere, so a node without one gets
     * zeros, as an isolated node does from GDS's fastRP.
     */
    Object forGds(Column column) {
        Object sample = column.sample()
                .orElseThrow(() -> new KithException(
                        "No node got a value, so there is nothing to add to the GDS graph %s. Call stats to see why.",
                        Words.show(gds.name)));
        Object filler = sample instanceof Long
                ? (Object) GdsGraph.NO_INTEGER
                : Array.newInstance(sample.getClass().getComponentType(), StoredValues.width(sample));
        Object values = Array.newInstance(sample instanceof Long ? long.class : sample.getClass(), fromGds.length);
        job.forEach(fromGds.length, WORK_PER_NODE, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                Object value = fromGds[node] == NodeIds.ABSENT ? null : column.values()[fromGds[node]];
                Array.set(values, node, value == null ? filler : value);
            }
        });
        long gaps =
                Arrays.stream(column.values()).filter(value -> value == null).count();
        if (gaps > 0) {
            job.warn("In the GDS graph, " + Words.show(column.name()) + " is "
                    + (sample instanceof Long ? "GDS's mark for a missing integer, " + filler + "," : "all zeros")
                    + " on " + Words.count(gaps, "node") + " without a result.");
        }
        return values;
    }

    private KithException badKey(Optional<String> key, String fault) {
        return new KithException(
                "The nodeKeyProperty %s must be a unique integer on every node of the GDS graph %s, but %s. Use"
                        + " another, or leave it out.",
                Words.show(key.orElse("")), Words.show(gds.name), fault);
    }
}
