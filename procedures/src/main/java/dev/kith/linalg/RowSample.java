package dev.kith.linalg;

import dev.kith.graph.Groups;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows of a matrix in an order that depends on their values alone. A model fitted on them, or on a sample of them,
 * is therefore the same however the nodes are numbered.
 */
public final class RowSample {
    private static final int BUCKET_BITS = 12;

    private RowSample() {}

    public static long bytes(long rows) {
        return 24 * rows + (8 << BUCKET_BITS);
    }

    /** The rows themselves, not copies, sorted by a hash of their values. Null rows are left out. */
    public static float[][] shuffle(float[][] rows, long seed, Job job) {
        return select(rows, order(rows, seed, job), job);
    }

    /** The rows themselves, not copies. */
    public static float[][] select(float[][] rows, int[] positions, Job job) {
        float[][] selected = new float[positions.length][];
        job.forEach(positions.length, 32, (worker, from, to) -> {
            for (int i = from; i < to; i++) {
                selected[i] = rows[positions[i]];
            }
        });
        return selected;
    }

    /** What is left of an {@link #order} with only the first {@code most} of equal rows. */
    public static int[] withoutCopies(float[][] rows, int[] order, int most, Job job) {
        boolean[] surplus = new boolean[order.length];
        job.forEach(order.length, 128, (worker, from, to) -> {
            for (int i = Math.max(from, most); i < to; i++) {
                surplus[i] = Arrays.equals(rows[order[i - most]], rows[order[i]]);
            }
        });
        return IntStream.range(0, order.length)
                .filter(i -> !surplus[i])
                .map(i -> order[i])
                .toArray();
    }

    /** The positions that {@link #shuffle} takes. Equal rows follow each other, by position. */
    public static int[] order(float[][] rows, long seed, Job job) {
        long[] hashes = new long[rows.length];
        int[] buckets = new int[rows.length];
        job.forEach(rows.length, 256, (worker, from, to) -> {
            for (int row = from; row < to; row++) {
                hashes[row] = rows[row] == null ? 0 : hash(rows[row], seed);
                buckets[row] = rows[row] == null ? -1 : (int) (hashes[row] >>> (64 - BUCKET_BITS));
            }
        });
        Groups groups = Groups.of(buckets, 1 << BUCKET_BITS);
        int[] order = groups.members();
        job.forEach(groups.count(), 1 + rows.length / 64, (worker, from, to) -> {
            for (int bucket = from; bucket < to; bucket++) {
                IntArrays.quickSort(
                        order,
                        groups.offsets()[bucket],
                        groups.offsets()[bucket + 1],
                        (a, b) -> hashes[a] == hashes[b] ? Integer.compare(a, b) : Long.compare(hashes[a], hashes[b]));
            }
        });
        return order;
    }

    /**
     * About {@code size} of the shuffled rows, evenly spaced so that repeated rows keep their share; all of them if
     * there are no more. The row with the highest value of each column is added, as a sample would miss a lone hub.
     */
    public static float[][] thin(float[][] shuffled, int size, Job job) {
        if (shuffled.length <= size) {
            return shuffled;
        }
        Set<float[]> taken = Collections.newSetFromMap(new IdentityHashMap<>());
        int[] spaced = Groups.spread(IntStream.range(0, shuffled.length).toArray(), size);
        return Stream.of(select(shuffled, spaced, job), highest(shuffled, job))
                .flatMap(Arrays::stream)
                .filter(taken::add)
                .toArray(float[][]::new);
    }

    /** For each column, the first row that has its highest value. */
    private static float[][] highest(float[][] rows, Job job) {
        int parts = Math.min(rows.length, 64);
        float[][][] best = new float[parts][][];
        job.forEachPart(
                parts,
                (worker, part) -> best[part] = highest(rows, (int) ((long) rows.length * part / parts), (int)
                        ((long) rows.length * (part + 1) / parts)));
        float[][] candidates = Arrays.stream(best).flatMap(Arrays::stream).toArray(float[][]::new);
        return highest(candidates, 0, candidates.length);
    }

    private static float[][] highest(float[][] rows, int from, int to) {
        float[] values = rows[from].clone();
        float[][] holders = new float[values.length][];
        Arrays.fill(holders, rows[from]);
        for (int row = from; row < to; row++) {
            for (int k = 0; k < values.length; k++) {
                if (rows[row][k] > values[k]) {
                    values[k] = rows[row][k];
                    holders[k] = rows[row];
                }
            }
        }
        return holders;
    }

    private static long hash(float[] row, long seed) {
        long hash = seed;
        for (float value : row) {
            hash = Long.rotateLeft(hash + Float.floatToRawIntBits(value), 29) * 0x9E3779B97F4A7C15L;
        }
        return Seeds.mix(hash, 0);
    }
}
