package dev.kith.neo4j.value;

import dev.kith.method.Words;
import dev.kith.neo4j.compat.VectorValues;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.neo4j.graphdb.Vector;

/** Property values as Neo4j hands them out. A list arrives as an array, and a VECTOR counts as the list of its coordinates. */
public final class StoredValues {
    /** The kinds of value that a write tells apart before it has computed any. */
    public enum ValueType {
        INTEGER("an integer"),
        FLOAT_LIST("a list of floats"),
        INTEGER_LIST("a list of integers"),
        FLOAT("a float"),
        TEXT("text"),
        OTHER("another type of value");

        public final String words;

        ValueType(String words) {
            this.words = words;
        }
    }

    private StoredValues() {}

    /** The coordinates of a VECTOR as an array; any other value as it is. */
    public static Object unwrapVector(Object value) {
        return value instanceof Vector vector ? VectorValues.toArray(vector) : value;
    }

    public static boolean isList(Object value) {
        return value instanceof Vector || value.getClass().isArray();
    }

    public static ValueType typeOf(Object stored) {
        Object value = unwrapVector(stored);
        if (value instanceof float[] || value instanceof double[]) {
            return ValueType.FLOAT_LIST;
        }
        if (value instanceof long[] || value instanceof int[] || value instanceof short[]) {
            return ValueType.INTEGER_LIST;
        }
        if (value instanceof Number) {
            return value instanceof Double || value instanceof Float ? ValueType.FLOAT : ValueType.INTEGER;
        }
        return value instanceof String ? ValueType.TEXT : ValueType.OTHER;
    }

    /** A form in which values that Cypher calls equal are equal, such as 1 and 1.0. */
    public static Object canonicalize(Object value) {
        if (asList(value) instanceof List<?> list) {
            return list.stream().map(StoredValues::canonicalize).toList();
        }
        if (value instanceof Number number) {
            double real = number.doubleValue();
            boolean whole = typeOf(value) == ValueType.INTEGER || (real == Math.rint(real) && Math.abs(real) < 0x1p63);
            return whole ? (Object) number.longValue() : (Object) real;
        }
        return value instanceof Character ? value.toString() : value;
    }

    public static boolean areEqual(Object a, Object b) {
        return Objects.deepEquals(a, b) || canonicalize(a).equals(canonicalize(b));
    }

    /** The elements of a list; 1 for any other value. */
    public static int width(Object value) {
        if (value instanceof Vector vector) {
            return vector.dimensions();
        }
        return value.getClass().isArray() ? Array.getLength(value) : 1;
    }

    /** An array or a VECTOR as a list, since a list read from a property arrives as one; any other value as it is. */
    public static Object asList(Object stored) {
        Object value = unwrapVector(stored);
        return value.getClass().isArray()
                ? IntStream.range(0, width(value))
                        .mapToObj(i -> Array.get(value, i))
                        .toList()
                : value;
    }

    /** Numbers, booleans as 0 and 1, lists of these, or a date as epoch seconds; nothing unless all are finite floats. */
    public static Optional<float[]> toFloats(Object stored) {
        Object value = unwrapVector(stored);
        float[] row = value instanceof float[] floats ? floats : new float[width(value)];
        if (value instanceof double[] doubles) {
            for (int k = 0; k < row.length; k++) {
                row[k] = (float) doubles[k];
            }
        } else if (value instanceof Object[]) {
            return Optional.empty();
        } else if (!(value instanceof float[])) {
            for (int k = 0; k < row.length; k++) {
                row[k] = toFloat(value.getClass().isArray() ? Array.get(value, k) : value);
            }
        }
        for (float element : row) {
            if (!Float.isFinite(element)) {
                return Optional.empty();
            }
        }
        return Optional.of(row);
    }

    /** Roughly what a value takes on the heap, with the reference to it. */
    public static long bytes(Object value) {
        if (value instanceof String text) {
            return 48 + 2L * text.length();
        }
        if (value instanceof Object[] elements) {
            return 28 + Arrays.stream(elements).mapToLong(StoredValues::bytes).sum();
        }
        return 28 + (value instanceof float[] ? 4L : 8L) * width(value);
    }

    /** A value for a message: what it is, and how to make a number of it if it is text. */
    public static String describeNonNumber(Object value) {
        if (value instanceof String || value instanceof String[]) {
            String function = value instanceof String ? "toFloat" : "toFloatList";
            return "the text " + Words.show(value) + " (convert it with " + function + ")";
        }
        return Words.show(value);
    }

    private static float toFloat(Object value) {
        if (value instanceof Number number) {
            return number.floatValue();
        }
        if (value instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        return Moment.epochSeconds(value).orElse(Double.NaN).floatValue();
    }
}
