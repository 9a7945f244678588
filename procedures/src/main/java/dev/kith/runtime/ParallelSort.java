package dev.kith.runtime;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;

/** A stable merge sort of items by a comparator, on a job's threads. It takes a second array of their length. */
public final class ParallelSort {
    private static final int RUN = 1 << 13;

    private ParallelSort() {}

    /** Uses {@code items} up. Several threads call {@code order} at once. */
    public static int[] sorted(int[] items, IntComparator order, Job job) {
        job.forEachPart(
                parts(items, RUN),
                (worker, run) -> IntArrays.stableSort(items, run * RUN, bound(items, (run + 1L) * RUN), order));
        int[] runs = items;
        int[] spare = new int[items.length];
        for (long length = RUN; length < items.length; length *= 2) {
            int[] merged = spare;
            mergePairs(runs, length, merged, order, job);
            spare = runs;
            runs = merged;
        }
        return runs;
    }

    /** Cuts the result into pieces, so that the last pair too keeps every thread busy. */
    private static void mergePairs(int[] runs, long length, int[] merged, IntComparator order, Job job) {
        job.forEachPart(parts(runs, RUN), (worker, piece) -> {
            int from = piece * RUN;
            int start = (int) (from - from % (2 * length));
            int middle = bound(runs, start + length);
            int end = bound(runs, start + 2 * length);
            // Bisects for how many of the items before this piece come from the left run.
            int left = Math.max(start, from - (end - middle));
            for (int most = Math.min(middle, from); left < most; ) {
                int probe = (left + most) >>> 1;
                if (order.compare(runs[probe], runs[middle + (from - probe) - 1]) <= 0) {
                    left = probe + 1;
                } else {
                    most = probe;
                }
            }
            int right = middle + (from - left);
            for (int i = from, to = bound(runs, (long) from + RUN); i < to; i++) {
                boolean takesLeft = right == end || (left < middle && order.compare(runs[left], runs[right]) <= 0);
                merged[i] = runs[takesLeft ? left++ : right++];
            }
        });
    }

    private static int parts(int[] items, long length) {
        return (int) ((items.length + length - 1) / length);
    }

    private static int bound(int[] items, long position) {
        return (int) Math.min(items.length, position);
    }
}
