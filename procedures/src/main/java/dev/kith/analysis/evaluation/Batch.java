package dev.kith.analysis.evaluation;

import dev.kith.linalg.Dense;
import dev.kith.linalg.Kernels;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.Arrays;

/**
 * The training examples of a design, laid out to serve several models at once. A model is a row in both products, so
 * the kernels run along examples or columns and stay full however few the models are. One thread uses it.
 */
final class Batch {
    private static final int BLOCK = 256;

    private final Design design;
    private final int[] examples;
    private final int blockSize;
    private final float[][][] rows;
    private final float[][][] columns;
    private final float[][] perExample;
    private final float[][] perColumn;
    private final Job job;

    Batch(Design design, int[] examples, int models, Job job) {
        this.design = design;
        this.examples = examples;
        this.job = job;
        blockSize = Math.min(BLOCK, examples.length);
        rows = new float[(examples.length + blockSize - 1) / blockSize][][];
        columns = new float[rows.length][][];
        for (int block = 0; block < rows.length; block++) {
            job.check();
            int first = block * blockSize;
            rows[block] = new float[Math.min(blockSize, examples.length - first)][];
            Arrays.setAll(rows[block], i -> design.dense()[examples[first + i]]);
            columns[block] = new float[design.denseWidth()][blockSize];
            Dense.transpose(rows[block], rows[block].length, columns[block]);
        }
        perExample = new float[models][blockSize];
        perColumn = new float[models][design.denseWidth()];
    }

    static long bytes(Design design, long examples, int models) {
        return (2 + examples / BLOCK) * Bytes.matrix(design.denseWidth() + 1L, BLOCK)
                + Bytes.matrix(2L * models, design.denseWidth() + (long) BLOCK);
    }

    /** Sets each row of {@code out} to the examples' scores under that row of {@code weights}. */
    void scores(float[][] weights, float[][] out) {
        for (int block = 0; block < rows.length; block++) {
            job.check();
            Kernels.BEST.multiply(weights, weights.length, columns[block], perExample);
            for (int model = 0; model < weights.length; model++) {
                System.arraycopy(perExample[model], 0, out[model], block * blockSize, rows[block].length);
            }
        }
        for (int model = 0; model < weights.length; model++) {
            job.check();
            design.addSparseScores(weights[model], examples, out[model]);
        }
    }

    /** Sets each row of {@code out} to the sum of the examples, weighted by that row of {@code residuals}. */
    void gradients(float[][] residuals, float[][] out) {
        for (int model = 0; model < residuals.length; model++) {
            job.check();
            Arrays.fill(out[model], 0);
            design.addSparseGradient(residuals[model], examples, out[model]);
        }
        for (int block = 0; block < rows.length; block++) {
            job.check();
            for (int model = 0; model < residuals.length; model++) {
                System.arraycopy(residuals[model], block * blockSize, perExample[model], 0, rows[block].length);
            }
            Kernels.BEST.multiply(perExample, residuals.length, rows[block], perColumn);
            for (int model = 0; model < residuals.length; model++) {
                float[] sum = out[model];
                float[] part = perColumn[model];
                for (int k = 0; k < part.length; k++) {
                    sum[k] += part[k];
                }
            }
        }
    }
}
