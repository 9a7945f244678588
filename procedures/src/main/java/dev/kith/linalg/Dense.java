package dev.kith.linalg;

import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import dev.kith.runtime.Seeds;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.ejml.data.DMatrixRMaj;

/** Parallel operations on tall matrices. Their results do not depend on the number of threads. */
public final class Dense {
    /** Rows multiplied at a time: with their product they fit in the second-level cache. */
    public static final int BLOCK = 128;

    /** Partial sums of an inner product. Fixed, so that the order of additions is. */
    private static final int SLABS = 32;

    /** Receives row {@code row} of a product, in an array that is reused afterwards. */
    public interface RowConsumer {
        void accept(int row, float[] product);
    }

    /** Gives row {@code row} of a left factor: an array of its own, or {@code scratch} after filling it. */
    public interface RowSource {
        float[] row(int row, float[] scratch);
    }

    private Dense() {}

    /** What the operations here need beside their arguments and results. */
    public static long scratchBytes(long rows, long width, int threads) {
        return 8 * width * width * Math.min(SLABS, 1 + rows / BLOCK)
                + threads * Bytes.matrix(3L * BLOCK + width, width + 32);
    }

    public static float[][] zeros(int rows, int columns, Job job) {
        float[][] matrix = new float[rows][];
        job.forEach(rows, 4L * columns, (worker, from, to) -> {
            for (int row = from; row < to; row++) {
                matrix[row] = new float[columns];
            }
        });
        return matrix;
    }

    /** Independent values, uniform between {@code -bound} and {@code bound}. */
    public static float[][] uniform(int rows, int columns, float bound, long seed, Job job) {
        float[][] matrix = new float[rows][];
        job.forEach(rows, 4L * columns, (worker, from, to) -> {
            for (int row = from; row < to; row++) {
                SplittableRandom random = Seeds.random(seed, row);
                float[] values = new float[columns];
                for (int k = 0; k < columns; k++) {
                    values[k] = random.nextInt() * 0x1p-31f * bound;
                }
                matrix[row] = values;
            }
        });
        return matrix;
    }

    public static void normalizeRows(float[][] matrix, Job job) {
        job.forEach(matrix.length, 2L * width(matrix), (worker, from, to) -> {
            for (int row = from; row < to; row++) {
                Vectors.normalize(matrix[row]);
            }
        });
    }

    /** The mean of some rows, on one thread. Floats are added as doubles, so their order is lost in rounding the mean. */
    public static float[] mean(float[][] matrix, int[] rows, Job job) {
        double[] sum = new double[rows.length == 0 ? 0 : matrix[rows[0]].length];
        for (int i = 0; i < rows.length; i++) {
            job.checkEvery(i);
            float[] row = matrix[rows[i]];
            for (int k = 0; k < sum.length; k++) {
                sum[k] += row[k];
            }
        }
        float[] mean = new float[sum.length];
        for (int k = 0; k < mean.length; k++) {
            mean[k] = (float) (sum[k] / rows.length);
        }
        return mean;
    }

    /** Gives each column mean 0 and variance 1. A column that varies by rounding alone becomes 0. */
    public static void standardize(float[][] matrix, Job job) {
        ColumnMoments moments = ColumnMoments.of(matrix, job);
        double[] scales = new double[width(matrix)];
        Arrays.setAll(scales, k -> {
            double deviation = Math.sqrt(moments.variance(k));
            return deviation > 1e-6 * Math.abs(moments.mean(k)) ? 1 / deviation : 0;
        });
        job.forEach(matrix.length, 2L * scales.length, (worker, from, to) -> {
            for (int row = from; row < to; row++) {
                for (int k = 0; k < scales.length; k++) {
                    matrix[row][k] = (float) ((matrix[row][k] - moments.mean(k)) * scales[k]);
                }
            }
        });
    }

    public static void scale(float[][] matrix, float factor, Job job) {
        job.forEach(matrix.length, width(matrix), (worker, from, to) -> {
            for (int row = from; row < to; row++) {
                Vectors.scale(matrix[row], factor);
            }
        });
    }

    /** Cuts each row down to {@code columns}. */
    public static float[][] firstColumns(float[][] matrix, int columns, Job job) {
        if (width(matrix) > columns) {
            job.forEach(matrix.length, columns, (worker, from, to) -> {
                for (int row = from; row < to; row++) {
                    matrix[row] = Arrays.copyOf(matrix[row], columns);
                }
            });
        }
        return matrix;
    }

    /** A small matrix in single precision. */
    public static float[][] floats(DMatrixRMaj matrix) {
        float[][] rows = new float[matrix.numRows][matrix.numCols];
        for (int row = 0; row < rows.length; row++) {
            for (int k = 0; k < matrix.numCols; k++) {
                rows[row][k] = (float) matrix.get(row, k);
            }
        }
        return rows;
    }

    /** Widens each row to {@code columns} with zeros. */
    public static float[][] pad(float[][] matrix, int columns) {
        if (width(matrix) < columns) {
            Arrays.setAll(matrix, row -> Arrays.copyOf(matrix[row], columns));
        }
        return matrix;
    }

    public static int width(float[][] matrix) {
        return matrix.length == 0 ? 0 : matrix[0].length;
    }

    /** Hands each row of the product of a matrix and {@code right} to {@code consumer}, without storing either. */
    public static void multiply(int rows, RowSource left, float[][] right, Job job, RowConsumer consumer) {
        record Scratch(float[][] own, float[][] factor, float[][] product) {}
        PerWorker<Scratch> scratch = new PerWorker<>(
                job,
                () -> new Scratch(new float[BLOCK][right.length], new float[BLOCK][], new float[BLOCK][width(right)]));
        job.forEachPart((rows + BLOCK - 1) / BLOCK, (worker, block) -> {
            Scratch mine = scratch.get(worker);
            int first = block * BLOCK;
            int count = Math.min(BLOCK, rows - first);
            for (int i = 0; i < count; i++) {
                mine.factor[i] = left.row(first + i, mine.own[i]);
            }
            Kernels.BEST.multiply(mine.factor, count, right, mine.product);
            for (int i = 0; i < count; i++) {
                consumer.accept(first + i, mine.product[i]);
            }
        });
    }

    /** Sets {@code out} to {@code left} times {@code right}. */
    public static void multiply(float[][] left, float[][] right, float[][] out, Job job) {
        multiply(
                left.length,
                (row, scratch) -> left[row],
                right,
                job,
                (row, product) -> System.arraycopy(product, 0, out[row], 0, product.length));
    }

    public static float[][] product(float[][] left, float[][] right, Job job) {
        float[][] out = zeros(left.length, width(right), job);
        multiply(left, right, out, job);
        return out;
    }

    /** Replaces each row of {@code matrix} by its product with {@code right}, whose width may differ. */
    public static void transform(float[][] matrix, float[][] right, Job job) {
        multiply(matrix.length, (row, scratch) -> matrix[row], right, job, (row, product) -> {
            if (matrix[row].length == product.length) {
                System.arraycopy(product, 0, matrix[row], 0, product.length);
            } else {
                matrix[row] = product.clone();
            }
        });
    }

    /** The transpose of {@code a} times {@code b}, added up in double precision. */
    public static DMatrixRMaj innerProducts(float[][] a, float[][] b, Job job) {
        int height = width(a);
        int width = width(b);
        int blocks = (a.length + BLOCK - 1) / BLOCK;
        double[][] sums = new double[Math.min(SLABS, blocks)][];
        record Scratch(float[][] transposed, float[][] product) {}
        PerWorker<Scratch> scratch =
                new PerWorker<>(job, () -> new Scratch(new float[height][BLOCK], new float[height][width]));
        job.forEachPart(sums.length, (worker, slab) -> {
            Scratch mine = scratch.get(worker);
            double[] sum = new double[height * width];
            for (int block = slab; block < blocks; block += sums.length) {
                job.check();
                int first = block * BLOCK;
                int count = Math.min(BLOCK, a.length - first);
                transpose(Arrays.copyOfRange(a, first, first + count), count, mine.transposed);
                Kernels.BEST.multiply(
                        mine.transposed, height, Arrays.copyOfRange(b, first, first + count), mine.product);
                for (int k = 0; k < height; k++) {
                    float[] product = mine.product[k];
                    for (int j = 0; j < width; j++) {
                        sum[k * width + j] += product[j];
                    }
                }
            }
            sums[slab] = sum;
        });
        DMatrixRMaj total = new DMatrixRMaj(height, width);
        for (double[] sum : sums) {
            for (int i = 0; i < sum.length; i++) {
                total.data[i] += sum[i];
            }
        }
        return total;
    }

    /** The transpose of a small matrix. */
    public static float[][] transpose(float[][] matrix) {
        float[][] result = new float[width(matrix)][matrix.length];
        transpose(matrix, matrix.length, result);
        return result;
    }

    /** Makes the first {@code count} rows of {@code matrix} the first columns of {@code out}. */
    public static void transpose(float[][] matrix, int count, float[][] out) {
        int row = 0;
        // Four rows a pass share the look-up and the bounds check of each row of the result.
        for (; row + 4 <= count; row += 4) {
            float[] r0 = matrix[row];
            float[] r1 = matrix[row + 1];
            float[] r2 = matrix[row + 2];
            float[] r3 = matrix[row + 3];
            for (int k = 0; k < out.length; k++) {
                float[] column = out[k];
                column[row + 3] = r3[k];
                column[row + 2] = r2[k];
                column[row + 1] = r1[k];
                column[row] = r0[k];
            }
        }
        for (; row < count; row++) {
            for (int k = 0; k < out.length; k++) {
                out[k][row] = matrix[row][k];
            }
        }
    }
}
