package dev.kith.analysis.anomaly;

import dev.kith.graph.Groups;
import dev.kith.runtime.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.apache.commons.numbers.gamma.InverseErfc;

/**
 * What is usual for a node of a given degree. Nodes are cut into bands of like degree, each so large that a group of
 * odd nodes cannot set its standard. The usual value follows the bands' medians along ln(degree), and the spread on
 * either side of it comes from a quantile, as most measures are skewed.
 */
final class Peers {
    private static final int LEAST_BAND = 20;

    /** The least ratio between the degrees at which two bands start. Narrower ones would give a noisy trend. */
    private static final double LEAST_WIDTH = 1.3;

    /** A group of odd nodes is taken to have at most this share of n nodes, and at most √n. */
    private static final double LARGEST_ODD_SHARE = 0.03;

    /** The tail whose quantile gives the spread holds this many times such a group. */
    private static final double MARGIN = 1.25;

    private static final double WIDEST_TAIL = 0.25;
    private static final double NARROWEST_TAIL = 0.05;

    /** Among peers that are all alike, a logarithm still has to differ by this much to count as one deviation. */
    private static final double LEAST_SPREAD = 0.1;

    private final int[] degrees;
    private final int[] bandOf;
    private final Groups bands;

    /** The logarithm of each band's median degree. */
    private final double[] centres;

    /** The size of the largest group of odd nodes. */
    private final double oddGroup;

    /** Nodes of less than {@code leastDegree} belong to no band. */
    Peers(int[] degrees, int leastDegree, Job job) {
        this.degrees = degrees;
        int[] counts =
                new int[Math.max(leastDegree, Arrays.stream(degrees).max().orElse(0)) + 1];
        for (int degree : degrees) {
            counts[degree] += degree >= leastDegree ? 1 : 0;
        }
        int judged = Arrays.stream(counts).sum();
        oddGroup = Math.min(Math.sqrt(judged), LARGEST_ODD_SHARE * judged);
        int[] starts = starts(counts, leastDegree, Math.max(LEAST_BAND, MARGIN * oddGroup / WIDEST_TAIL));
        bandOf = new int[degrees.length];
        job.forEach(degrees.length, 32, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                int found = Arrays.binarySearch(starts, degrees[node]);
                bandOf[node] = found >= 0 ? found : ~found - 1;
            }
        });
        bands = Groups.of(bandOf, judged == 0 ? 0 : starts.length);
        centres = new double[bands.count()];
        float[] byBand = byBand(node -> degrees[node], job);
        job.forEachPart(centres.length, (worker, band) -> centres[band] = Math.log(quantile(byBand, band, 0.5)));
    }

    /** The least degree of each band, cut from the top, where nodes are few. */
    private static int[] starts(int[] counts, int leastDegree, double leastSize) {
        IntArrayList starts = new IntArrayList();
        int below = Arrays.stream(counts).sum();
        int size = 0;
        int end = counts.length;
        for (int degree = counts.length - 1; degree > leastDegree; degree--) {
            size += counts[degree];
            below -= counts[degree];
            if (size >= leastSize && below >= leastSize && end >= LEAST_WIDTH * degree) {
                starts.add(0, degree);
                size = 0;
                end = degree;
            }
        }
        starts.add(0, leastDegree);
        return starts.toIntArray();
    }

    int degree(int node) {
        return degrees[node];
    }

    boolean judges(int node) {
        return bandOf[node] >= 0;
    }

    /** The norm of a logarithmic measure. */
    Norm norm(float[] values, Job job) {
        Norm norm = new Norm(values);
        float[] byBand = byBand(node -> values[node], job);
        job.forEachPart(centres.length, (worker, band) -> norm.medians[band] = quantile(byBand, band, 0.5));
        float[] residuals = byBand(node -> values[node] - norm.usual(node), job);
        job.forEachPart(centres.length, (worker, band) -> {
            double tail = Math.min(WIDEST_TAIL, Math.max(NARROWEST_TAIL, MARGIN * oddGroup / bands.size(band)));
            norm.below[band] = -quantile(residuals, band, tail) / normalDeviate(tail);
            norm.above[band] = quantile(residuals, band, 1 - tail) / normalDeviate(tail);
        });
        return norm;
    }

    /** What a standard normal variable exceeds with this chance. */
    static double normalDeviate(double chance) {
        return Math.sqrt(2) * InverseErfc.value(2 * chance);
    }

    private double quantile(float[] byBand, int band, double share) {
        return Quantiles.of(byBand, bands.offsets()[band], bands.offsets()[band + 1], share);
    }

    /** The values of the members of each band in turn. */
    private float[] byBand(IntToDoubleFunction valueOf, Job job) {
        float[] values = new float[bands.members().length];
        job.forEach(values.length, 64, (worker, from, to) -> {
            for (int i = from; i < to; i++) {
                values[i] = (float) valueOf.applyAsDouble(bands.members()[i]);
            }
        });
        return values;
    }

    /** One measure's usual values and spreads, for nodes that are judged. */
    final class Norm {
        private final float[] values;
        private final double[] medians = new double[centres.length];
        private final double[] below = new double[centres.length];
        private final double[] above = new double[centres.length];

        private Norm(float[] values) {
            this.values = values;
        }

        double usual(int node) {
            int band = bandOf[node];
            if (centres.length == 1) {
                return medians[band];
            }
            double offset = Math.log(degrees[node]) - centres[band];
            int left = Math.max(0, Math.min(centres.length - 2, offset < 0 ? band - 1 : band));
            return medians[band] + offset * (medians[left + 1] - medians[left]) / (centres[left + 1] - centres[left]);
        }

        /** In standard deviations of its peers, negative below the usual value. */
        double deviation(int node) {
            double residual = values[node] - usual(node);
            return residual / noise(node, residual < 0 ? below[bandOf[node]] : above[bandOf[node]]);
        }

        /**
         * As {@link #deviation}, but against the noise of counting alone, and between the square roots of the figures,
         * on which that noise is even.
         */
        double excess(int node) {
            return 2 * Math.expm1((values[node] - usual(node)) / 2) / noise(node, 0);
        }

        private double noise(int node, double spread) {
            // Few neighbours give a coarse figure. And far from its band's centre, the trend is partly a guess.
            double counting = 0.5 / Math.sqrt(degrees[node]);
            double guessing = 0.25 * (usual(node) - medians[bandOf[node]]);
            double known = Math.max(Math.max(spread, LEAST_SPREAD), counting);
            return Math.sqrt(known * known + guessing * guessing);
        }
    }
}
