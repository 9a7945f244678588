package dev.kith.runtime;

import java.util.Locale;

/** Sizes on the heap, for estimates and messages. */
public final class Bytes {
    public static final long MEBIBYTE = 1 << 20;

    /** An array's header, its padding and the reference to it. */
    private static final int PER_ROW = 28;

    private Bytes() {}

    /** A matrix of four-byte values with one array per row. */
    public static long matrix(long rows, long columns) {
        return rows * (PER_ROW + 4 * columns);
    }

    public static String describe(long bytes) {
        if (bytes < 1024) {
            return bytes + " bytes";
        }
        int power = (63 - Long.numberOfLeadingZeros(bytes)) / 10;
        return String.format(Locale.ROOT, "%.1f %ciB", bytes / Math.pow(1024, power), " KMGTPE".charAt(power));
    }
}
