package dev.kith.analysis.anomaly;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** Quantiles in linear time: a histogram of the leading bits finds the few values that need sorting. */
final class Quantiles {
    private static final int BITS = 16;

    /** Fewer values than this are sorted at once. */
    private static final int FEW = 1 << 12;

    private Quantiles() {}

    /** Among the values whose positions count, of which there must be one. */
    static double of(float[] values, IntPredicate counts, double share) {
        float[] counted = new float[values.length];
        int count = 0;
        for (int i = 0; i < values.length; i++) {
            counted[count] = values[i];
            count += counts.test(i) ? 1 : 0;
        }
        return of(counted, 0, count, share);
    }

    /** The value whose rank is nearest to this share of the way through a range, which is not empty. */
    static double of(float[] values, int from, int to, double share) {
        int rank = (int) Math.round(share * (to - from - 1));
        if (to - from < FEW) {
            return sorted(Arrays.copyOfRange(values, from, to))[rank];
        }
        int[] sizes = new int[1 << BITS];
        for (int i = from; i < to; i++) {
            sizes[binOf(values[i])]++;
        }
        int bin = 0;
        while (rank >= sizes[bin]) {
            rank -= sizes[bin++];
        }
        float[] inBin = new float[sizes[bin]];
        for (int i = from, count = 0; count < inBin.length; i++) {
            inBin[count] = values[i];
            count += binOf(values[i]) == bin ? 1 : 0;
        }
        return sorted(inBin)[rank];
    }

    /** Bins rise with the value. */
    private static int binOf(float value) {
        int bits = Float.floatToRawIntBits(value);
        return (bits ^ (bits >> 31 | Integer.MIN_VALUE)) >>> (Integer.SIZE - BITS);
    }

    private static float[] sorted(float[] values) {
        Arrays.sort(values);
        return values;
    }
}
