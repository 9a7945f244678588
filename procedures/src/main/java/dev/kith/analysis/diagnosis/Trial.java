package dev.kith.analysis.diagnosis;

import dev.kith.linalg.Ranking;
import dev.kith.linalg.Vectors;
import dev.kith.runtime.Seeds;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** The two questions that one anchor puts to an embedding. What the right answers are follows from the graph alone. */
final class Trial {
    private static final int DECOYS = 3;
    private static final int NEAREST = 5;

    /** Role embeddings differ in what else they look at, but all see the degree. */
    private static final double WEIGHT_BESIDE_DEGREE = 0.25;

    /** What an embedding has earned, of the {@code possible}. Chance earns 0. */
    record Marks(double earned, double possible) {
        static final Marks NONE = new Marks(0, 0);

        Marks plus(Marks other) {
            return new Marks(earned + other.earned, possible + other.possible);
        }

        double share() {
            return possible < 1e-9 ? 0 : Math.max(0, Math.min(1, earned / possible));
        }
    }

    private final int[][] partners = new int[Panel.LENGTHS][];
    private final int[][][] decoys = new int[Panel.LENGTHS][][];

    /** In random order, so that ties favour none of them. */
    private final int[] far;

    /** For each of those, how far it ranks above the middle in likeness to the anchor: from −½ to ½. */
    private final float[] likeness;

    Trial(Panel panel, float[][] shapes, int anchor, long seed) {
        int[] sorted = panel.farFrom(anchor);
        far = Arrays.stream(Seeds.permutation(Seeds.mix(seed, anchor), sorted.length))
                .map(i -> sorted[i])
                .toArray();
        likeness = centredRanks(i -> unlikeness(shapes[anchor], shapes[far[i]]));
        for (int length = 0; length < Panel.LENGTHS; length++) {
            partners[length] = Arrays.stream(panel.partners(length, anchor))
                    .filter(member -> member != Panel.ABSENT)
                    .toArray();
            decoys[length] = Arrays.stream(partners[length])
                    .mapToObj(partner -> lookalikes(partner, shapes))
                    .toArray(int[][]::new);
        }
    }

    /** Is a node that a walk reaches nearer to the anchor than far nodes with that node's structure are? */
    Marks community(int length, float[] distances) {
        Marks marks = Marks.NONE;
        for (int walk = 0; walk < partners[length].length; walk++) {
            for (int decoy : decoys[length][walk]) {
                marks = marks.plus(new Marks(Math.signum(distances[decoy] - distances[partners[length][walk]]), 1));
            }
        }
        return marks;
    }

    /** Of the far nodes, are those with the nearest vectors the ones most like the anchor? */
    Marks role(float[] distances) {
        int count = Math.max(1, Math.min(NEAREST, far.length / 10));
        return new Marks(likenessOf(least(count, i -> distances[far[i]])), likenessOf(least(count, i -> -likeness[i])));
    }

    private double likenessOf(int[] positions) {
        return Arrays.stream(positions).mapToDouble(i -> likeness[i]).sum();
    }

    private int[] lookalikes(int partner, float[][] shapes) {
        return Arrays.stream(least(DECOYS + 1, i -> Vectors.squaredDistance(shapes[partner], shapes[far[i]])))
                .map(i -> far[i])
                .filter(member -> member != partner)
                .limit(DECOYS)
                .toArray();
    }

    private static double unlikeness(float[] a, float[] b) {
        double inDegree = Math.pow(a[0] - b[0], 2);
        return (1 - WEIGHT_BESIDE_DEGREE) * inDegree + WEIGHT_BESIDE_DEGREE * Vectors.squaredDistance(a, b);
    }

    /** The positions in {@link #far} with the least values, the least first. */
    private int[] least(int count, IntToDoubleFunction value) {
        Ranking least = new Ranking(1, count);
        for (int i = 0; i < far.length; i++) {
            least.offer(0, i, (float) -value.applyAsDouble(i));
        }
        return least.ids(0);
    }

    /** Equal values share their mean rank. */
    private float[] centredRanks(IntToDoubleFunction value) {
        double[] values = new double[far.length];
        Arrays.setAll(values, value);
        int[] order = new int[far.length];
        Arrays.setAll(order, i -> i);
        DoubleArrays.radixSortIndirect(order, values, false);
        float[] ranks = new float[far.length];
        for (int from = 0, to = 0; from < order.length; from = to) {
            while (to < order.length && values[order[to]] == values[order[from]]) {
                to++;
            }
            for (int i = from; i < to; i++) {
                ranks[order[i]] = 0.5f - (from + to) / (2f * order.length);
            }
        }
        return ranks;
    }
}
