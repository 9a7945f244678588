package dev.kith.linalg;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Products of a few long rows in double precision, on one thread. EJML's are several times slower, as HotSpot does not
 * vectorize loops over its flat arrays.
 */
final class DoubleRows {
    private DoubleRows() {}

    static double[][] toDoubles(float[][] rows) {
        return Arrays.stream(rows)
                .map(row ->
                        IntStream.range(0, row.length).mapToDouble(k -> row[k]).toArray())
                .toArray(double[][]::new);
    }

    static double[][] times(double[][] a, double[][] b) {
        double[][] product = new double[a.length][b[0].length];
        for (int r = 0; r < a.length; r++) {
            combine(a[r], b, product[r]);
        }
        return product;
    }

    /** Sets {@code sum} to the sum of the rows, each times its factor. */
    static void combine(double[] factors, double[][] rows, double[] sum) {
        Arrays.fill(sum, 0);
        int k = 0;
        for (; k + 4 <= rows.length; k += 4) {
            addFour(sum, factors, rows, k);
        }
        for (; k < rows.length; k++) {
            addScaled(sum, factors[k], rows[k]);
        }
    }

    private static void addFour(double[] sum, double[] factors, double[][] rows, int at) {
        double f0 = factors[at];
        double f1 = factors[at + 1];
        double f2 = factors[at + 2];
        double f3 = factors[at + 3];
        double[] r0 = rows[at];
        double[] r1 = rows[at + 1];
        double[] r2 = rows[at + 2];
        double[] r3 = rows[at + 3];
        for (int i = 0; i < sum.length; i++) {
            sum[i] += (f0 * r0[i] + f1 * r1[i]) + (f2 * r2[i] + f3 * r3[i]);
        }
    }

    static void addScaled(double[] sum, double factor, double[] row) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += factor * row[i];
        }
    }

    /** {@code a} times the transpose of {@code b}. Four sums a pass hide the latency of the addition. */
    static double[][] innerProducts(double[][] a, double[][] b) {
        double[][] products = new double[a.length][b.length];
        int last = b.length - 1;
        for (int k = 0; k <= last; k += 4) {
            double[] b0 = b[k];
            double[] b1 = b[Math.min(last, k + 1)];
            double[] b2 = b[Math.min(last, k + 2)];
            double[] b3 = b[Math.min(last, k + 3)];
            for (int r = 0; r < a.length; r++) {
                double[] row = a[r];
                double s0 = 0;
                double s1 = 0;
                double s2 = 0;
                double s3 = 0;
                for (int i = 0; i < row.length; i++) {
                    s0 += row[i] * b0[i];
                    s1 += row[i] * b1[i];
                    s2 += row[i] * b2[i];
                    s3 += row[i] * b3[i];
                }
                System.arraycopy(new double[] {s0, s1, s2, s3}, 0, products[r], k, Math.min(4, b.length - k));
            }
        }
        return products;
    }

    static double dot(double[][] a, double[][] b) {
        double sum = 0;
        for (int r = 0; r < a.length; r++) {
            for (int i = 0; i < a[r].length; i++) {
                sum += a[r][i] * b[r][i];
            }
        }
        return sum;
    }
}
