package dev.kith.embed.diffusion;

import dev.kith.graph.Features;
import dev.kith.linalg.Dense;
import dev.kith.linalg.SparseRows;
import dev.kith.linalg.Vectors;
import dev.kith.method.Input;
import dev.kith.method.Size;
import dev.kith.nn.Signal;
import dev.kith.nn.SparseSignal;
import dev.kith.nn.Tensor;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import dev.kith.runtime.Seeds;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Features in the units that a network needs. A value x becomes asinh((x − median) / spread), where the spread is the
 * median distance from the median among the values that differ from it. So units and offsets do not matter, a long
 * tail is compressed, and a column that is mostly 0 stays so. One factor then brings the rows to about length 1.
 * An absent value takes no part in the median or the spread, and becomes 0, so it adds nothing to a weighted sum.
 */
public final class NetworkInput {
    private static final int SAMPLE = 4096;

    /** Some ten thousand spreads. */
    private static final double FARTHEST = 10;

    /** Below this width, or above this share of non-zeros, dense products are the faster. */
    private static final int MIN_SPARSE_WIDTH = 64;

    private static final double MAX_SPARSE_SHARE = 0.1;

    private final float[] medians;

    /** 0 for a column that was constant in training, and is ignored. */
    private final float[] spreads;

    private NetworkInput(float[][] scales) {
        this.medians = scales[0];
        this.spreads = scales[1];
    }

    /** The scaled features. Their scales are learned through the model. */
    public static Signal of(Input input, Job job) {
        job.phase("scaling features");
        float[][] features = input.features().rows();
        List<ColumnGroup> groups = ColumnGroup.groupColumns(input.features());
        NetworkInput scaling = new NetworkInput(input.model()
                .matrix("featureScales", 2, input.features().width(), () -> scales(input.features(), job)));
        float[][] rows = new float[features.length][];
        int[] nonZeros = new int[features.length];
        double[] squares = new double[features.length];
        job.forEach(rows.length, 16L * scaling.medians.length, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                rows[node] = new float[scaling.medians.length];
                for (ColumnGroup group : groups) {
                    if (!group.absentNodes().get(node)) {
                        nonZeros[node] += scaling.scale(features[node], group, rows[node]);
                    }
                }
                squares[node] = Vectors.dot(rows[node], rows[node]);
            }
        });
        float gain = input.model().vector("featureGain", 1, () -> new float[] {gain(squares)})[0];
        Dense.scale(rows, gain, job);
        int width = Dense.width(rows);
        return mayBeSparse(width) && Arrays.stream(nonZeros).average().orElse(0) <= MAX_SPARSE_SHARE * width
                ? new SparseSignal(SparseRows.of(rows, job))
                : Tensor.constant(rows);
    }

    static boolean mayBeSparse(int width) {
        return width >= MIN_SPARSE_WIDTH;
    }

    public static long bytes(Size size) {
        int width = size.featureWidth();
        long sparse = mayBeSparse(width) ? (long) (MAX_SPARSE_SHARE * width * size.nodes()) : 0;
        return Bytes.matrix(size.nodes(), width) + SparseRows.bytes(size.nodes(), sparse) + 12 * size.nodes();
    }

    /** Gives the number of non-zeros that it wrote. */
    private int scale(float[] features, ColumnGroup group, float[] out) {
        int nonZeros = 0;
        for (int k = group.from(); k < group.to(); k++) {
            if (features[k] != medians[k] && spreads[k] > 0) {
                double distance = ((double) features[k] - medians[k]) / spreads[k];
                double asinh = Math.log(Math.abs(distance) + Math.sqrt(distance * distance + 1));
                out[k] = (float) Math.copySign(Math.min(FARTHEST, asinh), distance);
                nonZeros++;
            }
        }
        return nonZeros;
    }

    private static float gain(double[] squaredLengths) {
        double mean = Arrays.stream(squaredLengths).average().orElse(0);
        if (mean == 0) {
            throw new KithException("featureProperties have the same values on every node, so there is nothing to learn"
                    + " from. Name properties that differ, or use a method that needs none, such as fastRP.");
        }
        return (float) (1 / Math.sqrt(mean));
    }

    /** The medians, then the spreads, of a sample of the nodes on which each column is present. */
    private static float[][] scales(Features features, Job job) {
        int[] order = Seeds.permutation(job.seed(), features.rows().length);
        float[] medians = new float[features.width()];
        float[] spreads = new float[medians.length];
        for (ColumnGroup group : ColumnGroup.groupColumns(features)) {
            float[][] sample = Arrays.stream(order)
                    .filter(node -> !group.absentNodes().get(node))
                    .limit(SAMPLE)
                    .mapToObj(node -> features.rows()[node])
                    .toArray(float[][]::new);
            if (sample.length > 0) {
                measureColumns(sample, group, medians, spreads, job);
            }
        }
        if (SAMPLE < order.length) {
            addRareColumns(features, medians, spreads, job);
        }
        return new float[][] {medians, spreads};
    }

    private static void measureColumns(float[][] sample, ColumnGroup group, float[] medians, float[] spreads, Job job) {
        job.forEach(group.to() - group.from(), 4L * sample.length, (worker, from, to) -> {
            double[] values = new double[sample.length];
            for (int k = group.from() + from; k < group.from() + to; k++) {
                int differing = differences(sample, k, 0, values);
                // Most columns of wide features are mostly 0, which is then their median.
                if (2 * differing >= values.length) {
                    Arrays.fill(values, differing, values.length, 0);
                    medians[k] = median(values, values.length);
                    differing = differences(sample, k, medians[k], values);
                }
                for (int i = 0; i < differing; i++) {
                    values[i] = Math.min(Float.MAX_VALUE, Math.abs(values[i]));
                }
                spreads[k] = differing == 0 ? 0 : median(values, differing);
            }
        });
    }

    /** A column that varies only outside the sample gets its largest distance from the median as its spread. */
    private static void addRareColumns(Features features, float[] medians, float[] spreads, Job job) {
        int[] rare =
                IntStream.range(0, spreads.length).filter(k -> spreads[k] == 0).toArray();
        job.forEach(features.rows().length, rare.length, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                for (int k : rare) {
                    float distance = Math.min(Float.MAX_VALUE, Math.abs(features.rows()[node][k] - medians[k]));
                    if (distance > 0 && !features.columns().get(k).isAbsent(node)) {
                        synchronized (spreads) {
                            spreads[k] = Math.max(spreads[k], distance);
                        }
                    }
                }
            }
        });
    }

    /** Writes by how much the values of a column differ from {@code centre}, where they do, and counts those. */
    private static int differences(float[][] rows, int column, float centre, double[] out) {
        int count = 0;
        for (float[] row : rows) {
            if (row[column] != centre) {
                out[count++] = (double) row[column] - centre;
            }
        }
        return count;
    }

    private static float median(double[] values, int count) {
        Arrays.sort(values, 0, count);
        return (float) values[count / 2];
    }
}
