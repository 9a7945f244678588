package dev.kith.analysis.evaluation;

import dev.kith.graph.Groups;
import dev.kith.linalg.Dense;
import dev.kith.linalg.Kernels;
import dev.kith.linalg.Vectors;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * An approximate inverse of the Hessian, shared by all models on a design. It changes how soon they converge, and not
 * to what. It matters where columns are strongly correlated, as in role embeddings.
 */
final class Preconditioner {
    private static final int MAX_WIDTH = 400;
    private static final int MAX_SAMPLE = 2048;

    /** Keeps the inverse positive definite in single precision, whatever the penalty. */
    private static final double DAMPING = 1e-5;

    /** For the dense columns; empty where inverting would cost more than it saves. */
    private final float[][] inverse;

    private final float diagonal;

    /** It is to serve {@code batches} sets of so many training examples, at which the loss has that curvature. */
    Preconditioner(Design design, int batches, int examples, double curvature, double penalty, Job job) {
        double mass = examples * curvature;
        diagonal = (float) (1 / (penalty + mass * design.variance()));
        boolean repays = design.denseWidth() <= MAX_WIDTH && (long) batches * examples >= 4L * design.denseWidth();
        inverse = repays ? invert(design, mass, penalty, job) : new float[0][];
    }

    static long bytes(Design design, int threads) {
        long width = Math.min(MAX_WIDTH, design.denseWidth());
        return Dense.scratchBytes(MAX_SAMPLE, width, threads) + 28 * width * width;
    }

    /** A new row for each gradient. */
    float[][] apply(float[][] gradients) {
        float[][] dense = new float[gradients.length][inverse.length];
        Kernels.BEST.multiply(gradients, gradients.length, inverse, dense);
        float[][] result = new float[gradients.length][];
        for (int model = 0; model < result.length; model++) {
            result[model] = gradients[model].clone();
            Vectors.scale(result[model], diagonal);
            System.arraycopy(dense[model], 0, result[model], 0, inverse.length);
        }
        return result;
    }

    private static float[][] invert(Design design, double mass, double penalty, Job job) {
        float[][] sample = Arrays.stream(
                        Groups.spread(IntStream.range(0, design.dense().length).toArray(), MAX_SAMPLE))
                .mapToObj(row -> design.dense()[row])
                .toArray(float[][]::new);
        DMatrixRMaj hessian = Dense.innerProducts(sample, sample, job);
        CommonOps_DDRM.scale(mass / sample.length, hessian);
        double ridge = penalty + DAMPING * CommonOps_DDRM.trace(hessian);
        for (int k = 0; k < hessian.numRows; k++) {
            hessian.add(k, k, ridge);
        }
        job.check();
        return CommonOps_DDRM.invertSPD(hessian, hessian) ? Dense.floats(hessian) : new float[0][];
    }
}
