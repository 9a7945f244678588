package dev.kith.embed.diffusion;

import dev.kith.linalg.Lookahead;
import dev.kith.runtime.Job;

/** Values from −1 to 1 in steps of 2⁻¹⁵, four to a long: half the size of floats, with or without SIMD. */
final class PackedRows extends WordRows {
    private static final int ONE = Short.MAX_VALUE;
    private static final long EVEN_LANES = 0x0000FFFF0000FFFFL;
    private static final int WORDS_PER_PASS = 4;

    PackedRows(int rows, int columns, Job job) {
        super(rows, columns, words(columns), job);
    }

    /** G1 rounds each page up to whole regions, which can double it. */
    static long bytes(long rows, int columns) {
        return 2 * 8 * rows * words(columns);
    }

    private static int words(int columns) {
        return (columns + 4 * WORDS_PER_PASS - 1) / (4 * WORDS_PER_PASS) * WORDS_PER_PASS;
    }

    void set(int row, float[] values) {
        long[] page = page(row);
        int start = start(row);
        int k = 0;
        for (; k + 4 <= columns; k += 4) {
            page[start + (k >> 2)] =
                    lane(values[k]) | lane(values[k + 1]) << 16 | lane(values[k + 2]) << 32 | lane(values[k + 3]) << 48;
        }
        for (long word = 0; k < columns; k++) {
            word |= lane(values[k]) << (16 * k);
            page[start + (k >> 2)] = word;
        }
    }

    /** Adding 2²³ leaves a rounded integer in a float's low bits, far sooner than a cast does. */
    private static long lane(float value) {
        return Float.floatToRawIntBits(value * ONE + (0x1p23f + ONE)) & 0xFFFF;
    }

    @Override
    Adder newAdder() {
        return new LaneAdder();
    }

    /** Adds two lanes at a time, each with 16 bits of headroom. */
    private final class LaneAdder implements Adder {
        private final int[] sums = new int[4 * words];
        private final long[][] pageOf = new long[Lookahead.ARCS][];
        private final int[] startOf = new int[Lookahead.ARCS];

        @Override
        public void add(int[] ids, int from, int count, float factor, float[] sum) {
            for (int i = 0; i < count; i++) {
                pageOf[i] = page(ids[from + i]);
                startOf[i] = start(ids[from + i]);
            }
            for (int word = 0; word < words; word += WORDS_PER_PASS) {
                pass(word, count);
            }
            float step = factor / ONE;
            for (int k = 0; k < columns; k++) {
                sum[k] += step * (sums[k] - count * ONE);
            }
        }

        private void pass(int word, int count) {
            long all0 = 0;
            long all1 = 0;
            long all2 = 0;
            long all3 = 0;
            long odd0 = 0;
            long odd1 = 0;
            long odd2 = 0;
            long odd3 = 0;
            for (int i = 0; i < count; i++) {
                long[] page = pageOf[i];
                int at = startOf[i] + word;
                long x3 = page[at + 3];
                long x2 = page[at + 2];
                long x1 = page[at + 1];
                long x0 = page[at];
                all0 += x0;
                all1 += x1;
                all2 += x2;
                all3 += x3;
                odd0 += (x0 >>> 16) & EVEN_LANES;
                odd1 += (x1 >>> 16) & EVEN_LANES;
                odd2 += (x2 >>> 16) & EVEN_LANES;
                odd3 += (x3 >>> 16) & EVEN_LANES;
            }
            unpack(word, all0, odd0);
            unpack(word + 1, all1, odd1);
            unpack(word + 2, all2, odd2);
            unpack(word + 3, all3, odd3);
        }

        /** The sum of whole words less that of their odd lanes is that of their even lanes, carries and all. */
        private void unpack(int word, long all, long odd) {
            long even = all - (odd << 16);
            sums[4 * word] = (int) even;
            sums[4 * word + 1] = (int) odd;
            sums[4 * word + 2] = (int) (even >>> 32);
            sums[4 * word + 3] = (int) (odd >>> 32);
        }
    }
}
