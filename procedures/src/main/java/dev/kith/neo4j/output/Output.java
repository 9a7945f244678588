package dev.kith.neo4j.output;

import dev.kith.neo4j.value.Column;
import dev.kith.neo4j.value.StoredValues;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * A property that a call will store, as far as it is known before computing.
 *
 * @param width the length of a list, if known; 1 for a single value
 * @param sumsToOne whether it is a list of membership shares
 */
public record Output(String property, StoredValues.ValueType type, OptionalInt width, boolean sumsToOne) {
    /** Stands for a width that follows from the data. It is the most roles that a node can have shares of. */
    private static final int ASSUMED_WIDTH = 64;

    /** An array's header, and the reference to it. */
    private static final int HEAP_OVERHEAD = 28;

    private static final double SUM_TOLERANCE = 1e-3;

    public Output(String property, StoredValues.ValueType type, OptionalInt width) {
        this(property, type, width, false);
    }

    public static Output of(Column column) {
        return column.sample()
                .map(value -> new Output(
                        column.name(), StoredValues.typeOf(value), OptionalInt.of(StoredValues.width(value))))
                .orElse(new Output(column.name(), StoredValues.ValueType.OTHER, OptionalInt.empty()));
    }

    /** Whether a stored value has this type and, as far as they are known, this width and sum. */
    boolean mayEqual(Object stored) {
        return StoredValues.typeOf(stored) == type
                && (width.isEmpty() || width.getAsInt() == StoredValues.width(stored))
                && (!sumsToOne
                        || StoredValues.toFloats(stored)
                                .filter(Output::isDistribution)
                                .isPresent());
    }

    private static boolean isDistribution(float[] shares) {
        return Math.abs(IntStream.range(0, shares.length)
                                .mapToDouble(index -> shares[index])
                                .sum()
                        - 1)
                < SUM_TOLERANCE;
    }

    String describe() {
        if (sumsToOne) {
            return "a list of membership shares";
        }
        boolean isList = type == StoredValues.ValueType.FLOAT_LIST || type == StoredValues.ValueType.INTEGER_LIST;
        return isList && width.isPresent() ? type.words + " of length " + width.getAsInt() : type.words;
    }

    /** What one node's value takes in the store, with a guess where the width is unknown. */
    long bytes() {
        return (type == StoredValues.ValueType.FLOAT_LIST ? 4L : 8L) * width.orElse(ASSUMED_WIDTH);
    }

    /** What one node's value takes as part of a result. */
    public long heapBytes() {
        return HEAP_OVERHEAD + bytes();
    }
}
