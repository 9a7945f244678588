package dev.kith.analysis.evaluation;

import dev.kith.runtime.Job;

/**
 * What standardizing needs to know of each column of a table.
 *
 * @param deviations exactly 0 for a constant column
 */
record Columns(double[] means, double[] deviations, double[] nonZeros) {
    /** Partial sums. Fixed, so that the order of additions is. */
    private static final int SLABS = 8;

    static long bytes(long width) {
        return 32 * (SLABS + 2) * width;
    }

    static Columns of(Table table, Job job) {
        int width = table.width();
        // Measuring from the first row keeps the variance of a column that lies far from 0.
        float[] origin = table.row(0);
        double[][] sums = new double[SLABS][width];
        double[][] squares = new double[SLABS][width];
        double[][] nonZeros = new double[SLABS][width];
        job.forEachPart(SLABS, (worker, slab) -> {
            float[] scratch = new float[width];
            for (int row = slab; row < table.height(); row += SLABS) {
                job.checkEvery(row / SLABS);
                add(table.source().row(row, scratch), origin, sums[slab], squares[slab], nonZeros[slab]);
            }
        });
        Columns columns = new Columns(new double[width], new double[width], new double[width]);
        for (int k = 0; k < width; k++) {
            double shift = total(sums, k) / table.height();
            columns.means[k] = origin[k] + shift;
            columns.deviations[k] = Math.sqrt(Math.max(0, total(squares, k) / table.height() - shift * shift));
            columns.nonZeros[k] = total(nonZeros, k);
        }
        return columns;
    }

    private static void add(float[] row, float[] origin, double[] sums, double[] squares, double[] nonZeros) {
        for (int k = 0; k < row.length; k++) {
            double value = (double) row[k] - origin[k];
            sums[k] += value;
            squares[k] += value * value;
            nonZeros[k] += row[k] != 0 ? 1 : 0;
        }
    }

    private static double total(double[][] slabs, int column) {
        double total = 0;
        for (double[] slab : slabs) {
            total += slab[column];
        }
        return total;
    }
}
