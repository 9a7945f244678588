package dev.kith.linalg;

import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Greedy k-means++ (Arthur, Vassilvitskii, SODA 2007): it draws a few far rows for each new centre, and keeps the one
 * that helps most. Time O(rows·d·k·log k).
 */
final class SpreadCentres {
    private final float[][] rows;
    private final ColumnBlock[] blocks;
    private final Frame frame;
    private final Job job;

    /** The blocks hold all the rows. */
    SpreadCentres(float[][] rows, ColumnBlock[] blocks, Frame frame, Job job) {
        this.rows = rows;
        this.blocks = blocks;
        this.frame = frame;
        this.job = job;
    }

    static long bytes(long rows, int k) {
        return (16 + 5L * trials(k)) * rows;
    }

    private static int trials(int k) {
        return 2 + (int) (2 * Math.log(k));
    }

    /** Gives fewer than k if the distinct rows run out. */
    float[][] draw(int k, SplittableRandom random) {
        double[] nearest = new double[rows.length];
        Arrays.fill(nearest, 1e30);
        double[] cumulative = new double[rows.length];
        int[] candidates = new int[trials(k)];
        float[][][] distances = new float[blocks.length][][];
        Arrays.setAll(distances, block -> new float[candidates.length][blocks[block].size()]);
        float[][] centres = new float[Math.min(k, rows.length)][];
        for (int count = 0; count < centres.length; count++) {
            double total = 0;
            for (int row = 0; row < rows.length; row++) {
                total += nearest[row];
                cumulative[row] = total;
            }
            if (total == 0) {
                return Arrays.copyOf(centres, count);
            }
            Arrays.setAll(candidates, trial -> firstAbove(cumulative, random.nextDouble(cumulative[rows.length - 1])));
            int best = cheapest(candidates, nearest, distances);
            centres[count] = rows[candidates[best]];
            job.forEach(blocks.length, 32L * blocks[0].size(), (worker, from, to) -> {
                for (int block = from; block < to; block++) {
                    approach(rows[candidates[best]], blocks[block], distances[block][best], nearest);
                }
            });
        }
        return centres;
    }

    /** The candidate that leaves the least sum of squared distances. Fills in those from each candidate. */
    private int cheapest(int[] candidates, double[] nearest, float[][][] distances) {
        float[][] moved = new float[candidates.length][];
        Arrays.setAll(moved, trial -> frame.move(rows[candidates[trial]], new float[Dense.width(rows)]));
        double[][] costs = new double[moved.length][blocks.length];
        job.forEach(blocks.length, (long) blocks[0].size() * moved.length * Dense.width(rows), (worker, from, to) -> {
            for (int block = from; block < to; block++) {
                Kernels.BEST.multiply(moved, moved.length, blocks[block].columns(), distances[block]);
                for (int trial = 0; trial < moved.length; trial++) {
                    costs[trial][block] = cost(moved[trial], blocks[block], distances[block][trial], nearest);
                }
            }
        });
        double[] totals = Arrays.stream(costs)
                .mapToDouble(parts -> Arrays.stream(parts).sum())
                .toArray();
        int best = 0;
        for (int trial = 1; trial < totals.length; trial++) {
            best = totals[trial] < totals[best] ? trial : best;
        }
        return best;
    }

    /** Turns the candidate's dot products into squared distances. */
    private static double cost(float[] candidate, ColumnBlock block, float[] dots, double[] nearest) {
        float square = Vectors.dot(candidate, candidate);
        double cost = 0;
        for (int i = 0; i < dots.length; i++) {
            dots[i] = block.squares()[i] + square - 2 * dots[i];
            cost += Math.min(nearest[block.ids()[i]], dots[i]);
        }
        return cost;
    }

    private void approach(float[] centre, ColumnBlock block, float[] distances, double[] nearest) {
        for (int i = 0; i < distances.length; i++) {
            int row = block.ids()[i];
            double distance = distances[i];
            // Near zero, rounding outweighs the distance, and an equal row must never be drawn again.
            if (distance <= 1e-4 * block.squares()[i]) {
                distance = Vectors.squaredDistance(rows[row], centre) * frame.scale() * frame.scale();
            }
            nearest[row] = Math.min(nearest[row], distance);
        }
    }

    /** Never a row of weight 0. */
    private static int firstAbove(double[] cumulative, double threshold) {
        int found = Arrays.binarySearch(cumulative, threshold);
        int place = found < 0 ? ~found : found;
        while (cumulative[place] <= threshold) {
            place++;
        }
        return place;
    }
}
