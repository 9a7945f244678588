package dev.kith.role.equivalence;

import dev.kith.graph.Groups;
import dev.kith.method.Assignment;
import dev.kith.runtime.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.Map;

/** Groups items by hash, and confirms every match. */
final class Alike {
    static final int BYTES_PER_ITEM = 24;

    /** An equivalence relation, under which alike items have one hash. */
    interface Test {
        boolean alike(int a, int b);
    }

    private Alike() {}

    /** The groups come in the order of their hashes, and so do not depend on how the items are numbered. */
    static Groups group(long[] hashes, Test test, Job job) {
        int[] order = byHash(hashes, job);
        IntArrayList offsets = IntArrayList.of(0);
        for (int start = 0, end; start < order.length; start = end) {
            end = start + 1;
            for (int i = end; i < order.length && hashes[order[i]] == hashes[order[start]]; i++) {
                job.checkEvery(i);
                if (test.alike(order[start], order[i])) {
                    IntArrays.swap(order, end++, i);
                }
            }
            offsets.add(end);
        }
        return new Groups(offsets.toIntArray(), order);
    }

    /** The group of each item. */
    static int[] numbers(Groups groups) {
        int[] numbers = new int[groups.members().length];
        for (int group = 0; group < groups.count(); group++) {
            for (int i = groups.offsets()[group]; i < groups.offsets()[group + 1]; i++) {
                numbers[groups.members()[i]] = group;
            }
        }
        return numbers;
    }

    static Assignment largestFirst(int[] classes) {
        return Assignment.largestFirst(classes, Arrays.stream(classes).max().orElse(-1) + 1, Map.of());
    }

    /** A stable sort. Many items are first dealt out by their top byte, so that the rest runs in parallel. */
    private static int[] byHash(long[] hashes, Job job) {
        int[] items = new int[hashes.length];
        if (items.length < 1024) {
            Arrays.setAll(items, item -> item);
            IntArrays.stableSort(items, (a, b) -> Long.compare(hashes[a], hashes[b]));
            return items;
        }
        Arrays.setAll(items, item -> (int) (hashes[item] >> 56) + 128);
        Groups buckets = Groups.of(items, 256);
        job.forEachPart(buckets.count(), (worker, bucket) -> {
            int[] part = buckets.membersOf(bucket);
            LongArrays.radixSortIndirect(part, hashes, true);
            System.arraycopy(part, 0, items, buckets.offsets()[bucket], part.length);
        });
        return items;
    }
}
