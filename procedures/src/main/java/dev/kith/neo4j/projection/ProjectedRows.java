package dev.kith.neo4j.projection;

import dev.kith.graph.EdgeList;
import dev.kith.graph.NodeLabels;
import dev.kith.graph.Relationships;
import dev.kith.graph.Timestamps;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.value.Moment;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a Cypher projection keeps beside its graph, because the store need not hold it. Not to be written to.
 *
 * @param edges unmerged, in the order of the rows
 * @param types positions in {@code typeNames}; null if there is only one
 * @param earliestTime as it was given; null without times
 */
public record ProjectedRows(
        NodeLabels labels,
        EdgeList edges,
        int @Nullable [] types,
        List<String> typeNames,
        @Nullable Timestamps times,
        @Nullable Moment earliestTime) {
    private static final long NO_ID = -1;

    /** What times with remainders add to sorting: the remainders, the offsets and their order. */
    private static final int SORTING_BYTES_PER_REMAINDER = 24;

    public long bytes() {
        return EdgeList.bytes(edges.size(), edges.isWeighted())
                + (types == null ? 0 : 4L * types.length)
                + (times == null ? 0 : (times.remainders() == null ? 8L : 12L) * times.size())
                + labels.nodesByLabel().values().stream()
                        .mapToLong(holders -> holders.size() / 8)
                        .sum();
    }

    /** Sorted for each call that asks, so that a projection does not pay for what few methods need. */
    public Relationships relationships(Call call) {
        long remainderCount = times == null || times.remainders() == null ? 0 : times.size();
        call.reserveMore(Projector.sortingBytes(edges.size()) + SORTING_BYTES_PER_REMAINDER * remainderCount);
        call.job.phase("sorting relationships");
        long[] ids = new long[edges.size()];
        Arrays.fill(ids, NO_ID);
        return RelationshipOrder.sort(
                new Relationships(edges, ids, types == null ? new int[ids.length] : types, typeNames, null),
                times,
                call.job);
    }
}
