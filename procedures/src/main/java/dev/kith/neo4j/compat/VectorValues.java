package dev.kith.neo4j.compat;

import java.util.stream.IntStream;
import org.neo4j.graphdb.Vector;
import org.neo4j.values.storable.ValueWriter;
import org.neo4j.values.storable.VectorValue;

/** Reads Cypher's VECTOR values, whose public interface has no accessor for the coordinates. */
public final class VectorValues {
    private VectorValues() {}

    /** The coordinates as the array that a list of them would be stored as: of longs, doubles or floats. */
    public static Object toArray(Vector vector) {
        VectorValue value = (VectorValue) vector;
        IntStream indexes = IntStream.range(0, value.dimensions());
        return switch (value.coordinateType()) {
            case INTEGER8, INTEGER16, INTEGER32 ->
                indexes.mapToLong(index -> (long) value.doubleValue(index)).toArray();
            case INTEGER64 -> toLongs(value);
            case FLOAT64 -> indexes.mapToDouble(value::doubleValue).toArray();
            default -> toFloats(value);
        };
    }

    /** The numeric accessors round beyond 2^53; a value writer receives the exact coordinates. */
    private static long[] toLongs(VectorValue value) {
        long[] coordinates = new long[value.dimensions()];
        value.writeTo(new ValueWriter.Adapter<RuntimeException>() {
            @Override
            public void writeInt64Vector(long[] values) {
                System.arraycopy(values, 0, coordinates, 0, coordinates.length);
            }
        });
        return coordinates;
    }

    private static float[] toFloats(VectorValue value) {
        float[] coordinates = new float[value.dimensions()];
        for (int index = 0; index < coordinates.length; index++) {
            coordinates[index] = value.floatValue(index);
        }
        return coordinates;
    }
}
