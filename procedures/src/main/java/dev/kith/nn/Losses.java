package dev.kith.nn;

import dev.kith.linalg.Dense;
import dev.kith.linalg.Vectors;
import dev.kith.runtime.Job;
import java.util.Arrays;

/** Each gives its mean over the rows, and adds its gradient to its arguments for {@link Tape#backward} to carry on. */
public final class Losses {
    private Losses() {}

    /** −ln softmax(scores)[class], for the class of each row. */
    public static double crossEntropy(Tensor scores, int[] classes, Job job) {
        double[] losses = new double[classes.length];
        float[][] slopes = Rows.map(scores.values(), job, (row, values) -> {
            float highest = values[Vectors.argMax(values)];
            double shortfall = highest - values[classes[row]];
            double total = 0;
            for (int k = 0; k < values.length; k++) {
                // Bounded, as subnormal gradients would slow down every product that they enter.
                values[k] = (float) Math.exp(Math.max(-30, values[k] - highest));
                total += values[k];
            }
            losses[row] = shortfall + Math.log(total);
            values[classes[row]] -= (float) total;
            Vectors.scale(values, (float) (1 / total / classes.length));
        });
        scores.addGradient(() -> slopes, job);
        return mean(losses);
    }

    /**
     * Noise-contrastive estimation (Gutmann, Hyvärinen 2010): −ln σ(s(u, v)) − Q·mean ln σ(−s(u, z)), for each centre
     * u, the context v in the same row, and all rows z of {@code noise}. The score s(u, v) is sharpness·u·v − ln Q.
     *
     * @param noiseWeight Q, the number of noise pairs that each true pair stands against
     */
    public static double contrastive(
            Tensor centres, Tensor contexts, Tensor noise, double sharpness, double noiseWeight, Job job) {
        float[][] u = centres.values();
        float[][] v = contexts.values();
        double offset = Math.log(noiseWeight);
        double share = noiseWeight / noise.height();
        double[] losses = new double[u.length];
        float[] pulls = new float[u.length];
        float[][] pushes = Dense.product(u, Dense.transpose(noise.values()), job);
        job.forEach(u.length, 32L * noise.height(), (worker, from, to) -> {
            for (int row = from; row < to; row++) {
                double odds = Math.exp(offset - sharpness * Vectors.dot(u[row], v[row]));
                losses[row] = Math.log(1 + odds);
                pulls[row] = (float) (-sharpness * odds / (1 + odds) / u.length);
                for (int z = 0; z < pushes[row].length; z++) {
                    double noiseOdds = Math.exp(sharpness * pushes[row][z] - offset);
                    losses[row] += share * Math.log(1 + noiseOdds);
                    pushes[row][z] = (float) (share * sharpness * noiseOdds / (1 + noiseOdds) / u.length);
                }
            }
        });
        centres.addGradient(() -> Rows.map(v, job, (row, slopes) -> Vectors.scale(slopes, pulls[row])), job);
        contexts.addGradient(() -> Rows.map(u, job, (row, slopes) -> Vectors.scale(slopes, pulls[row])), job);
        centres.addGradient(() -> Dense.product(pushes, noise.values(), job), job);
        noise.addGradient(() -> Rows.transposedProduct(pushes, u, job), job);
        return mean(losses);
    }

    private static double mean(double[] losses) {
        return Arrays.stream(losses).sum() / losses.length;
    }
}
