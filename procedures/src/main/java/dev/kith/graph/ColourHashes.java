package dev.kith.graph;

import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import dev.kith.runtime.Sorts;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Colour refinement (Weisfeiler, Leman 1968) for a bounded number of rounds. Colours are hashes, so they mean the same
 * in any graph and node order plays no part in them.
 */
public final class ColourHashes {
    private ColourHashes() {}

    /** Changes the colours, so that they also tell apart nodes whose rows differ. A null row changes none. */
    public static void addValues(long[] colours, float[] @Nullable [] rows, int width, Job job) {
        job.forEach(colours.length, 8L * width, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                for (int k = 0; rows[node] != null && k < width; k++) {
                    // Adding zero turns -0 into 0.
                    colours[node] = Seeds.mix(colours[node], Float.floatToIntBits(rows[node][k] + 0f));
                }
            }
        });
    }

    /** One round: two nodes keep one colour if they have equally many neighbours of each. Time O(m). */
    public static long[] refined(Graph graph, long[] colours, Job job) {
        long[] refined = new long[colours.length];
        graph.forEachNode(job, 8, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                long around = 0;
                for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                    around += Seeds.mix(2, colours[graph.targets()[arc]]);
                }
                refined[node] = Seeds.mix(colours[node], around);
            }
        });
        return refined;
    }

    /** In ascending order. */
    public static long[] distinct(long[] colours, Job job) {
        long[] sorted = Sorts.ascending(colours, job);
        int count = 0;
        for (long colour : sorted) {
            if (count == 0 || colour != sorted[count - 1]) {
                sorted[count++] = colour;
            }
        }
        return Arrays.copyOf(sorted, count);
    }

    /** The place of each colour among the {@link #distinct} ones. */
    public static int[] numbers(long[] colours, long[] distinct, Job job) {
        int[] numbers = new int[colours.length];
        job.forEach(colours.length, 128, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                numbers[node] = Arrays.binarySearch(distinct, colours[node]);
            }
        });
        return numbers;
    }
}
