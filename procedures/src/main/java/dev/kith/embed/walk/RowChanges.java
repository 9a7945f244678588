package dev.kith.embed.walk;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;

/** What one sequence wants to add to the vectors of its tokens: a row for each distinct token. */
final class RowChanges {
    private final float[][] rows;
    private final int[] tokens;
    private final int[] visits;
    private final Int2IntOpenHashMap positions;
    private int count;

    RowChanges(int capacity, int dimension) {
        rows = new float[capacity][dimension];
        tokens = new int[capacity];
        visits = new int[capacity];
        positions = new Int2IntOpenHashMap(capacity, 0.4f);
        positions.defaultReturnValue(-1);
    }

    /** The first {@link #count} are in use; the caller sets them. */
    float[][] rows() {
        return rows;
    }

    int count() {
        return count;
    }

    void clear() {
        positions.clear();
        count = 0;
    }

    /** Counts a visit to a token, and tells where its row is. */
    int visit(int token) {
        int position = positions.putIfAbsent(token, count);
        if (position >= 0) {
            visits[position]++;
            return position;
        }
        tokens[count] = token;
        visits[count] = 1;
        return count++;
    }

    /** The token of each row. */
    int[] tokens() {
        return tokens;
    }

    int visits(int row) {
        return visits[row];
    }
}
