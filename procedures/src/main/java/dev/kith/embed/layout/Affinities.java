package dev.kith.embed.layout;

import dev.kith.graph.EdgeList;
import dev.kith.graph.Graph;
import dev.kith.graph.GraphBuilder;
import dev.kith.graph.WeightUnit;
import dev.kith.linalg.NearestRows;
import dev.kith.linalg.Vectors;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import org.apache.commons.lang3.ArrayUtils;

/**
 * UMAP's neighbour graph. Each vector measures distance on a scale of its own, so that sparse and dense regions hold
 * together alike. The weights of a link's two directions are added, where the paper takes their fuzzy union.
 */
final class Affinities {
    private static final int MOST_STEPS = 16;
    private static final double TOLERANCE = 1e-3;

    /** Where many are equally near, no rate is high enough. */
    private static final double HIGHEST_RATE = 1e5;

    private Affinities() {}

    static long bytes(long rows, int width, int neighbours, int threads) {
        return NearestRows.bytes(rows, rows, width, neighbours + 1, threads)
                + 2 * Bytes.matrix(rows, neighbours)
                + GraphBuilder.bytes(rows, rows * neighbours, false, true);
    }

    static Graph graph(float[][] rows, int neighbours, Job job) {
        job.phase("finding neighbours");
        NearestRows nearest = NearestRows.search(rows, rows, neighbours + 1, job);
        int[][] others = new int[rows.length][];
        float[][] weights = new float[rows.length][];
        job.forEach(rows.length, 512L * neighbours, (worker, from, to) -> {
            for (int row = from; row < to; row++) {
                int[] ids = nearest.ids(row);
                // Rounding may let other rows crowd a row out of its own list; the farthest then goes in its place.
                int itself = Math.floorMod(ArrayUtils.indexOf(ids, row), ids.length);
                others[row] = ArrayUtils.remove(ids, itself);
                weights[row] = weights(rows[row], rows, others[row]);
            }
        });
        EdgeList links = new EdgeList(Math.multiplyExact(rows.length, neighbours), true);
        for (int row = 0; row < rows.length; row++) {
            job.checkEvery(row);
            for (int i = 0; i < others[row].length; i++) {
                links.add(row, others[row][i], weights[row][i]);
            }
        }
        return GraphBuilder.build(rows.length, links, false, WeightUnit.ONE, job);
    }

    /** 1 for the nearest, then falling exponentially with distance, at the rate that makes k add up to log₂(k + 1). */
    static float[] weights(float[] row, float[][] rows, int[] nearest) {
        // Measured again as doubles, since the square of a float can overflow or vanish.
        double[] gaps = new double[nearest.length];
        Arrays.setAll(gaps, i -> Math.sqrt(Vectors.squaredDistance(row, rows[nearest[i]])));
        DoubleSummaryStatistics distances = Arrays.stream(gaps).summaryStatistics();
        double widest = Math.max(Double.MIN_NORMAL, distances.getMax() - distances.getMin());
        Arrays.setAll(gaps, i -> (gaps[i] - distances.getMin()) / widest);
        double wanted = Math.log(gaps.length + 1) / Math.log(2);
        float[] weights = new float[gaps.length];
        // Newton's method on the logarithm of the sum, which is convex, so that the rate never overshoots.
        double rate = 0;
        for (int step = 0; step < MOST_STEPS; step++) {
            double sum = 0;
            double slope = 0;
            for (int i = 0; i < gaps.length; i++) {
                weights[i] = (float) Math.exp(-rate * gaps[i]);
                sum += weights[i];
                slope += gaps[i] * weights[i];
            }
            if (sum <= (1 + TOLERANCE) * wanted || rate == HIGHEST_RATE) {
                break;
            }
            rate = Math.min(HIGHEST_RATE, rate + Math.log(sum / wanted) * sum / slope);
        }
        return weights;
    }
}
