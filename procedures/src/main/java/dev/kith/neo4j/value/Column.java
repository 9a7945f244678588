package dev.kith.neo4j.value;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A property in memory. Not to be written to.
 *
 * @param values for each projected node, or each edge, a value that Neo4j can store, or null
 * @param scope the nodes that it was made for, or null for all; a write leaves the others as they are
 */
public record Column(
        String name, @Nullable Object[] values, @Nullable BitSet scope) {
    public Column(String name, @Nullable Object[] values) {
        this(name, values, null);
    }

    /** Made for the nodes that have a value, so that writing it back removes nothing that another has gained since. */
    public static Column ofHolders(String name, @Nullable Object[] values) {
        return new Column(name, values)
                .restrictedTo(IntStream.range(0, values.length)
                        .filter(node -> values[node] != null)
                        .toArray());
    }

    /** Integers, with null for negative ones. */
    public static Column ofGroups(String name, int[] groups, int count) {
        Long[] boxed = new Long[count];
        Arrays.setAll(boxed, group -> (long) group);
        return new Column(
                name,
                Arrays.stream(groups)
                        .mapToObj(group -> group < 0 ? null : boxed[group])
                        .toArray());
    }

    /** This column with only the values of some nodes. */
    public Column restrictedTo(int[] nodes) {
        if (nodes.length == values.length) {
            return this;
        }
        Object[] kept = new Object[values.length];
        BitSet covered = new BitSet(values.length);
        for (int node : nodes) {
            kept[node] = values[node];
            covered.set(node);
        }
        return new Column(name, kept, covered);
    }

    public boolean covers(int node) {
        return scope == null || scope.get(node);
    }

    public int[] targets() {
        return IntStream.range(0, values.length).filter(this::covers).toArray();
    }

    public long bytes() {
        return Arrays.stream(values)
                .mapToLong(value -> value == null ? 4 : StoredValues.bytes(value))
                .sum();
    }

    public Optional<Object> sample() {
        return Arrays.stream(values).filter(Objects::nonNull).findFirst();
    }
}
