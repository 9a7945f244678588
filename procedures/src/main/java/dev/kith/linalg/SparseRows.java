package dev.kith.linalg;

import dev.kith.graph.Graph;
import dev.kith.linalg.SparseMatrix.RowStep;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import dev.kith.runtime.PerWorker;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The non-zeros of a rectangular matrix, such as a bag of words a node, in compressed sparse rows. Those of row
 * {@code i} run from {@code offsets()[i]} up to but excluding {@code offsets()[i + 1]}, by rising column. The arrays
 * are handed out for speed: any thread may read them, and none may write.
 */
public final class SparseRows {

    /** A smaller matrix stays in the caches, and reading ahead in it only costs time. */
    private static final long CACHE_BYTES = 8 * Bytes.MEBIBYTE;

    private static final int MAX_PARTS = 32;
    private static final int MIN_ENTRIES_PER_PART = 1 << 15;

    private final int[] offsets;
    private final int[] columns;
    private final float[] values;
    private final int columnCount;

    private SparseRows(int[] offsets, int columnCount) {
        this(offsets, new int[offsets[offsets.length - 1]], new float[offsets[offsets.length - 1]], columnCount);
    }

    private SparseRows(int[] offsets, int[] columns, float[] values, int columnCount) {
        this.offsets = offsets;
        this.columns = columns;
        this.values = values;
        this.columnCount = columnCount;
    }

    /** Takes the arrays as they are. A row's columns may then come in any order, and those that repeat add up. */
    public static SparseRows wrap(int[] offsets, int[] columns, float[] values, int columnCount) {
        return new SparseRows(offsets, columns, values, columnCount);
    }

    public static SparseRows identity(int size) {
        float[] ones = new float[size];
        Arrays.fill(ones, 1);
        return wrap(
                IntStream.rangeClosed(0, size).toArray(),
                IntStream.range(0, size).toArray(),
                ones,
                size);
    }

    /** From an array of columns and one of values for each row, in any order. */
    public static SparseRows joined(int[][] columns, float[][] values, int columnCount, Job job) {
        int[] starts = new int[columns.length + 1];
        Arrays.setAll(starts, row -> row == 0 ? 0 : columns[row - 1].length);
        SparseRows joined = new SparseRows(accumulate(starts), columnCount);
        joined.forEachRow(job, 1, (worker, from, to) -> {
            for (int row = from; row < to; row++) {
                System.arraycopy(columns[row], 0, joined.columns, starts[row], columns[row].length);
                System.arraycopy(values[row], 0, joined.values, starts[row], values[row].length);
            }
        });
        return joined;
    }

    public static SparseRows of(float[][] rows, Job job) {
        return of(rows.length, Dense.width(rows), (row, scratch) -> rows[row], job);
    }

    /** From rows that are computed, twice each, and never stored. */
    public static SparseRows of(int rowCount, int width, Dense.RowSource rows, Job job) {
        return of(sizes(rowCount, width, rows, job), width, rows, job);
    }

    /** Nothing if more than {@code maxNonZeros} values are other than 0. */
    public static Optional<SparseRows> ofAtMost(long maxNonZeros, float[][] rows, Job job) {
        Dense.RowSource stored = (row, scratch) -> rows[row];
        int[] sizes = sizes(rows.length, Dense.width(rows), stored, job);
        return Arrays.stream(sizes).asLongStream().sum() <= Math.min(maxNonZeros, Graph.MAX_SIZE)
                ? Optional.of(of(sizes, Dense.width(rows), stored, job))
                : Optional.empty();
    }

    private static SparseRows of(int[] sizes, int width, Dense.RowSource rows, Job job) {
        PerWorker<float[]> scratch = new PerWorker<>(job, () -> new float[width]);
        int[] offsets = accumulate(sizes);
        SparseRows sparse = new SparseRows(offsets, width);
        job.forEach(offsets.length - 1, width, (worker, from, to) -> {
            for (int row = from; row < to; row++) {
                float[] dense = rows.row(row, scratch.get(worker));
                for (int column = 0, at = offsets[row]; at < offsets[row + 1]; column++) {
                    if (dense[column] != 0) {
                        sparse.columns[at] = column;
                        sparse.values[at++] = dense[column];
                    }
                }
            }
        });
        return sparse;
    }

    public static long bytes(long rows, long nonZeros) {
        return 4 * (rows + 1) + 8 * nonZeros;
    }

    public int rowCount() {
        return offsets.length - 1;
    }

    public int columnCount() {
        return columnCount;
    }

    public int[] offsets() {
        return offsets;
    }

    public int[] columns() {
        return columns;
    }

    public float[] values() {
        return values;
    }

    /** Sets the first rows of {@code out} to this matrix times {@code right}. The two share no row. */
    public void multiply(float[][] right, float[][] out, Job job) {
        addProduct(right, out, job, RowStep.CLEAR, RowStep.NOTHING);
    }

    public Svd.Operator operator(Job job) {
        return (x, out) -> multiply(x, out, job);
    }

    /** For each row: applies {@code before} to it in {@code out}, adds its product with {@code x}, applies {@code after}. */
    void addProduct(float[][] x, float[][] out, Job job, RowStep before, RowStep after) {
        int width = Dense.width(x);
        boolean cached = width == 0 || Bytes.matrix(x.length, width) < CACHE_BYTES;
        Lookahead.Reader reader = cached ? (from, to) -> 0 : Lookahead.rows(x, columns);
        forEachRow(job, 8 + width / 2, (worker, from, to) -> {
            Lookahead ahead = new Lookahead(offsets[from], offsets[to], reader);
            for (int row = from; row < to; row++) {
                before.apply(row, out[row]);
                for (int at = offsets[row], last = offsets[row + 1]; at < last; ) {
                    int end = at + Math.min(Lookahead.ARCS, last - at);
                    ahead.reach(end);
                    Kernels.BEST.gather(out[row], x, columns, values, at, end);
                    at = end;
                }
                after.apply(row, out[row]);
            }
        });
    }

    /** In parallel, over ranges with about equally many entries, so that hubs in a row do not fall to one thread. */
    private void forEachRow(Job job, long workPerEntry, Job.RangeTask task) {
        int rows = rowCount();
        job.forEach(
                rows,
                workPerEntry * (1 + offsets[rows] / Math.max(1, rows)),
                (worker, from, to) -> task.run(worker, rowAtShare(from, rows), rowAtShare(to, rows)));
    }

    /** The first row with {@code part / parts} of all rows and entries before it. */
    private int rowAtShare(int part, int parts) {
        long before = ((long) rowCount() + offsets[rowCount()]) * part / parts;
        int low = 0;
        for (int high = rowCount(); low < high; ) {
            int middle = (low + high) >>> 1;
            if ((long) offsets[middle] + middle < before) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The given rows, which may repeat. */
    public SparseRows select(int[] rows, Job job) {
        int[] starts = new int[rows.length + 1];
        for (int i = 0; i < rows.length; i++) {
            starts[i + 1] = offsets[rows[i] + 1] - offsets[rows[i]];
        }
        SparseRows selected = new SparseRows(accumulate(starts), columnCount);
        job.forEach(rows.length, 8L + values.length / Math.max(1, rowCount()), (worker, from, to) -> {
            for (int i = from; i < to; i++) {
                System.arraycopy(columns, offsets[rows[i]], selected.columns, starts[i], starts[i + 1] - starts[i]);
                System.arraycopy(values, offsets[rows[i]], selected.values, starts[i], starts[i + 1] - starts[i]);
            }
        });
        return selected;
    }

    /** A counting sort, in parts that each count on their own. The counts take at most 2 bytes an entry, or 4 a column. */
    public SparseRows transposed(Job job) {
        int fitting = offsets[rowCount()] / 2 / Math.max(MIN_ENTRIES_PER_PART, columnCount);
        int[][] next = new int[Math.max(1, Math.min(MAX_PARTS, fitting))][];
        job.forEachPart(next.length, (worker, part) -> {
            int[] counts = new int[columnCount];
            int end = offsets[rowAtShare(part + 1, next.length)];
            for (int at = offsets[rowAtShare(part, next.length)]; at < end; at++) {
                job.checkEvery(at);
                counts[columns[at]]++;
            }
            next[part] = counts;
        });
        int[] starts = new int[columnCount + 1];
        job.forEach(columnCount, 4L * next.length, (worker, from, to) -> {
            for (int[] counts : next) {
                for (int column = from; column < to; column++) {
                    int count = counts[column];
                    counts[column] = starts[column + 1];
                    starts[column + 1] += count;
                }
            }
        });
        SparseRows transposed = new SparseRows(accumulate(starts), rowCount());
        job.forEachPart(next.length, (worker, part) -> {
            int[] places = next[part];
            Arrays.setAll(places, column -> places[column] + starts[column]);
            for (int row = rowAtShare(part, next.length), end = rowAtShare(part + 1, next.length); row < end; row++) {
                for (int at = offsets[row]; at < offsets[row + 1]; at++) {
                    job.checkEvery(at);
                    int place = places[columns[at]]++;
                    transposed.columns[place] = row;
                    transposed.values[place] = values[at];
                }
            }
        });
        return transposed;
    }

    private static int[] sizes(int rowCount, int width, Dense.RowSource rows, Job job) {
        PerWorker<float[]> scratch = new PerWorker<>(job, () -> new float[width]);
        int[] sizes = new int[rowCount + 1];
        job.forEach(rowCount, width, (worker, from, to) -> {
            for (int row = from; row < to; row++) {
                sizes[row + 1] = nonZeros(rows.row(row, scratch.get(worker)));
            }
        });
        return sizes;
    }

    private static int nonZeros(float[] row) {
        int count = 0;
        for (float value : row) {
            count += value != 0 ? 1 : 0;
        }
        return count;
    }

    /** Turns the sizes of rows, which start at place 1, into offsets. */
    private static int[] accumulate(int[] sizes) {
        for (int i = 1; i < sizes.length; i++) {
            if ((long) sizes[i] + sizes[i - 1] > Graph.MAX_SIZE) {
                throw new KithException(
                        "A sparse matrix would hold more than " + Graph.MAX_SIZE
                                + " values other than 0, which is the limit. Use fewer featureProperties, entriesPerNode or nodes.");
            }
            sizes[i] += sizes[i - 1];
        }
        return sizes;
    }
}
