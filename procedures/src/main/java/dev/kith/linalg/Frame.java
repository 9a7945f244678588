package dev.kith.linalg;

import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A shift and a scale that bring rows near the unit ball. Distances taken from dot products would otherwise drown in a
 * large common offset.
 */
public record Frame(float[] origin, float scale) {
    public static Frame of(float[][] sample, Job job) {
        float[] origin = Dense.mean(sample, IntStream.range(0, sample.length).toArray(), job);
        double[] squares = new double[sample.length];
        job.forEach(sample.length, 4L * origin.length, (worker, from, to) -> {
            for (int row = from; row < to; row++) {
                squares[row] = Vectors.squaredDistance(sample[row], origin);
            }
        });
        double radius = Math.sqrt(Arrays.stream(squares).max().orElse(0));
        return new Frame(
                origin, radius == 0 ? 1 : Math.scalb(1f, Math.max(-120, Math.min(120, -Math.getExponent(radius)))));
    }

    public float[] move(float[] row, float[] out) {
        for (int k = 0; k < out.length; k++) {
            out[k] = between(origin[k], row[k]);
        }
        return out;
    }

    /** Moves the values that some rows have in one column. */
    void moveColumn(int column, float[] values) {
        float offset = origin[column];
        for (int i = 0; i < values.length; i++) {
            values[i] = between(offset, values[i]);
        }
    }

    /** That of the two rows once moved, without the rounding of the shift. */
    float squaredDistance(float[] a, float[] b) {
        // Two sums hide the latency of the addition.
        float even = 0;
        float odd = 0;
        for (int k = 1; k < a.length; k += 2) {
            even += square(between(a[k - 1], b[k - 1]));
            odd += square(between(a[k], b[k]));
        }
        return even + odd + (a.length % 2 == 0 ? 0 : square(between(a[a.length - 1], b[a.length - 1])));
    }

    /** In halves, whose difference cannot overflow. */
    private float between(float from, float to) {
        return (0.5f * to - 0.5f * from) * (2 * scale);
    }

    private static float square(float value) {
        return value * value;
    }
}
