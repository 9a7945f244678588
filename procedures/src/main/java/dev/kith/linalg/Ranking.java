package dev.kith.linalg;

import dev.kith.runtime.KithException;
import java.util.Arrays;

/**
 * For each row, the few candidates of highest value, best first. Of equal values the one offered first wins. Threads
 * may work on different rows at once.
 */
public final class Ranking {
    private final int width;
    private final int[] sizes;
    private final int[] ids;
    private final float[] values;

    public Ranking(int rows, int width) {
        this.width = width;
        sizes = new int[rows];
        ids = new int[Math.multiplyExact(rows, width)];
        values = new float[ids.length];
    }

    /** Refuses what no array could hold, and so before any work. */
    public static long bytes(long rows, int width) {
        if (rows * width > Integer.MAX_VALUE - 16) {
            throw new KithException(
                    "%,d candidates for each of %,d nodes are over the 2.1 billion that one call holds. Ask for fewer, or for fewer nodes.",
                    width, rows);
        }
        return rows * (4 + 8L * width);
    }

    public int rows() {
        return sizes.length;
    }

    public int size(int row) {
        return sizes[row];
    }

    public int id(int row, int rank) {
        return ids[row * width + rank];
    }

    public int[] ids(int row) {
        return Arrays.copyOfRange(ids, row * width, row * width + sizes[row]);
    }

    public float value(int row, int rank) {
        return values[row * width + rank];
    }

    /** What a value must exceed to enter the row. */
    public float bar(int row) {
        return sizes[row] < width ? Float.NEGATIVE_INFINITY : value(row, width - 1);
    }

    public boolean contains(int row, int id) {
        for (int rank = 0; rank < sizes[row]; rank++) {
            if (id(row, rank) == id) {
                return true;
            }
        }
        return false;
    }

    /** Does not look whether the row holds the id already. */
    public void offer(int row, int id, float value) {
        if (value > bar(row)) {
            sizes[row] = Math.min(width, sizes[row] + 1);
            place(row, sizes[row] - 1, id, value, Integer.MAX_VALUE);
        }
    }

    /** As {@link #offer}, but of equal values the lower id wins. */
    void offerInAnyOrder(int row, int id, float value) {
        if (sizes[row] < width || isBehind((row + 1) * width - 1, value, id)) {
            sizes[row] = Math.min(width, sizes[row] + 1);
            place(row, sizes[row] - 1, id, value, id);
        }
    }

    /** Gives a candidate another value, which may move it up. Do so for all of a row, from rank 0 on. */
    public void revalue(int row, int rank, float value) {
        place(row, rank, id(row, rank), value, Integer.MAX_VALUE);
    }

    public void clear(int row) {
        sizes[row] = 0;
    }

    private boolean isBehind(int at, float value, int winsTiesAbove) {
        return values[at] < value || (values[at] == value && ids[at] > winsTiesAbove);
    }

    private void place(int row, int rank, int id, float value, int winsTiesAbove) {
        int at = row * width + rank;
        for (; at > row * width && isBehind(at - 1, value, winsTiesAbove); at--) {
            ids[at] = ids[at - 1];
            values[at] = values[at - 1];
        }
        ids[at] = id;
        values[at] = value;
    }
}
