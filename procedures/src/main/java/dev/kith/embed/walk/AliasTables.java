package dev.kith.embed.walk;

import java.util.function.IntToDoubleFunction;

/** Draws from fixed distributions in constant time (Walker 1977; Vose 1991). Each occupies a range of positions. */
final class AliasTables {
    private final float[] keep;
    private final int[] alias;

    AliasTables(int size) {
        keep = new float[size];
        alias = new int[size];
    }

    /** Sets up one range, whose weights have a positive sum. Threads may fill different ranges at once. */
    void fill(int from, int to, IntToDoubleFunction weight) {
        double total = 0;
        for (int i = from; i < to; i++) {
            total += weight.applyAsDouble(i);
        }
        double[] share = new double[to - from];
        // Two stacks in one array: the light entries from its start, the heavy ones from its end.
        int[] stacks = new int[to - from];
        int light = 0;
        int heavy = stacks.length;
        for (int i = 0; i < share.length; i++) {
            share[i] = weight.applyAsDouble(from + i) / total * share.length;
            stacks[share[i] < 1 ? light++ : --heavy] = i;
            keep[from + i] = 1;
            alias[from + i] = from + i;
        }
        while (light > 0 && heavy < stacks.length) {
            int taker = stacks[--light];
            int giver = stacks[heavy];
            keep[from + taker] = (float) share[taker];
            alias[from + taker] = from + giver;
            share[giver] -= 1 - share[taker];
            if (share[giver] < 1) {
                heavy++;
                stacks[light++] = giver;
            }
        }
    }

    /** A position in a filled range, from 64 random bits. */
    int draw(int from, int to, long bits) {
        int position = uniform(from, to, bits);
        return (bits & 0xFFFFFF) * 0x1p-24f < keep[position] ? position : alias[position];
    }

    /** Any position in a range with equal chance, from the upper 40 of 64 random bits. */
    static int uniform(int from, int to, long bits) {
        return from + (int) Math.multiplyHigh(bits >>> 24 << 23, 2L * (to - from));
    }
}
