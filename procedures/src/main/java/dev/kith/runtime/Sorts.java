package dev.kith.runtime;

import java.util.Arrays;

/** A parallel sample sort on a job's own threads; the JDK's would run on the common pool, past any limit or check. */
public final class Sorts {
    private static final int KEYS_PER_BUCKET = 1 << 12;
    private static final int MOST_BUCKETS = 256;
    private static final int SAMPLES_PER_BUCKET = 8;

    private Sorts() {}

    /** A sorted copy. To sort items by a 32-bit key, pack the key above the item's number. */
    public static long[] ascending(long[] keys, Job job) {
        int buckets = Integer.highestOneBit(Math.max(1, Math.min(MOST_BUCKETS, keys.length / KEYS_PER_BUCKET)));
        long[] splitters = splitters(keys, buckets);
        int[][] next = new int[buckets][buckets];
        job.forEachPart(buckets, (worker, part) -> {
            for (int i = start(keys, part, buckets), end = start(keys, part + 1, buckets); i < end; i++) {
                next[part][bucketOf(keys[i], splitters)]++;
            }
        });
        int[] starts = new int[buckets + 1];
        for (int bucket = 0, filled = 0; bucket < buckets; bucket++) {
            for (int[] ofPart : next) {
                int count = ofPart[bucket];
                ofPart[bucket] = filled;
                filled += count;
            }
            starts[bucket + 1] = filled;
        }
        long[] sorted = new long[keys.length];
        job.forEachPart(buckets, (worker, part) -> {
            for (int i = start(keys, part, buckets), end = start(keys, part + 1, buckets); i < end; i++) {
                sorted[next[part][bucketOf(keys[i], splitters)]++] = keys[i];
            }
        });
        job.forEachPart(buckets, (worker, bucket) -> Arrays.sort(sorted, starts[bucket], starts[bucket + 1]));
        return sorted;
    }

    /** The least key of each bucket; that of the first is unused. */
    private static long[] splitters(long[] keys, int buckets) {
        long[] splitters = new long[buckets];
        if (buckets > 1) {
            long[] sample = Seeds.random(0, 0)
                    .ints(SAMPLES_PER_BUCKET * (long) buckets, 0, keys.length)
                    .mapToLong(i -> keys[i])
                    .sorted()
                    .toArray();
            Arrays.setAll(splitters, bucket -> sample[bucket * SAMPLES_PER_BUCKET]);
        }
        return splitters;
    }

    private static int bucketOf(long key, long[] splitters) {
        int bucket = 0;
        for (int step = splitters.length / 2; step > 0; step /= 2) {
            bucket += key >= splitters[bucket + step] ? step : 0;
        }
        return bucket;
    }

    private static int start(long[] keys, int part, int parts) {
        return (int) ((long) keys.length * part / parts);
    }
}
