package dev.kith.analysis.dynamics;

import static dev.kith.analysis.dynamics.Snapshots.NONE;

import dev.kith.analysis.dynamics.Snapshots.Step;
import dev.kith.linalg.Nmf;
import dev.kith.linalg.Vectors;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * DBMM's summary model: a node's state in a window is expected to be the fading mean of its earlier states, times that
 * window's non-negative transition matrix. A state is the shares of the roles, followed by that of being inactive.
 */
final class Forecast {
    /** What a window counts for, relative to the next. */
    private static final double DECAY = 0.7;

    private final Snapshots snapshots;
    private final float[][] shares;
    private final int roleCount;

    /** For each appearance, the fading sum of its node's shares up to there, followed by that of its degrees. */
    private final float[][] histories;

    /** The powers of the decay. */
    private final double[] fading;

    /** For each window, the columns of its transition matrix. */
    private final double[][][] transitions;

    /** For each window, its total degree as a multiple of what the past of its nodes suggests. */
    private final double[] growth;

    Forecast(Snapshots snapshots, float[][] shares, int[] degrees, Job job) {
        this.snapshots = snapshots;
        this.shares = shares;
        roleCount = shares[0].length;
        int windows = snapshots.windowCount();
        fading = IntStream.range(0, windows)
                .mapToDouble(age -> Math.pow(DECAY, age))
                .toArray();
        histories = new float[shares.length][];
        growth = new double[windows];
        double fadingVolume = 0;
        for (int window = 0; window < windows; window++) {
            remember(window, degrees, job);
            double volume = IntStream.range(snapshots.start(window), snapshots.start(window + 1))
                    .mapToDouble(appearance -> degrees[appearance])
                    .sum();
            growth[window] = window == 0 ? 1 : volume / Math.max(1, fadingVolume / totalFading(window));
            fadingVolume = DECAY * fadingVolume + volume;
        }
        transitions = new double[windows][][];
        for (int window = 1; window < windows; window++) {
            transitions[window] = fit(window, job);
        }
    }

    private void remember(int window, int[] degrees, Job job) {
        int start = snapshots.start(window);
        job.forEach(snapshots.nodeCount(window), 64, (worker, from, to) -> {
            for (int appearance = start + from; appearance < start + to; appearance++) {
                float[] history = Arrays.copyOf(shares[appearance], roleCount + 1);
                history[roleCount] = degrees[appearance];
                int earlier = snapshots.previous(appearance);
                if (earlier != NONE) {
                    Vectors.addScaled(history, (float) fading[snapshots.age(earlier, window)], histories[earlier]);
                }
                histories[appearance] = history;
            }
        });
    }

    /** The partial sums of a fit. Their number is fixed by the data, so that the order of additions is. */
    static int slabs(long steps) {
        return (int) Math.min(128, 1 + steps / 1024);
    }

    /** Non-negative least squares, column by column. */
    private double[][] fit(int window, Job job) {
        int states = roleCount + 1;
        long range = snapshots.stepRange(window);
        // The products of the past with itself, and below them those of the present with the past.
        DMatrixRMaj[] sums = new DMatrixRMaj[slabs(range)];
        job.forEachPart(sums.length, (worker, slab) -> {
            sums[slab] = new DMatrixRMaj(2 * states, states);
            int from = (int) (range * slab / sums.length);
            int to = (int) (range * (slab + 1) / sums.length);
            snapshots.forEachStep(window, from, to, job, step -> {
                float[] past = past(step);
                addProducts(past, past, sums[slab].data, 0);
                addProducts(state(step.after()), past, sums[slab].data, states * states);
            });
        });
        DMatrixRMaj total = new DMatrixRMaj(2 * states, states);
        Arrays.stream(sums).forEach(sum -> CommonOps_DDRM.addEquals(total, sum));
        DMatrixRMaj gram = CommonOps_DDRM.extract(total, 0, states, 0, states);
        return IntStream.range(states, 2 * states)
                .mapToObj(row -> Nmf.solve(gram, CommonOps_DDRM.extractRow(total, row, null).data, 1e-5))
                .toArray(double[][]::new);
    }

    private static void addProducts(float[] left, float[] right, double[] sums, int start) {
        for (int i = 0; i < left.length; i++) {
            // A node has a share in only a few roles.
            for (int j = 0; left[i] != 0 && j < right.length; j++) {
                sums[start + i * right.length + j] += left[i] * right[j];
            }
        }
    }

    float[] state(int appearance) {
        float[] state =
                appearance == NONE ? new float[roleCount + 1] : Arrays.copyOf(shares[appearance], roleCount + 1);
        state[roleCount] = appearance == NONE ? 1 : 0;
        return state;
    }

    float[] expectedState(Step step) {
        float[] past = past(step);
        float[] expected = new float[past.length];
        for (int i = 0; i < past.length; i++) {
            double[] column = transitions[step.window()][i];
            double sum = 0;
            for (int j = 0; j < past.length; j++) {
                sum += past[j] * column[j];
            }
            expected[i] = (float) sum;
        }
        return expected;
    }

    /** The fading mean of the node's degrees, grown or shrunk as the whole graph has. */
    double expectedDegree(Step step) {
        return step.earlier() == NONE
                ? 0
                : histories[step.earlier()][roleCount] * weightOfHistory(step) * growth[step.window()];
    }

    private float[] past(Step step) {
        float[] past = new float[roleCount + 1];
        double active = 0;
        if (step.earlier() != NONE) {
            double weight = weightOfHistory(step);
            for (int role = 0; role < roleCount; role++) {
                past[role] = (float) (weight * histories[step.earlier()][role]);
                active += past[role];
            }
        }
        past[roleCount] = (float) Math.max(0, 1 - active);
        return past;
    }

    private double weightOfHistory(Step step) {
        return fading[snapshots.age(step.earlier(), step.window()) - 1] / totalFading(step.window());
    }

    /** The weight of all windows before this one. */
    private double totalFading(int window) {
        return (1 - fading[window]) / (1 - DECAY);
    }
}
