package dev.kith.embed.factorization;

import java.util.stream.IntStream;

/**
 * ln max(1, x), to within 2·10⁻⁷ and rounding. It is taken of a thousand entries a node and more, so it reads the
 * exponent from the bits and interpolates the rest in a table, without a branch.
 */
final class TruncatedLog {
    private static final int FRACTION_BITS = 52;
    private static final int TABLE_BITS = 10;
    private static final int STEPS = 1 << TABLE_BITS;
    private static final int REST_BITS = FRACTION_BITS - TABLE_BITS;
    private static final long ONE = Double.doubleToRawLongBits(1);
    private static final double LN_2 = Math.log(2);
    private static final double[] TABLE = IntStream.rangeClosed(0, STEPS)
            .mapToDouble(step -> Math.log1p((double) step / STEPS))
            .toArray();

    private TruncatedLog() {}

    static float of(double x) {
        long bits = Double.doubleToRawLongBits(x);
        long above = (bits - ONE) & ~((bits | (bits - ONE)) >> 63);
        int step = (int) (above >>> REST_BITS) & (STEPS - 1);
        double rest = (double) (above & ((1L << REST_BITS) - 1)) * (1.0 / (1L << REST_BITS));
        return (float) ((int) (above >>> FRACTION_BITS) * LN_2 + TABLE[step] + rest * (TABLE[step + 1] - TABLE[step]));
    }
}
