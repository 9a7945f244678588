package dev.kith.graph;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The relationships behind a graph, unmerged, for methods that must see each one. They are sorted by source, target,
 * time, type, weight and id.
 *
 * @param edges their ends and weights; once each, pointing as the orientation says
 * @param ids their ids in the store
 * @param types their positions in {@code typeNames}, which is sorted
 * @param times in the unit of the stored numbers, or in seconds for dates, from an unspecified origin; null without a
 *     time property
 * @param timestamps the stored times, exactly; null without a time property, and for derived relationships
 */
public record Relationships(
        EdgeList edges,
        long[] ids,
        int[] types,
        List<String> typeNames,
        double @Nullable [] times,
        @Nullable Timestamps timestamps) {
    public Relationships(EdgeList edges, long[] ids, int[] types, List<String> typeNames, double @Nullable [] times) {
        this(edges, ids, types, typeNames, times, null);
    }
}
