package dev.kith.graph;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Nodes sorted by group: those of group {@code g} are {@code members[offsets[g]]} up to but excluding
 * {@code members[offsets[g + 1]]}, in ascending order.
 */
public record Groups(int[] offsets, int[] members) {
    /** A counting sort. Nodes with a negative group are left out. */
    public static Groups of(int[] groupOf, int groupCount) {
        int[] offsets = new int[groupCount + 1];
        for (int group : groupOf) {
            if (group >= 0) {
                offsets[group + 1]++;
            }
        }
        for (int group = 0; group < groupCount; group++) {
            offsets[group + 1] += offsets[group];
        }
        int[] next = offsets.clone();
        int[] members = new int[offsets[groupCount]];
        for (int node = 0; node < groupOf.length; node++) {
            if (groupOf[node] >= 0) {
                members[next[groupOf[node]]++] = node;
            }
        }
        return new Groups(offsets, members);
    }

    /** At most {@code count} of the members, evenly spaced. */
    public static int[] spread(int[] members, int count) {
        return members.length <= count
                ? members
                : IntStream.range(0, count)
                        .map(i -> members[(int) ((long) i * members.length / count)])
                        .toArray();
    }

    public int count() {
        return offsets.length - 1;
    }

    public int size(int group) {
        return offsets[group + 1] - offsets[group];
    }

    public int[] membersOf(int group) {
        return Arrays.copyOfRange(members, offsets[group], offsets[group + 1]);
    }

    /** The groups that have members, largest first; those of equal size keep their order. */
    public int[] largestFirst() {
        int[] order =
                IntStream.range(0, count()).filter(group -> size(group) > 0).toArray();
        IntArrays.stableSort(order, (a, b) -> Integer.compare(size(b), size(a)));
        return order;
    }
}
