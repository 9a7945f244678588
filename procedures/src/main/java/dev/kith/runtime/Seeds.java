package dev.kith.runtime;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/** Randomness addressed by (seed, item), so that it does not matter which thread draws it, or when. */
public final class Seeds {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private Seeds() {}

    /** Sixty-four well-mixed bits, usable as a seed in turn. */
    public static long mix(long seed, long item) {
        return HashCommon.murmurHash3(HashCommon.murmurHash3(seed) + (item + 1) * GOLDEN_RATIO);
    }

    public static SplittableRandom random(long seed, long item) {
        return new SplittableRandom(mix(seed, item));
    }

    public static int[] permutation(long seed, int count) {
        int[] order = new int[count];
        Arrays.setAll(order, i -> i);
        return IntArrays.shuffle(order, new Random(seed));
    }

    /** Those of a {@link #permutation} that are wanted, in its order. */
    public static int[] permutation(long seed, int count, IntPredicate wanted) {
        return Arrays.stream(permutation(seed, count)).filter(wanted).toArray();
    }
}
