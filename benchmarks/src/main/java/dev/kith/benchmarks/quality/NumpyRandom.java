package dev.kith.benchmarks.quality;

import java.math.BigInteger;
import java.util.stream.IntStream;

/**
 * The permutations of NumPy's {@code default_rng(seed)}, so that scores here and in Python use the same splits: a
 * SeedSequence feeding PCG64 (O'Neill 2014), and a Fisher-Yates shuffle with masked rejection.
 */
final class NumpyRandom {
    private static final BigInteger MULTIPLIER = new BigInteger("2360ED051FC65DA44385DF649FCCF645", 16);
    private static final BigInteger MODULUS = BigInteger.ONE.shiftLeft(128);
    private static final int POOL_SIZE = 4;

    private final BigInteger increment;
    private BigInteger state;
    private long output;
    private boolean highHalfIsNext;

    private NumpyRandom(int seed) {
        int[] words = seedWords(seed);
        increment = join(words, 4).shiftLeft(1).setBit(0);
        state = increment
                .add(join(words, 0))
                .multiply(MULTIPLIER)
                .add(increment)
                .mod(MODULUS);
    }

    static int[] permutation(int seed, int size) {
        NumpyRandom random = new NumpyRandom(seed);
        int[] order = IntStream.range(0, size).toArray();
        for (int last = size - 1; last > 0; last--) {
            int chosen = random.upTo(last);
            int value = order[chosen];
            order[chosen] = order[last];
            order[last] = value;
        }
        return order;
    }

    private int upTo(int largest) {
        int mask = -1 >>> Integer.numberOfLeadingZeros(largest);
        int value;
        do {
            value = nextInt() & mask;
        } while (value > largest);
        return value;
    }

    private int nextInt() {
        if (highHalfIsNext) {
            highHalfIsNext = false;
            return (int) (output >>> 32);
        }
        state = state.multiply(MULTIPLIER).add(increment).mod(MODULUS);
        long high = state.shiftRight(64).longValue();
        output = Long.rotateRight(high ^ state.longValue(), (int) (high >>> 58));
        highHalfIsNext = true;
        return (int) output;
    }

    private static int[] seedWords(int seed) {
        Hash stir = new Hash(0x43b0d7e5, 0x931e8875);
        int[] pool = new int[POOL_SIZE];
        for (int i = 0; i < POOL_SIZE; i++) {
            pool[i] = stir.of(i == 0 ? seed : 0);
        }
        for (int from = 0; from < POOL_SIZE; from++) {
            for (int to = 0; to < POOL_SIZE; to++) {
                if (from != to) {
                    pool[to] = fold(0xca01f9dd * pool[to] - 0x4973f715 * stir.of(pool[from]));
                }
            }
        }
        Hash draw = new Hash(0x8b51f9dd, 0x58f38ded);
        return IntStream.range(0, 8).map(i -> draw.of(pool[i % POOL_SIZE])).toArray();
    }

    /** Four words as two little-endian longs, the first of them the more significant. */
    private static BigInteger join(int[] words, int from) {
        BigInteger joined = BigInteger.ZERO;
        for (int offset : new int[] {1, 0, 3, 2}) {
            joined = joined.shiftLeft(32).or(BigInteger.valueOf(Integer.toUnsignedLong(words[from + offset])));
        }
        return joined;
    }

    private static int fold(int value) {
        return value ^ (value >>> 16);
    }

    /** A hash whose key moves on with every use. */
    private static final class Hash {
        private final int step;
        private int key;

        Hash(int key, int step) {
            this.key = key;
            this.step = step;
        }

        int of(int value) {
            int keyed = value ^ key;
            key *= step;
            return fold(keyed * key);
        }
    }
}
