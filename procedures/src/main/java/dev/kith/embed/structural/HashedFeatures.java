package dev.kith.embed.structural;

import dev.kith.graph.FeatureColumn;
import dev.kith.graph.Graph;
import dev.kith.method.Input;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * Random projections of each node's own histogram, which has a count for each of its labels and features in the bin of
 * its value. The features are its total weight, in a directed graph also that going out and coming in, and its
 * attributes. Weights are in units of the graph's median weight.
 *
 * <p>The ±1 entries of the hyperplanes are hashed from the seed, the label's name, the feature and the bin, so all
 * graphs share them. Zero, negative values and values below 1 have bins of their own; in the paper they all share the
 * first, which would hide a boolean or a score from 0 to 1.
 */
final class HashedFeatures {
    /** Keeps an exact power of the base out of the bin below it, whatever the rounding. */
    private static final double SLACK = 1e-10;

    private static final int DEGREES = 3;

    /** In place of the bin of an absent value, which the histogram does not count. {@link #bin} never gives it. */
    private static final long NO_BIN = 3;

    private HashedFeatures() {}

    static long scratchBytes(Size size) {
        return 16 * size.nodes();
    }

    static float[][] of(Input input, double base, int dimension, Job job) {
        Graph graph = input.graph();
        double[] out = graph.strengths(job);
        double[] in = graph.isDirected() ? inStrengths(graph, job) : out;
        double scale = graph.computeMedianWeight(job);
        float[][] attributes = input.features().rows();
        List<FeatureColumn> columns = input.features().columns();
        int width = input.features().width();
        Map<String, BitSet> labels = input.labels().nodesByLabel();
        double logBase = StrictMath.log(base);
        float[][] rows = new float[graph.nodeCount()][];
        job.forEach(rows.length, (DEGREES + width) * (64L + dimension) + labels.size(), (worker, from, to) -> {
            long[] bins = new long[(graph.isDirected() ? DEGREES : 1) + width];
            for (int node = from; node < to; node++) {
                for (int k = 0; k < width; k++) {
                    bins[k] = columns.get(k).isAbsent(node) ? NO_BIN : bin(attributes[node][k], logBase);
                }
                bins[width] = bin(out[node] / scale, logBase);
                if (graph.isDirected()) {
                    bins[width + 1] = bin(in[node] / scale, logBase);
                    bins[width + 2] = bin((in[node] + out[node]) / scale, logBase);
                }
                rows[node] = new float[dimension];
                boolean labelled = false;
                for (Map.Entry<String, BitSet> label : labels.entrySet()) {
                    if (label.getValue().get(node)) {
                        project(bins, Seeds.mix(job.seed(), label.getKey().hashCode()), rows[node]);
                        labelled = true;
                    }
                }
                if (!labelled) {
                    project(bins, job.seed(), rows[node]);
                }
            }
        });
        return rows;
    }

    /** Equal for two values exactly if they have one sign and the same floor of their logarithm. */
    static long bin(double value, double logBase) {
        if (value == 0) {
            return 0;
        }
        long exponent = (long) Math.floor(StrictMath.log(Math.abs(value)) / logBase + SLACK);
        return 4 * exponent + (value > 0 ? 1 : 2);
    }

    private static void project(long[] bins, long seed, float[] sum) {
        for (int feature = 0; feature < bins.length; feature++) {
            if (bins[feature] == NO_BIN) {
                continue;
            }
            long column = Seeds.mix(Seeds.mix(seed, feature), bins[feature]);
            for (int first = 0; first < sum.length; first += Long.SIZE) {
                long signs = Seeds.mix(column, first);
                for (int k = first; k < Math.min(sum.length, first + Long.SIZE); k++) {
                    sum[k] += (int) (signs >>> k & 1) * 2 - 1;
                }
            }
        }
    }

    private static double[] inStrengths(Graph graph, Job job) {
        double[] strengths = new double[graph.nodeCount()];
        for (int arc = 0; arc < graph.arcCount(); arc++) {
            if (arc % (1 << 20) == 0) {
                job.check();
            }
            strengths[graph.targets()[arc]] += graph.weight(arc);
        }
        return strengths;
    }
}
