package dev.kith.linalg;

import java.util.Arrays;
import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.LogGamma;

/**
 * What is known of a Gaussian with diagonal covariance after seeing some rows: a normal-gamma posterior for each
 * column. The prior suits standardized columns: one row's worth of mean 0, and two of variance 1.
 *
 * @param moments the weighted sums of {@link #expand}ed rows
 */
record Gaussian(double[] moments) {
    /** Turns the first {@code width} values into those values, their squares and a 1. */
    static float[] expand(float[] row, int width) {
        for (int k = 0; k < width; k++) {
            row[width + k] = row[k] * row[k];
        }
        row[2 * width] = 1;
        return row;
    }

    double size() {
        return moments[2 * width()];
    }

    Gaussian plus(Gaussian other) {
        double[] both = new double[moments.length];
        Arrays.setAll(both, i -> moments[i] + other.moments[i]);
        return new Gaussian(both);
    }

    /** The log of the marginal likelihood of the rows, but for a constant for each row. */
    double evidence() {
        double logRates = 0;
        for (int k = 0; k < width(); k++) {
            logRates += Math.log(rate(k));
        }
        return width() * (LogGamma.value(shape()) - Math.log(1 + size()) / 2) - shape() * logRates;
    }

    /** The expected log density, but for the same constant, as coefficients of an expanded row. */
    double[] logDensity() {
        int width = width();
        double[] coefficients = new double[moments.length];
        coefficients[2 * width] = width * (Digamma.value(shape()) - 1 / (1 + size())) / 2;
        for (int k = 0; k < width; k++) {
            double precision = shape() / rate(k);
            coefficients[k] = precision * mean(k);
            coefficients[width + k] = -precision / 2;
            coefficients[2 * width] -= (Math.log(rate(k)) + precision * mean(k) * mean(k)) / 2;
        }
        return coefficients;
    }

    /** What is left of one of the rows when their mean is taken away. */
    float[] residual(float[] row) {
        float[] residual = new float[width()];
        for (int k = 0; k < residual.length; k++) {
            residual[k] = (float) (row[k] - moments[k] / size());
        }
        return residual;
    }

    private double mean(int column) {
        return moments[column] / (1 + size());
    }

    private int width() {
        return moments.length / 2;
    }

    private double shape() {
        return 1 + size() / 2;
    }

    private double rate(int column) {
        return 1 + Math.max(0, moments[width() + column] - moments[column] * mean(column)) / 2;
    }
}
