package dev.kith.embed.structural;

import dev.kith.runtime.Job;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Vertical logarithmic binning: the lowest fraction of the values, with its ties, forms a bin, and so on with the rest.
 * The {@link #tops} of one graph can be kept in a model, to bin the values of another.
 */
public final class LogBins {
    /** What a byte numbers. The last bin takes all that is left, which no fraction above 0.16 comes to. */
    public static final int MAX_BINS = 128;

    private static final int MAX_BUCKET_BITS = 16;
    private static final int UNBRANCHED = 4;

    private LogBins() {}

    /** Each value's bin, from 0. */
    public static byte[] of(float[] values, double fraction) {
        return of(values, tops(values, fraction));
    }

    /** The bins of several features, in parallel. */
    public static List<byte[]> ofEach(List<Feature> features, double fraction, Job job) {
        byte[][] bins = new byte[features.size()][];
        job.forEachPart(bins.length, (worker, i) -> bins[i] = of(features.get(i).values(), fraction));
        return List.of(bins);
    }

    /** Each value's bin: the first whose top it does not exceed, or else the last. */
    public static byte[] of(float[] values, float[] tops) {
        int last = Math.min(tops.length, MAX_BINS) - 1;
        float[] lowest = new float[UNBRANCHED];
        for (int k = 0; k < UNBRANCHED; k++) {
            lowest[k] = k < last ? tops[k] + 0f : Float.POSITIVE_INFINITY;
        }
        byte[] bins = new byte[values.length];
        for (int i = 0; i < values.length; i++) {
            int bin = 0;
            // The lowest bins hold most values, and comparing by sign spares a branch that could not be predicted.
            for (int k = 0; k < UNBRANCHED; k++) {
                bin += Float.floatToRawIntBits(lowest[k] - values[i]) >>> 31;
            }
            while (bin >= UNBRANCHED && bin < last && values[i] > tops[bin]) {
                bin++;
            }
            bins[i] = (byte) bin;
        }
        return bins;
    }

    /** The largest value of each bin, rising. Values are dealt out by their leading bits, and few buckets need sorting. */
    public static float[] tops(float[] values, double fraction) {
        int bits = Math.min(MAX_BUCKET_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(values.length | 1));
        int[] ends = new int[1 << bits];
        for (float value : values) {
            ends[bucket(value, bits)]++;
        }
        for (int bucket = 0, filled = 0; bucket < ends.length; bucket++) {
            int count = ends[bucket];
            ends[bucket] = filled;
            filled += count;
        }
        float[] dealt = new float[values.length];
        for (float value : values) {
            dealt[ends[bucket(value, bits)]++] = value;
        }

        FloatArrayList tops = new FloatArrayList();
        int sortedTo = 0;
        for (int next = 0; next < dealt.length; ) {
            int left = dealt.length - next;
            int taken = tops.size() == MAX_BINS - 1 ? left : Math.max(1, (int) Math.ceil(fraction * left));
            next += taken - 1;
            if (next >= sortedTo) {
                int bucket = bucket(dealt[next], bits);
                sortedTo = ends[bucket];
                Arrays.sort(dealt, bucket == 0 ? 0 : ends[bucket - 1], sortedTo);
            }
            float top = dealt[next];
            tops.add(top);
            while (next < sortedTo && dealt[next] <= top) {
                next++;
            }
        }
        return tops.toFloatArray();
    }

    /** Rises with the value. Adding zero turns -0 into 0. */
    private static int bucket(float value, int bits) {
        int raw = Float.floatToRawIntBits(value + 0f);
        return (raw ^ ((raw >> 31) | Integer.MIN_VALUE)) >>> (Integer.SIZE - bits);
    }
}
