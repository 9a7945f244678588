package dev.kith.nn;

import dev.kith.linalg.Dense;
import dev.kith.linalg.SparseRows;
import dev.kith.linalg.Vectors;
import dev.kith.runtime.Job;
import java.util.Arrays;

/** Differentiable operations, each beside its derivative. Those that sparse input also has are on {@link Signal}. */
public final class Layers {
    /** The gradient of a direction grows without bound as its vector shrinks. */
    private static final double SHORTEST = 1e-12;

    /** Where the fraction in {@link #squash} is about to pass 1. */
    private static final float SATURATED = 4.9f;

    private Layers() {}

    public static Tensor add(Tensor a, Tensor b, Tape tape) {
        Job job = tape.job();
        return tape.record(
                Rows.sum(a.values(), b.values(), job),
                outer -> {
                    a.addGradient(() -> outer, job);
                    b.addGradient(() -> outer, job);
                },
                a,
                b);
    }

    /** Adds the one row of {@code bias} to each row of {@code x}. */
    public static Tensor addBias(Tensor x, Tensor bias, Tape tape) {
        Job job = tape.job();
        return tape.record(
                Rows.map(x.values(), job, (row, values) -> Vectors.addScaled(values, 1, bias.values()[0])),
                outer -> {
                    x.addGradient(() -> outer, job);
                    bias.addGradient(() -> columnSums(outer), job);
                },
                x,
                bias);
    }

    /** {@code x} times a matrix, plus a bias. Both are kept in {@code weights}, under {@code name}. */
    public static Tensor linear(String name, Signal x, int width, Weights weights, Tape tape) {
        Tensor product = x.times(weights.matrix(name + "Weights", x.width(), width), tape);
        return addBias(product, weights.bias(name + "Bias", width), tape);
    }

    /** Value by value. */
    public static Tensor multiply(Tensor a, Tensor b, Tape tape) {
        Job job = tape.job();
        return tape.record(
                Rows.times(a.values(), b.values(), job),
                outer -> {
                    a.addGradient(() -> Rows.times(outer, b.values(), job), job);
                    b.addGradient(() -> Rows.times(outer, a.values(), job), job);
                },
                a,
                b);
    }

    /** Lays the given rows of {@code x} end to end, {@code count} of them in each row of the result. They may repeat. */
    public static Tensor join(Tensor x, int[] rows, int count, Tape tape) {
        Job job = tape.job();
        int width = x.width();
        float[][] joined = Dense.zeros(rows.length / count, count * width, job);
        for (int i = 0; i < rows.length; i++) {
            System.arraycopy(x.values()[rows[i]], 0, joined[i / count], i % count * width, width);
        }
        return tape.record(joined, outer -> x.addGradient(() -> takeApart(outer, rows, count, x, job), job), x);
    }

    public static Tensor tanh(Tensor x, Tape tape) {
        return stretchedTanh(x, 1, 0, tape);
    }

    public static Tensor sigmoid(Tensor x, Tape tape) {
        return stretchedTanh(x, 0.5f, 0.5f, tape);
    }

    public static Tensor relu(Tensor x, Tape tape) {
        Job job = tape.job();
        float[][] result = Rows.map(x.values(), job, (row, values) -> {
            for (int k = 0; k < values.length; k++) {
                values[k] = Math.max(0, values[k]);
            }
        });
        return tape.record(
                result,
                outer -> x.addGradient(() -> Rows.map(outer, job, (row, slopes) -> gate(slopes, result[row])), job),
                x);
    }

    /** Scales each row to length 1; a zero row stays zero. */
    public static Tensor normalize(Tensor x, Tape tape) {
        Job job = tape.job();
        float[][] unit = Rows.map(x.values(), job, (row, values) -> Vectors.normalize(values));
        Rows.Change acrossTheRow = (row, slopes) -> {
            double length = Vectors.length(x.values()[row]);
            float inverse = length < SHORTEST ? 0 : (float) (1 / length);
            Vectors.blend(inverse, slopes, -inverse * Vectors.dot(slopes, unit[row]), unit[row]);
        };
        return tape.record(unit, outer -> x.addGradient(() -> Rows.map(outer, job, acrossTheRow), job), x);
    }

    /** {@code mix} times {@code x}: each row of the result is a weighted sum of rows. */
    public static Tensor mix(SparseRows mix, Tensor x, Tape tape) {
        Job job = tape.job();
        return tape.record(
                Rows.product(mix, x.values(), job),
                outer -> x.addGradient(() -> Rows.product(mix.transposed(job), outer, job), job),
                x);
    }

    /** For each row of {@code groups}, the column-wise maximum of the rows of {@code x} that it lists; zeros if none. */
    public static Tensor maxPool(SparseRows groups, Tensor x, Tape tape) {
        Job job = tape.job();
        int[] offsets = groups.offsets();
        float[][] maxima = Dense.zeros(groups.rowCount(), x.width(), job);
        job.forEach(maxima.length, x.width() * (1L + groups.columns().length / maxima.length), (worker, from, to) -> {
            for (int group = from; group < to; group++) {
                if (offsets[group] < offsets[group + 1]) {
                    Arrays.fill(maxima[group], Float.NEGATIVE_INFINITY);
                }
                for (int at = offsets[group]; at < offsets[group + 1]; at++) {
                    raise(maxima[group], x.values()[groups.columns()[at]]);
                }
            }
        });
        return tape.record(maxima, outer -> x.addGradient(() -> toWinners(groups, x, maxima, outer, job), job), x);
    }

    /** scale·tanh(scale·x) + centre. */
    private static Tensor stretchedTanh(Tensor x, float scale, float centre, Tape tape) {
        Job job = tape.job();
        float[][] result = Rows.map(x.values(), job, (row, values) -> squash(values, scale, centre));
        Rows.Change timesSlope = (row, slopes) -> {
            float[] output = result[row];
            for (int k = 0; k < slopes.length; k++) {
                slopes[k] *= scale * scale - (output[k] - centre) * (output[k] - centre);
            }
        };
        return tape.record(result, outer -> x.addGradient(() -> Rows.map(outer, job, timesSlope), job), x);
    }

    /** By Lambert's continued fraction, which is within 10⁻⁴ of tanh and, unlike it, is vectorized. */
    private static void squash(float[] values, float scale, float centre) {
        for (int k = 0; k < values.length; k++) {
            values[k] = Math.max(-SATURATED, Math.min(SATURATED, scale * values[k]));
        }
        for (int k = 0; k < values.length; k++) {
            float x = values[k];
            float s = x * x;
            values[k] = centre
                    + scale * x * (135135 + s * (17325 + s * (378 + s))) / (135135 + s * (62370 + s * (3150 + 28 * s)));
        }
    }

    private static float[][] takeApart(float[][] joined, int[] rows, int count, Tensor x, Job job) {
        int width = x.width();
        float[][] gradient = Dense.zeros(x.height(), width, job);
        for (int i = 0; i < rows.length; i++) {
            float[] sum = gradient[rows[i]];
            float[] slopes = joined[i / count];
            int start = i % count * width;
            for (int k = 0; k < width; k++) {
                sum[k] += slopes[start + k];
            }
        }
        return gradient;
    }

    /** Hands the gradient of each maximum to the first row that attains it. */
    private static float[][] toWinners(SparseRows groups, Tensor x, float[][] maxima, float[][] outer, Job job) {
        int[] offsets = groups.offsets();
        int width = x.width();
        int[][] winners = new int[maxima.length][];
        job.forEach(maxima.length, width * (1L + groups.columns().length / maxima.length), (worker, from, to) -> {
            for (int group = from; group < to; group++) {
                winners[group] = new int[offsets[group] < offsets[group + 1] ? width : 0];
                for (int at = offsets[group + 1] - 1; at >= offsets[group]; at--) {
                    int member = groups.columns()[at];
                    markWins(member, x.values()[member], maxima[group], winners[group]);
                }
            }
        });
        float[][] gradient = Dense.zeros(x.height(), width, job);
        // Groups share members, so threads divide the columns.
        int strip = 32;
        job.forEachPart((width + strip - 1) / strip, (worker, part) -> {
            for (int group = 0; group < winners.length; group++) {
                job.checkEvery(group);
                for (int k = part * strip; k < Math.min(winners[group].length, (part + 1) * strip); k++) {
                    gradient[winners[group][k]][k] += outer[group][k];
                }
            }
        });
        return gradient;
    }

    private static void markWins(int member, float[] values, float[] maxima, int[] winners) {
        for (int k = 0; k < winners.length; k++) {
            int differs = Float.floatToRawIntBits(values[k]) ^ Float.floatToRawIntBits(maxima[k]);
            int loses = (differs | -differs) >> 31;
            winners[k] = (winners[k] & loses) | (member & ~loses);
        }
    }

    private static void raise(float[] maxima, float[] values) {
        for (int k = 0; k < maxima.length; k++) {
            maxima[k] = Math.max(maxima[k], values[k]);
        }
    }

    /** Zeroes the slopes where the output is 0, without a branch that could not be predicted. */
    private static void gate(float[] slopes, float[] output) {
        for (int k = 0; k < slopes.length; k++) {
            slopes[k] *= Math.signum(output[k]);
        }
    }

    private static float[][] columnSums(float[][] matrix) {
        float[] sums = new float[Dense.width(matrix)];
        for (float[] row : matrix) {
            Vectors.addScaled(sums, 1, row);
        }
        return new float[][] {sums};
    }
}
