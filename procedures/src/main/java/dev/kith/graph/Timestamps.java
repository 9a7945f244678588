package dev.kith.graph;

import dev.kith.runtime.Job;
import dev.kith.runtime.ParallelSort;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Exact times, which are either all numbers or all dates. Callers must not modify the arrays.
 *
 * @param values for a number, the nearest double; for a date, its whole epoch seconds
 * @param remainders for a number, its difference from that double; for a date, its nanoseconds; null if all are 0
 */
public record Timestamps(double[] values, int @Nullable [] remainders, boolean areDates) {
    public static final int BYTES_PER_TIME = Double.BYTES + Integer.BYTES;

    private static final int NANOS_PER_SECOND = 1_000_000_000;

    public int size() {
        return values.length;
    }

    public int getRemainder(int index) {
        return remainders == null ? 0 : remainders[index];
    }

    /** Orders two times, given by index. Adding 0 makes -0.0 equal to 0.0. */
    public int compare(int a, int b) {
        int byValue = Double.compare(values[a] + 0.0, values[b] + 0.0);
        return byValue != 0 ? byValue : Integer.compare(getRemainder(a), getRemainder(b));
    }

    /** The index of an earliest time. There must be at least one time. */
    public int findEarliest() {
        return IntStream.range(0, size()).reduce(0, (a, b) -> compare(b, a) < 0 ? b : a);
    }

    /** The index of a latest time. There must be at least one time. */
    public int findLatest() {
        return IntStream.range(0, size()).reduce(0, (a, b) -> compare(b, a) > 0 ? b : a);
    }

    /** Whether every remainder is a multiple of {@code step}. */
    public boolean hasRemaindersDivisibleBy(int step) {
        return remainders == null || Arrays.stream(remainders).allMatch(remainder -> remainder % step == 0);
    }

    /** A copy of the times at {@code indexes}. */
    public Timestamps selectTimes(int[] indexes) {
        boolean hasRemainders = remainders != null && Arrays.stream(indexes).anyMatch(i -> getRemainder(i) != 0);
        return new Timestamps(
                Arrays.stream(indexes).mapToDouble(i -> values[i]).toArray(),
                hasRemainders ? Arrays.stream(indexes).map(this::getRemainder).toArray() : null,
                areDates);
    }

    /**
     * Doubles with exactly the order and the ties of the times, and with their differences up to rounding. Without
     * remainders these are {@code values}; otherwise they are offsets from the earliest time.
     */
    public double[] toDoubles(Job job) {
        if (remainders == null || size() == 0) {
            return values;
        }
        int earliest = findEarliest();
        // Bounded, so that no difference overflows.
        double origin = Math.max(values[earliest], Long.MIN_VALUE);
        double remaindersPerUnit = areDates ? NANOS_PER_SECOND : 1;
        double[] offsets = new double[size()];
        Arrays.setAll(offsets, i -> {
            double remainder = (getRemainder(i) - getRemainder(earliest)) / remaindersPerUnit;
            return values[i] - origin + remainder;
        });
        double resolution = (areDates && hasRemaindersDivisibleBy(1000) ? 1000 : 1) / remaindersPerUnit;
        double largestOffset = Math.max(-offsets[earliest], offsets[findLatest()]);
        if (4 * Math.ulp(largestOffset) > resolution) {
            separateRoundedOffsets(offsets, job);
        }
        return offsets;
    }

    /** Where rounding gave distinct times one offset, raises the later one to the next double. */
    private void separateRoundedOffsets(double[] offsets, Job job) {
        int[] order = ParallelSort.sorted(IntStream.range(0, size()).toArray(), this::compare, job);
        for (int rank = 1; rank < order.length; rank++) {
            job.checkEvery(rank);
            double previous = offsets[order[rank - 1]];
            offsets[order[rank]] = compare(order[rank - 1], order[rank]) == 0
                    ? previous
                    : Math.max(offsets[order[rank]], Math.nextUp(previous));
        }
    }
}
