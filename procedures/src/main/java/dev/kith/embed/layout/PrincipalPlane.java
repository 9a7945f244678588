package dev.kith.embed.layout;

import dev.kith.linalg.Dense;
import dev.kith.linalg.Frame;
import dev.kith.linalg.Svd;
import dev.kith.linalg.Vectors;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.Arrays;

/** The first two principal components of rows that are in random order, so that the first of them are a sample. */
final class PrincipalPlane {
    private static final int SAMPLE = 2048;
    private static final int ROUNDS = 4;

    private PrincipalPlane() {}

    static long bytes(long rows, int width, int threads) {
        long sample = Math.min(rows, SAMPLE);
        return Bytes.matrix(sample, width)
                + Bytes.matrix(width + 2L * threads * Dense.BLOCK, sample + width)
                + Svd.randomizedBytes(width, sample, 2, threads)
                + 24 * rows;
    }

    /** The x and y of each row in turn, scaled so that their mean square is 1, unless all are 0. */
    static float[] of(float[][] rows, Job job) {
        Frame frame = Frame.of(rows, job);
        float[][] sample = new float[Math.min(rows.length, SAMPLE)][];
        Arrays.setAll(sample, row -> frame.move(rows[row], new float[Dense.width(rows)]));
        float[] points = new float[2 * rows.length];
        Dense.multiply(
                rows.length,
                (row, scratch) -> frame.move(rows[row], scratch),
                axes(sample, job),
                job,
                (row, point) -> System.arraycopy(point, 0, points, 2 * row, 2));
        Vectors.normalize(points);
        Vectors.scale(points, (float) Math.sqrt(points.length));
        return points;
    }

    /** As two columns. */
    private static float[][] axes(float[][] centred, Job job) {
        float[][] transposed = Dense.transpose(centred);
        Svd.Factors factors = Svd.randomized(
                transposed.length,
                centred.length,
                (x, out) -> Dense.multiply(transposed, x, out, job),
                (x, out) -> Dense.multiply(centred, x, out, job),
                Math.min(2, Math.min(transposed.length, centred.length)),
                ROUNDS,
                0,
                job);
        return Dense.pad(factors.rows(), 2);
    }
}
