package dev.kith.analysis.evaluation;

import dev.kith.linalg.Dense;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/** A row of numbers for each example, made when it is asked for. */
record Table(int height, int width, Dense.RowSource source) {
    /** Without columns, a model can only learn what is common. */
    static Table blank(int height) {
        return new Table(height, 0, (row, scratch) -> scratch);
    }

    /** The vectors of some nodes, and zeros for a node that has none. It keeps no other vector alive. */
    static Table of(float[] @Nullable [] vectors, int[] nodes) {
        int width = Arrays.stream(vectors)
                .filter(Objects::nonNull)
                .findFirst()
                .map(vector -> vector.length)
                .orElse(0);
        float[] zeros = new float[width];
        float[][] rows = new float[nodes.length][];
        Arrays.setAll(rows, i -> Objects.requireNonNullElse(vectors[nodes[i]], zeros));
        return new Table(rows.length, width, (row, scratch) -> rows[row]);
    }

    static Table sideBySide(List<Table> parts) {
        return new Table(
                parts.get(0).height, parts.stream().mapToInt(Table::width).sum(), (row, scratch) -> {
                    int column = 0;
                    for (Table part : parts) {
                        System.arraycopy(part.row(row), 0, scratch, column, part.width);
                        column += part.width;
                    }
                    return scratch;
                });
    }

    /** Combines this table with another of its shape, entry by entry. What overflows becomes the largest float. */
    Table combined(Table other, DoubleBinaryOperator operator) {
        return new Table(height, width, (row, scratch) -> {
            float[] a = row(row);
            float[] b = other.row(row);
            for (int k = 0; k < width; k++) {
                float value = (float) operator.applyAsDouble(a[k], b[k]);
                scratch[k] = Float.isFinite(value) ? value : Math.copySign(Float.MAX_VALUE, value);
            }
            return scratch;
        });
    }

    /** Not to be written to. */
    float[] row(int row) {
        return source.row(row, new float[width]);
    }
}
