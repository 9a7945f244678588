package dev.kith.analysis.evaluation;

import dev.kith.linalg.Dense;
import dev.kith.linalg.Kernels;
import dev.kith.linalg.SparseRows;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * A table as a linear model reads it: each of its d columns has variance 1/d, so that neither units nor width change
 * what a penalty means. Columns that are mostly 0 are stored sparsely and not centred, which only moves the intercept.
 *
 * <p>A model's weights are those of the dense columns, the last of which is the constant for the intercept, followed by
 * those of the sparse ones.
 *
 * @param variance that of a column
 */
record Design(float[][] dense, SparseRows sparse, double variance) {
    /** About where a scalar loop over the non-zeros overtakes a vector loop over all. */
    private static final double SPARSE_SHARE = 1.0 / 16;

    /** The first {@code favoured} columns get variance 1, so that the penalty hardly touches them. */
    static Design of(Table table, int favoured, LongConsumer needs, Job job) {
        needs.accept(Columns.bytes(table.width()));
        Columns columns = Columns.of(table, job);
        double variance = 1.0 / Math.max(1, table.width());
        double[] scales = new double[table.width()];
        IntArrayList denseColumns = new IntArrayList();
        IntArrayList sparseColumns = new IntArrayList();
        long nonZeros = 0;
        for (int k = 0; k < scales.length; k++) {
            if (columns.deviations()[k] > 0) {
                scales[k] = (k < favoured ? 1 : Math.sqrt(variance)) / columns.deviations()[k];
                boolean isSparse = k >= favoured && columns.nonZeros()[k] < SPARSE_SHARE * table.height();
                (isSparse ? sparseColumns : denseColumns).add(k);
                nonZeros += isSparse ? (long) columns.nonZeros()[k] : 0;
            }
        }
        needs.accept(Columns.bytes(table.width())
                + Bytes.matrix(table.height(), denseColumns.size() + 1L)
                + SparseRows.bytes(table.height(), nonZeros));
        return new Design(
                centred(table, denseColumns.toIntArray(), columns.means(), scales, Math.sqrt(variance), job),
                scaled(table, sparseColumns.toIntArray(), scales, job),
                variance);
    }

    int denseWidth() {
        return dense[0].length;
    }

    int intercept() {
        return denseWidth() - 1;
    }

    int width() {
        return denseWidth() + sparse.columnCount();
    }

    long bytes() {
        return Bytes.matrix(dense.length, denseWidth()) + SparseRows.bytes(dense.length, sparse.values().length);
    }

    /** A model's score for each of some examples. */
    float[] scores(float[] weights, int[] examples) {
        float[] scores = new float[examples.length];
        Kernels.BEST.dots(Arrays.copyOf(weights, denseWidth()), dense, examples, examples.length, scores);
        addSparseScores(weights, examples, scores);
        return scores;
    }

    void addSparseScores(float[] weights, int[] examples, float[] scores) {
        int first = denseWidth();
        int[] offsets = sparse.offsets();
        int[] columns = sparse.columns();
        float[] values = sparse.values();
        for (int i = 0; values.length > 0 && i < examples.length; i++) {
            float sum = 0;
            for (int at = offsets[examples[i]]; at < offsets[examples[i] + 1]; at++) {
                sum += values[at] * weights[first + columns[at]];
            }
            scores[i] += sum;
        }
    }

    void addSparseGradient(float[] residuals, int[] examples, float[] gradient) {
        int first = denseWidth();
        int[] offsets = sparse.offsets();
        int[] columns = sparse.columns();
        float[] values = sparse.values();
        for (int i = 0; values.length > 0 && i < examples.length; i++) {
            for (int at = offsets[examples[i]]; at < offsets[examples[i] + 1]; at++) {
                gradient[first + columns[at]] += values[at] * residuals[i];
            }
        }
    }

    private static float[][] centred(
            Table table, int[] columns, double[] means, double[] scales, double constant, Job job) {
        float[][] rows = new float[table.height()][];
        job.forEach(rows.length, 4L * table.width(), (worker, from, to) -> {
            float[] scratch = new float[table.width()];
            for (int row = from; row < to; row++) {
                float[] values = table.source().row(row, scratch);
                float[] out = new float[columns.length + 1];
                for (int k = 0; k < columns.length; k++) {
                    out[k] = (float) ((values[columns[k]] - means[columns[k]]) * scales[columns[k]]);
                }
                out[columns.length] = (float) constant;
                rows[row] = out;
            }
        });
        return rows;
    }

    private static SparseRows scaled(Table table, int[] columns, double[] scales, Job job) {
        Dense.RowSource rows = (row, out) -> {
            float[] values = columns.length == 0 ? out : table.row(row);
            for (int k = 0; k < columns.length; k++) {
                out[k] = (float) (values[columns[k]] * scales[columns[k]]);
            }
            return out;
        };
        return SparseRows.of(table.height(), columns.length, rows, job);
    }
}
