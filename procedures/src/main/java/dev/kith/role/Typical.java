package dev.kith.role;

import dev.kith.graph.Groups;
import dev.kith.runtime.Job;
import it.unimi.dsi.fastutil.floats.FloatArrays;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** What is usual among the members of a role, be they nodes or edges. */
public final class Typical {
    /** Past this many members, a median is that of an even sample. */
    public static final int MAX_SAMPLE = 1 << 16;

    private static final int EXAMPLES = 3;

    private Typical() {}

    public static double median(float[] values, int[] members) {
        int[] sample = Groups.spread(members, MAX_SAMPLE);
        float[] sorted = new float[sample.length];
        for (int i = 0; i < sample.length; i++) {
            sorted[i] = values[sample[i]];
        }
        FloatArrays.radixSort(sorted);
        return sorted[sorted.length / 2];
    }

    /** 0 if there are no members. */
    static double mean(int[] members, IntToDoubleFunction value, Job job) {
        double sum = job.sum(
                members.length,
                16,
                (worker, from, to) ->
                        Arrays.stream(members, from, to).mapToDouble(value).sum());
        return sum / Math.max(1, members.length);
    }

    /** The few members of least distance, the nearest first. */
    public static int[] examples(int[] members, IntToDoubleFunction distance) {
        double[] distances = Arrays.stream(members).mapToDouble(distance).toArray();
        int[] order = IntStream.range(0, members.length).toArray();
        IntArrays.stableSort(order, (a, b) -> Double.compare(distances[a], distances[b]));
        return Arrays.stream(order).limit(EXAMPLES).map(i -> members[i]).toArray();
    }
}
