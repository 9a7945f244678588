package dev.kith.embed.diffusion;

import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import java.util.Arrays;

/**
 * A random matrix whose entries are positive or negative with chance 1/6 each, and otherwise 0; a row's length is
 * near 1. An entry takes two bits, which hold its sign plus 1.
 */
final class RandomSigns extends WordRows {
    private static final int PER_WORD = 32;
    private static final long LOW_BITS_OF_BYTES = 0x0303030303030303L;

    /** Four entries for each of the 6⁴ throws of four dice. */
    private static final int[] THROWS = fourDice();

    private final double entry;

    RandomSigns(int rows, int columns, long seed, Job job) {
        super(rows, columns, (columns + PER_WORD - 1) / PER_WORD, job);
        entry = Math.sqrt(3.0 / columns);
        job.forEach(rows, columns, (worker, from, to) -> {
            for (int row = from; row < to; row++) {
                long rowSeed = Seeds.mix(seed, row);
                for (int word = 0; word < words; word++) {
                    page(row)[start(row) + word] =
                            halfWord(Seeds.mix(rowSeed, 2L * word)) << 32 | halfWord(Seeds.mix(rowSeed, 2L * word + 1));
                }
            }
        });
    }

    static long bytes(long rows, int columns) {
        return rows * (columns / 4 + 8);
    }

    /** Writes a row, times {@code scale}, to the start of {@code out}. */
    void write(int row, double scale, float[] out) {
        float size = (float) (scale * entry);
        long[] page = page(row);
        for (int k = 0; k < columns; k++) {
            long word = page[start(row) + k / PER_WORD];
            out[k] = size * (((int) (word >>> (8 * (k & 7) + 2 * ((k >> 3) & 3))) & 3) - 1);
        }
    }

    /** It adds the bare signs, eight at a time as the bytes of a long; a byte has room for 127. */
    @Override
    Adder newAdder() {
        long[] byteSums = new long[4 * words];
        return (ids, from, count, factor, sum) -> {
            addUp(ids, from, from + count, byteSums);
            for (int k = 0; k < sum.length; k++) {
                sum[k] += factor * (((int) (byteSums[k >> 3] >>> (8 * k)) & 0xFF) - count);
            }
        };
    }

    private void addUp(int[] rows, int from, int to, long[] byteSums) {
        for (int word = 0; word < words; word++) {
            long s0 = 0;
            long s1 = 0;
            long s2 = 0;
            long s3 = 0;
            for (int i = from; i < to; i++) {
                long bits = page(rows[i])[start(rows[i]) + word];
                s0 += bits & LOW_BITS_OF_BYTES;
                s1 += (bits >>> 2) & LOW_BITS_OF_BYTES;
                s2 += (bits >>> 4) & LOW_BITS_OF_BYTES;
                s3 += (bits >>> 6) & LOW_BITS_OF_BYTES;
            }
            byteSums[4 * word] = s0;
            byteSums[4 * word + 1] = s1;
            byteSums[4 * word + 2] = s2;
            byteSums[4 * word + 3] = s3;
        }
    }

    /** Sixteen throws of a die use 42 of the 52 bits. */
    private static long halfWord(long random) {
        long bits = random >>> 12;
        long half = 0;
        for (int i = 0; i < 4; i++) {
            bits *= THROWS.length;
            half = half << 8 | THROWS[(int) (bits >>> 52)];
            bits &= (1L << 52) - 1;
        }
        return half;
    }

    private static int[] fourDice() {
        int[] faces = {0, 2, 1, 1, 1, 1};
        int[] table = new int[6 * 6 * 6 * 6];
        Arrays.setAll(table, t -> faces[t % 6] | faces[t / 6 % 6] << 2 | faces[t / 36 % 6] << 4 | faces[t / 216] << 6);
        return table;
    }
}
