package dev.kith.nn;

import dev.kith.linalg.SparseRows;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Input that is mostly zeros, such as a bag of words. It costs what its other values cost, however wide it is. */
public record SparseSignal(SparseRows matrix) implements Signal {
    /** Row i has a 1 in column {@code columns[i]}. */
    public static SparseSignal oneHot(int[] columns, int width) {
        return ones(IntStream.rangeClosed(0, columns.length).toArray(), columns, width);
    }

    /** Row i has a 1 in each of {@code columns[i]}. */
    public static SparseSignal ones(int[][] columns, int width) {
        int[] offsets = new int[columns.length + 1];
        IntArrayList all = new IntArrayList();
        for (int row = 0; row < columns.length; row++) {
            all.addElements(all.size(), columns[row]);
            offsets[row + 1] = all.size();
        }
        return ones(offsets, all.toIntArray(), width);
    }

    private static SparseSignal ones(int[] offsets, int[] columns, int width) {
        float[] values = new float[columns.length];
        Arrays.fill(values, 1);
        return new SparseSignal(SparseRows.wrap(offsets, columns, values, width));
    }

    @Override
    public int width() {
        return matrix.columnCount();
    }

    @Override
    public Tensor times(Tensor weights, Tape tape) {
        return Layers.mix(matrix, weights, tape);
    }

    @Override
    public Tensor mixedTimes(SparseRows mix, Tensor weights, Tape tape) {
        return Layers.mix(mix, times(weights, tape), tape);
    }

    @Override
    public Signal select(int[] rows, Tape tape) {
        return new SparseSignal(matrix.select(rows, tape.job()));
    }

    @Override
    public Signal dropout(double rate, long seed, Tape tape) {
        if (rate == 0) {
            return this;
        }
        Dropout mask = new Dropout(rate, seed);
        int[] offsets = matrix.offsets();
        float[] values = matrix.values().clone();
        tape.job().forEach(matrix.rowCount(), 4 + 4L * values.length / matrix.rowCount(), (worker, from, to) -> {
            for (int row = from; row < to; row++) {
                mask.apply(row, values, offsets[row], offsets[row + 1]);
            }
        });
        return new SparseSignal(SparseRows.wrap(offsets, matrix.columns(), values, width()));
    }
}
