package dev.kith.analysis.evaluation;

import dev.kith.runtime.Job;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * The permutations that NumPy's {@code default_rng(seed).permutation} gives. On a small graph the choice of splits moves
 * a score more than most methods differ, so a figure can be checked in Python only with the very same splits.
 *
 * <p>It is PCG64 (O'Neill 2014), seeded by NumPy's SeedSequence, in a Fisher-Yates shuffle.
 */
final class Shuffle {
    private static final long MULTIPLIER_HIGH = 0x2360ED051FC65DA4L;
    private static final long MULTIPLIER_LOW = 0x4385DF649FCCF645L;

    private final long incrementHigh;
    private final long incrementLow;
    private long high;
    private long low;
    private long bits;
    private boolean halfIsLeft;

    private Shuffle(long[] seeds) {
        incrementHigh = seeds[2] << 1 | seeds[3] >>> 63;
        incrementLow = seeds[3] << 1 | 1;
        step();
        add(seeds[0], seeds[1]);
        step();
    }

    /** A shuffled copy. */
    static int[] of(int[] items, long seed, Job job) {
        Shuffle random = new Shuffle(expand(seed));
        int[] order = items.clone();
        for (int last = order.length - 1; last > 0; last--) {
            job.checkEvery(last);
            int mask = -1 >>> Integer.numberOfLeadingZeros(last);
            int chosen = random.next() & mask;
            while (chosen > last) {
                chosen = random.next() & mask;
            }
            IntArrays.swap(order, chosen, last);
        }
        return order;
    }

    /** Each step gives two results, the low half first. */
    private int next() {
        halfIsLeft = !halfIsLeft;
        if (!halfIsLeft) {
            return (int) (bits >>> 32);
        }
        step();
        bits = Long.rotateRight(high ^ low, (int) (high >>> 58));
        return (int) bits;
    }

    private void step() {
        // The multiplier's low half is positive, so only the state's sign needs making up for.
        long carry = Math.multiplyHigh(low, MULTIPLIER_LOW) + (low >> 63 & MULTIPLIER_LOW);
        high = high * MULTIPLIER_LOW + low * MULTIPLIER_HIGH + carry;
        low *= MULTIPLIER_LOW;
        add(incrementHigh, incrementLow);
    }

    private void add(long otherHigh, long otherLow) {
        low += otherLow;
        high += otherHigh + (Long.compareUnsigned(low, otherLow) < 0 ? 1 : 0);
    }

    private static long[] expand(long seed) {
        int[] pool = {(int) seed, (int) (seed >>> 32), 0, 0};
        IntUnaryOperator stir = hashes(0x43b0d7e5, 0x931e8875);
        Arrays.setAll(pool, i -> stir.applyAsInt(pool[i]));
        for (int from = 0; from < pool.length; from++) {
            for (int to = 0; to < pool.length; to++) {
                if (from != to) {
                    pool[to] = fold(0xca01f9dd * pool[to] - 0x4973f715 * stir.applyAsInt(pool[from]));
                }
            }
        }
        IntUnaryOperator draw = hashes(0x8b51f9dd, 0x58f38ded);
        long[] seeds = new long[4];
        for (int word = 0; word < 8; word++) {
            seeds[word / 2] |= Integer.toUnsignedLong(draw.applyAsInt(pool[word % 4])) << (32 * (word % 2));
        }
        return seeds;
    }

    /** A hash whose key moves on with each use. */
    private static IntUnaryOperator hashes(int firstKey, int factor) {
        int[] key = {firstKey};
        return value -> {
            int keyed = value ^ key[0];
            key[0] *= factor;
            return fold(keyed * key[0]);
        };
    }

    private static int fold(int value) {
        return value ^ value >>> 16;
    }
}
