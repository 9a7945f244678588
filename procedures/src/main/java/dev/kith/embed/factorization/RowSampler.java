package dev.kith.embed.factorization;

import dev.kith.linalg.SparseRows;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.Arrays;

/** Adds up rows of a sparse matrix whose values are not negative, and thins the sum to a limit. One thread's scratch. */
final class RowSampler {
    /** A new value for the entry in a column; 0 drops it. */
    interface Change {
        float apply(int column, float value);
    }

    /** The rows of a square matrix, stored apart while their lengths are unknown. Threads may fill different ones. */
    record Samples(int[][] columns, float[][] values) {
        Samples(int size) {
            this(new int[size][], new float[size][]);
        }

        static long bytes(long rows, long entries) {
            return 2 * Bytes.matrix(rows, 0) + 8 * entries;
        }

        /** Once every row is stored. This ends their use, so that the matrix is not held twice. */
        SparseRows join(Job job) {
            SparseRows joined = SparseRows.joined(columns, values, columns.length, job);
            Arrays.fill(columns, null);
            Arrays.fill(values, null);
            return joined;
        }
    }

    /** By column, and all 0 between sums. */
    private final float[] sums;

    private final int[] columns;
    private final float[] values;
    private final int[] keptColumns;
    private final float[] keptValues;
    private int touched;
    private int count;

    RowSampler(int size) {
        sums = new float[size];
        columns = new int[size + 1];
        values = new float[size];
        keptColumns = new int[size];
        keptValues = new float[size];
    }

    static long bytes(long size) {
        return 5 * Bytes.matrix(1, size + 1);
    }

    void add(float factor, SparseRows matrix, int row) {
        int[] addedColumns = matrix.columns();
        float[] addedValues = matrix.values();
        int end = touched;
        for (int at = matrix.offsets()[row], last = matrix.offsets()[row + 1]; at < last; at++) {
            int column = addedColumns[at];
            float sum = sums[column];
            // Without a branch, which would be unpredictable. The floor keeps a touched sum from reading 0.
            columns[end] = column;
            end += (Float.floatToRawIntBits(sum) - 1) >>> 31;
            sums[column] = sum + (factor * addedValues[at] + Float.MIN_NORMAL);
        }
        touched = end;
    }

    /** Makes what was added the row that is changed and stored. The next {@link #add} begins another. */
    void finishSum() {
        count = touched;
        touched = 0;
        for (int i = 0; i < count; i++) {
            values[i] = sums[columns[i]];
            sums[columns[i]] = 0;
        }
    }

    void change(Change change) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            float value = change.apply(columns[i], values[i]);
            columns[kept] = columns[i];
            values[kept] = value;
            kept += -Float.floatToRawIntBits(value) >>> 31;
        }
        count = kept;
    }

    /**
     * Stores the entries as a row of {@code samples}. If there are over {@code limit}, it keeps those that hold at
     * least 1/limit of their sum and a systematic sample of the rest, raised to that share. Over a {@code start} that
     * is uniform from 0 to 1, every entry keeps its expected value.
     */
    void store(Samples samples, int row, int limit, double start) {
        double total = 0;
        for (int i = 0; count > limit && i < count; i++) {
            total += values[i];
        }
        float share = (float) (total / limit);
        double owed = start * share;
        int kept = 0;
        for (int i = 0; i < count && kept < limit; i++) {
            owed += Math.min(values[i], share);
            if (owed >= share) {
                owed -= share;
                keptColumns[kept] = columns[i];
                keptValues[kept++] = Math.max(values[i], share);
            }
        }
        samples.columns[row] = Arrays.copyOf(keptColumns, kept);
        samples.values[row] = Arrays.copyOf(keptValues, kept);
    }
}
