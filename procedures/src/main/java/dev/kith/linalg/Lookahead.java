package dev.kith.linalg;

/**
 * Brings the rows that arcs point to into the cache just before they are added up. Java has no prefetch instruction,
 * so it reads them, in a loop so short that many misses overlap, and across nodes, since most have few arcs. On a
 * matrix of 500,000 rows, that saves from a quarter of a product's time at 128 columns to over half at 16.
 */
public final class Lookahead {
    /** So many rows of a few hundred bytes fit in the first-level cache. */
    public static final int ARCS = 64;

    /** The floats in a cache line. */
    private static final int LINE = 16;

    /** Reads a value from each cache line of the rows of some arcs, and gives anything that depends on them all. */
    public interface Reader {
        int read(int fromArc, int toArc);
    }

    @SuppressWarnings("UnusedVariable") // Without it, the compiler would drop the reads.
    private static volatile int sink;

    private final Reader reader;
    private final int end;
    private int next;

    public Lookahead(int fromArc, int toArc, Reader reader) {
        this.reader = reader;
        next = fromArc;
        end = toArc;
    }

    /** Reads the rows that {@code ids} names for each arc. They have one length. */
    public static Reader rows(float[][] matrix, int[] ids) {
        return (from, to) -> read(matrix, ids, from, to);
    }

    /** Sees to it that the arcs below {@code arc} have been read. */
    public void reach(int arc) {
        while (next < arc) {
            int from = next;
            next += Math.min(ARCS, end - next);
            // Seldom true, since threads would else contend for the field.
            if (reader.read(from, next) == Integer.MAX_VALUE) {
                sink = from;
            }
        }
    }

    /** Five lines of a row at a time measured best. The check of the row's length reads its first line. */
    private static int read(float[][] x, int[] ids, int from, int to) {
        int width = x[ids[from]].length;
        int last = width - 1;
        int read = 0;
        if (width > 0 && width <= LINE) {
            for (int at = from; at < to; at++) {
                read += Float.floatToRawIntBits(x[ids[at]][last]);
            }
            return read;
        }
        for (int k = 0; k < width; k += 5 * LINE) {
            int first = Math.min(last, k + LINE - 1);
            int second = Math.min(last, first + LINE);
            int third = Math.min(last, second + LINE);
            int fourth = Math.min(last, third + LINE);
            int fifth = Math.min(last, fourth + LINE);
            for (int at = from; at < to; at++) {
                float[] row = x[ids[at]];
                read += Float.floatToRawIntBits((row[first] + row[second]) + (row[third] + row[fourth]) + row[fifth]);
            }
        }
        return read;
    }
}
