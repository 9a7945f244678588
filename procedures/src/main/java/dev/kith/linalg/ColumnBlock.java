package dev.kith.linalg;

import dev.kith.runtime.Bytes;
import java.util.Arrays;

/**
 * A few hundred rows, moved into a frame and laid out as columns. A product with them has long inner loops, which plain
 * Java needs to be vectorized, however few rows its left factor has.
 *
 * @param ids the position of each in its matrix
 * @param squares the squared length of each
 */
record ColumnBlock(int[] ids, float[][] columns, float[] squares) {
    /** The rows of a left factor to take at once. */
    static final int FACTOR_ROWS = 32;

    private static final int MOST_ROWS = 512;
    private static final int MOVED_AT_ONCE = 16;

    /** One block of at most {@code rows} rows, and a product with it. */
    static long bytes(long rows, int width) {
        return Bytes.matrix(width + FACTOR_ROWS + 4L, Math.min(rows, MOST_ROWS))
                + Bytes.matrix(FACTOR_ROWS + MOVED_AT_ONCE, width);
    }

    /** The blocks that so many rows fill. */
    static int count(long rows) {
        return (int) ((rows + MOST_ROWS - 1) / MOST_ROWS);
    }

    /** A block of the rows {@code ids[from]} up to {@code ids[to]}. Blocks are of even size, and so are rounded alike. */
    static ColumnBlock of(float[][] rows, int[] ids, int from, int to, int block, Frame frame) {
        long all = (long) to - from;
        int[] own = Arrays.copyOfRange(
                ids, from + (int) (all * block / count(all)), from + (int) (all * (block + 1) / count(all)));
        int width = frame.origin().length;
        float[][] columns = new float[width][own.length];
        float[] squares = new float[own.length];
        float[][] some = new float[MOVED_AT_ONCE][];
        for (int first = 0; first < own.length; first += MOVED_AT_ONCE) {
            int count = Math.min(MOVED_AT_ONCE, own.length - first);
            for (int i = 0; i < count; i++) {
                some[i] = rows[own[first + i]];
            }
            // Across the rows first, so that their cache misses overlap.
            for (int k = 0; k < width; k++) {
                float[] column = columns[k];
                for (int i = 0; i < count; i++) {
                    column[first + i] = some[i][k];
                }
            }
        }
        for (int k = 0; k < width; k++) {
            frame.moveColumn(k, columns[k]);
            addSquares(columns[k], squares);
        }
        return new ColumnBlock(own, columns, squares);
    }

    private static void addSquares(float[] column, float[] squares) {
        for (int i = 0; i < squares.length; i++) {
            squares[i] += column[i] * column[i];
        }
    }

    int size() {
        return ids.length;
    }
}
