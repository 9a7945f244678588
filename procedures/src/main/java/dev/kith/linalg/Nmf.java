package dev.kith.linalg;

import static dev.kith.linalg.DoubleRows.addScaled;
import static dev.kith.linalg.DoubleRows.combine;
import static dev.kith.linalg.DoubleRows.dot;
import static dev.kith.linalg.DoubleRows.innerProducts;
import static dev.kith.linalg.DoubleRows.times;
import static dev.kith.linalg.DoubleRows.toDoubles;

import dev.kith.runtime.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Non-negative factorization V ≈ G·F of a small matrix, on one thread, by alternating coordinate descent (HALS;
 * Cichocki, Phan 2009). It starts from V's most extreme rows (successive projection; Gillis, Vavasis 2014), so it uses
 * no random numbers. The squared error never rises.
 */
public final class Nmf {
    private static final int MAX_ROUNDS = 200;
    private static final double TOLERANCE = 1e-4;
    private static final int MAX_SOLVER_SWEEPS = 200;

    /** Constraints on the rows of a basis. */
    public interface Guide {
        /** A row of length 1, near {@code wanted} in direction, that may replace {@code basis[row]}; else zeros. */
        float[] allowedNear(float[] wanted, int row, float[][] basis);
    }

    /** Improves the basis, given WᵀV and WᵀW for the weights W. */
    private interface Step {
        void improve(double[][] basis, double[][] products, double[][] gram);
    }

    private final DMatrixRMaj basis;
    private final DMatrixRMaj gram;
    private final double squaredError;

    private Nmf(DMatrixRMaj basis, double squaredError) {
        this.basis = basis;
        this.gram = CommonOps_DDRM.multTransB(basis, basis, null);
        this.squaredError = squaredError;
    }

    public static long bytes(long rows, long width, int rank) {
        return 8 * (2 * rows * width + 3 * (rows + width) * (rank + 1));
    }

    /** The rank of the result is lower than asked if fewer rows already explain all others. */
    public static Nmf fit(float[][] rows, int rank, Job job) {
        double[][] columns = toDoubles(Dense.transpose(rows));
        return alternate(columns, extremeRows(rows, columns, rank, job), Nmf::improve, job);
    }

    /** Fits from {@code start}, within what a guide allows. Rows for which it allows nothing are dropped, even all. */
    public static Nmf fit(float[][] rows, float[][] start, Guide guide, Job job) {
        float[][] basis = new float[start.length][Dense.width(start)];
        for (int r = 0; r < basis.length; r++) {
            job.check();
            basis[r] = guide.allowedNear(start[r], r, basis);
        }
        float[][] allowed =
                Arrays.stream(basis).filter(row -> !Vectors.isZero(row)).toArray(float[][]::new);
        if (allowed.length == 0) {
            return withBasis(allowed);
        }
        Step guided = (factor, products, gram) -> {
            for (int r = 0; r < allowed.length; r++) {
                job.check();
                improveWithin(guide, allowed, r, products[r], gram[r]);
            }
            System.arraycopy(toDoubles(allowed), 0, factor, 0, factor.length);
        };
        return alternate(toDoubles(Dense.transpose(rows)), toDoubles(allowed), guided, job);
    }

    /** Among rows of length 1, the best has the largest product with what the other rows leave unexplained. */
    private static void improveWithin(Guide guide, float[][] basis, int r, double[] products, double[] gram) {
        float[] left = new float[products.length];
        float[] wanted = new float[left.length];
        for (int k = 0; k < left.length; k++) {
            double value = products[k];
            for (int s = 0; s < basis.length; s++) {
                value -= s == r ? 0 : gram[s] * basis[s][k];
            }
            left[k] = (float) value;
            wanted[k] = Math.max(0, left[k]);
        }
        float[] candidate = guide.allowedNear(wanted, r, basis);
        if (!Vectors.isZero(candidate) && Vectors.dot(candidate, left) > Vectors.dot(basis[r], left)) {
            basis[r] = candidate;
        }
    }

    /** V and the weights are held by column, so that the inner loops run over V's rows and vectorize. */
    private static Nmf alternate(double[][] columns, double[][] factor, Step basisStep, Job job) {
        double[][] weights = new double[factor.length][columns[0].length];
        double[][] factorGram = innerProducts(factor, factor);
        double total = dot(columns, columns);
        double error = total;
        for (int round = 0; round < MAX_ROUNDS; round++) {
            job.check();
            improve(weights, times(factor, columns), factorGram);
            double[][] products = innerProducts(weights, columns);
            double[][] gram = innerProducts(weights, weights);
            basisStep.improve(factor, products, gram);
            factorGram = innerProducts(factor, factor);
            double next = total - 2 * dot(factor, products) + dot(gram, factorGram);
            boolean settled = error - next <= TOLERANCE * error + 1e-12 * total;
            error = Math.max(0, next);
            if (settled) {
                break;
            }
        }
        DMatrixRMaj basis = new DMatrixRMaj(factor);
        double[] sums = CommonOps_DDRM.sumRows(basis, null).data;
        CommonOps_DDRM.divideRows(
                Arrays.stream(sums).map(sum -> sum > 0 ? sum : 1).toArray(), basis);
        return new Nmf(basis, error);
    }

    /** The factorization with this basis, for solving further rows. */
    public static Nmf withBasis(float[][] rows) {
        return new Nmf(rows.length == 0 ? new DMatrixRMaj(0, 0) : new DMatrixRMaj(toDoubles(rows)), Double.NaN);
    }

    public float[][] basis() {
        return Dense.floats(basis);
    }

    public int rank() {
        return basis.numRows;
    }

    public double squaredError() {
        return squaredError;
    }

    /** What is left of a row after it is rebuilt from the basis. */
    public double squaredError(float[] row) {
        double[] weights = solve(row);
        double error = 0;
        for (int k = 0; k < row.length; k++) {
            double left = row[k];
            for (int r = 0; r < weights.length; r++) {
                left -= weights[r] * basis.data[r * row.length + k];
            }
            error += left * left;
        }
        return error;
    }

    /** The non-negative weights that best rebuild a row from the basis, whose own rows each add up to 1. */
    public double[] solve(float[] row) {
        double[] products = new double[rank()];
        for (int r = 0; r < products.length; r++) {
            for (int k = 0; k < row.length; k++) {
                products[r] += basis.data[r * row.length + k] * row[k];
            }
        }
        double sum = 0;
        for (float value : row) {
            sum += value;
        }
        return solve(gram, products, 1e-4 * sum);
    }

    /** Non-negative least squares from AᵀA and Aᵀb, until no weight moves by more than the tolerance. */
    public static double[] solve(DMatrixRMaj gram, double[] products, double tolerance) {
        double[] weights = new double[products.length];
        double[] slopes = products.clone();
        for (int sweep = 0; sweep < MAX_SOLVER_SWEEPS; sweep++) {
            if (sweep(weights, slopes, gram) <= tolerance) {
                break;
            }
        }
        return weights;
    }

    /** Sets each weight in turn to its best value, keeps Aᵀ(b − Ax) current, and returns the largest change. */
    private static double sweep(double[] weights, double[] slopes, DMatrixRMaj gram) {
        int rank = weights.length;
        double largest = 0;
        for (int r = 0; r < rank; r++) {
            double curvature = gram.data[r * rank + r];
            if (curvature > 0 && (weights[r] > 0 || slopes[r] > 0)) {
                double change = slopes[r] * (1 / curvature);
                change = change < -weights[r] ? -weights[r] : change;
                weights[r] += change;
                for (int s = 0; s < rank; s++) {
                    slopes[s] -= change * gram.data[r * rank + s];
                }
                largest = Math.max(largest, Math.abs(change));
            }
        }
        return largest;
    }

    /** Two {@link #sweep sweeps} on all columns of a factor at once, with the other factor fixed. */
    private static void improve(double[][] factor, double[][] products, double[][] gram) {
        double[] rebuilt = new double[factor[0].length];
        for (int step = 0; step < 2 * factor.length; step++) {
            int r = step % factor.length;
            double[] own = factor[r];
            double[] wanted = products[r];
            if (gram[r][r] <= 0) {
                Arrays.fill(own, 0);
                continue;
            }
            double inverse = 1 / gram[r][r];
            combine(gram[r], factor, rebuilt);
            for (int i = 0; i < own.length; i++) {
                own[i] = Math.max(0, own[i] + (wanted[i] - rebuilt[i]) * inverse);
            }
        }
    }

    /** Again and again, the row that those taken so far explain least. */
    private static double[][] extremeRows(float[][] rows, double[][] columns, int rank, Job job) {
        double[][] residual = Arrays.stream(columns).map(double[]::clone).toArray(double[][]::new);
        double negligible = 1e-5
                * Arrays.stream(columns)
                        .flatMapToDouble(Arrays::stream)
                        .map(Math::abs)
                        .max()
                        .orElse(0);
        List<float[]> taken = new ArrayList<>();
        double[] along = new double[rows.length];
        while (taken.size() < rank) {
            job.check();
            double[] squares = new double[rows.length];
            for (double[] column : residual) {
                for (int i = 0; i < squares.length; i++) {
                    squares[i] += column[i] * column[i];
                }
            }
            int row = IntStream.range(0, rows.length)
                    .reduce((a, b) -> squares[b] > squares[a] ? b : a)
                    .orElseThrow();
            double length = Math.sqrt(squares[row]);
            if (!taken.isEmpty() && length <= negligible) {
                break;
            }
            taken.add(rows[row]);
            double[] direction = Arrays.stream(residual)
                    .mapToDouble(column -> length > 0 ? column[row] / length : 0)
                    .toArray();
            combine(direction, residual, along);
            for (int k = 0; k < residual.length; k++) {
                addScaled(residual[k], -direction[k], along);
            }
        }
        return toDoubles(taken.toArray(float[][]::new));
    }
}
