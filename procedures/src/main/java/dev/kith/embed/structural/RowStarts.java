package dev.kith.embed.structural;

import dev.kith.linalg.Lookahead;

/** Reads ahead the rows of {@code targets} that belong to a list of nodes, such as one node's neighbours. */
record RowStarts(int[] starts, int[] targets, int[] nodes) implements Lookahead.Reader {
    private static final int INTS_PER_LINE = 16;

    @Override
    public int read(int from, int to) {
        int last = targets.length - 1;
        int read = 0;
        for (int i = from; i < to && last >= 0; i++) {
            int start = starts[nodes[i]];
            read += targets[Math.min(last, start)] + targets[Math.min(last, start + INTS_PER_LINE - 1)];
        }
        return read;
    }
}
