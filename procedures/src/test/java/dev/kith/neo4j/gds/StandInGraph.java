package dev.kith.neo4j.gds;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;

/**
 * The data behind a stand-in GraphStore. It has one undirected type, ROAD, whose {@code weight} is aggregated by SUM.
 *
 * @param originalIds the store id of each node
 * @param labels the single label of each node
 * @param properties mutable, by property key
 */
public record StandInGraph(
        List<Long> originalIds, List<String> labels, Map<String, Property> properties, List<Arc> arcs) {
    public record Arc(long source, long target, double weight) {}

    public record Property(Set<String> labels, LongFunction<Object> values, boolean isVector) {}
}
