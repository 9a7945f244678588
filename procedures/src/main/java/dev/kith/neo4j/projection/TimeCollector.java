package dev.kith.neo4j.projection;

import dev.kith.graph.Timestamps;
import dev.kith.neo4j.value.Moment;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Collects the values of a relationship time property, and refuses a mix of numbers and dates. Not thread-safe. */
public final class TimeCollector {
    private final String property;
    private final DoubleArrayList values = new DoubleArrayList();
    private final IntArrayList remainders = new IntArrayList();
    private @Nullable Moment first;

    public TimeCollector(String property) {
        this.property = property;
    }

    public void addTime(Moment time) {
        if (first == null) {
            first = time;
        }
        if (first.isDate() != time.isDate()) {
            throw Moment.createMixedTypesError(
                    property, (time.isDate() ? time : first).given(), (time.isDate() ? first : time).given());
        }
        values.add(time.value());
        remainders.add(time.remainder());
    }

    public void ensureCapacity(int capacity) {
        values.ensureCapacity(capacity);
        remainders.ensureCapacity(capacity);
    }

    /** The times in the order of {@link #addTime}. The result shares this collector's arrays, so call it last. */
    public Timestamps toTimestamps() {
        values.trim();
        remainders.trim();
        return new Timestamps(values.elements(), remainders.elements(), first != null && first.isDate());
    }
}
