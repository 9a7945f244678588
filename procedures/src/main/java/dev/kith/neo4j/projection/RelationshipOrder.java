package dev.kith.neo4j.projection;

import dev.kith.graph.EdgeList;
import dev.kith.graph.Relationships;
import dev.kith.graph.Timestamps;
import dev.kith.runtime.Job;
import dev.kith.runtime.ParallelSort;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Orders relationships by what they are. The order of reading depends on the route, and so on unrelated data. */
public final class RelationshipOrder {
    private RelationshipOrder() {}

    /** For relationships without times. */
    public static Relationships sort(Relationships read, Job job) {
        return sort(read, null, job);
    }

    /** The result takes its times from {@code timestamps}, which are in the order of {@code read}. */
    public static Relationships sort(Relationships read, @Nullable Timestamps timestamps, Job job) {
        EdgeList edges = read.edges();
        IntComparator byContent = IntComparator.comparingInt(edges::source)
                .thenComparing(IntComparator.comparingInt(edges::target))
                .thenComparing((IntComparator) (a, b) -> timestamps == null ? 0 : timestamps.compare(a, b))
                .thenComparing(IntComparator.comparingInt(edge -> read.types()[edge]))
                .thenComparing(IntComparator.comparingDouble(edges::weight))
                .thenComparing(IntComparator.comparingLong(edge -> read.ids()[edge]));
        int[] order = ParallelSort.sorted(IntStream.range(0, edges.size()).toArray(), byContent, job);

        EdgeList sorted = new EdgeList(order.length, edges.isWeighted());
        for (int edge : order) {
            sorted.add(edges.source(edge), edges.target(edge), edges.weight(edge));
        }
        Timestamps sortedTimes = timestamps == null ? null : timestamps.selectTimes(order);
        return new Relationships(
                sorted,
                Arrays.stream(order).mapToLong(edge -> read.ids()[edge]).toArray(),
                Arrays.stream(order).map(edge -> read.types()[edge]).toArray(),
                read.typeNames(),
                sortedTimes == null ? null : sortedTimes.toDoubles(job),
                sortedTimes);
    }
}
