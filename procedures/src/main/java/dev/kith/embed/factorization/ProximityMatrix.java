package dev.kith.embed.factorization;

import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.SparseMatrix;
import dev.kith.linalg.SparseMatrix.RowStep;
import dev.kith.linalg.Svd;
import dev.kith.linalg.Vectors;
import dev.kith.method.Config;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * A {@link Proximity} on a graph and its transpose, both divided by {@code scale} so that products fit in floats. Common
 * neighbours and Adamic-Adar measure weights in units of the median weight.
 */
record ProximityMatrix(Svd.Operator matrix, Svd.Operator transposed, double scale) {
    private static final int MAX_TERMS = 400;

    /** Katz terms that grow to this diverge or, if they do not, drown all short paths. */
    private static final double MAX_TERM = 1e9;

    /** One term alone would weigh negative eigenvalues like positive ones. */
    private static final int MIN_ROUGH_TERMS = 2;

    private static final int MAX_NORM_ROUNDS = 50;

    static ProximityMatrix of(Graph graph, Graph reversed, Config config, Job job) {
        return switch (config.get(Hope.PROXIMITY)) {
            case KATZ -> katz(graph, reversed, config, job);
            case ROOTED_PAGERANK -> rootedPageRank(graph, reversed, config, job);
            case COMMON_NEIGHBORS -> {
                double norm = norm(graph, reversed, job);
                yield new ProximityMatrix(
                        twoSteps(graph, norm, node -> norm, job),
                        twoSteps(reversed, norm, node -> norm, job),
                        Math.pow(norm / graph.computeMedianWeight(job), 2));
            }
            case ADAMIC_ADAR -> {
                double norm = norm(graph, reversed, job);
                double[] out = graph.strengths(job);
                double[] in = reversed.strengths(job);
                IntToDoubleFunction degree = node -> graph.isDirected() ? out[node] + in[node] : out[node];
                yield new ProximityMatrix(
                        twoSteps(graph, norm, degree, job),
                        twoSteps(reversed, norm, degree, job),
                        norm / graph.computeMedianWeight(job));
            }
        };
    }

    private static ProximityMatrix katz(Graph graph, Graph reversed, Config config, Job job) {
        double norm = norm(graph, reversed, job);
        // A given beta multiplies weights in the caller's unit.
        double unit = graph.weightUnit().toWeight(1);
        double beta = config.find(Hope.BETA).map(given -> given * unit).orElse(0.5 / norm);
        int terms = termsUntil(config.get(Hope.TOLERANCE), beta * norm);
        if (terms > MAX_TERMS && graph.isDirected()) {
            terms = measuredTerms(graph, beta, config.get(Hope.TOLERANCE), job);
        }
        if (terms > MAX_TERMS) {
            throw new KithException(
                    "With beta %s the Katz series diverges on this graph, or takes over %d terms. Use %.3g or less, or"
                            + " leave beta out.",
                    config.find(Hope.BETA).orElse(beta / unit), MAX_TERMS, 0.95 / norm / unit);
        }
        // Dividing out the size of the first term keeps a tiny β from underflowing.
        double scale = Math.min(1, beta * norm);
        // Terms that may grow cannot be left out.
        int least = beta * norm < 1 ? MIN_ROUGH_TERMS : terms;
        Series forth = new Series(times(beta, graph, job), least, terms, 0, 1 / scale, job);
        Series back =
                graph.isDirected() ? new Series(times(beta, reversed, job), least, terms, 0, 1 / scale, job) : forth;
        return new ProximityMatrix(forth, back, scale);
    }

    private static SparseMatrix times(double factor, Graph graph, Job job) {
        return new SparseMatrix(graph, job, (row, column, arc) -> factor * graph.weight(arc));
    }

    private static ProximityMatrix rootedPageRank(Graph graph, Graph reversed, Config config, Job job) {
        double alpha = config.get(Hope.DAMPING);
        int terms = termsUntil(config.get(Hope.TOLERANCE), alpha);
        double[] strengths = graph.strengths(job);
        SparseMatrix.Entry forth = (row, column, arc) -> alpha * graph.weight(arc) / strengths[row];
        SparseMatrix.Entry back = (row, column, arc) -> alpha * reversed.weight(arc) / strengths[column];
        return new ProximityMatrix(
                new Series(new SparseMatrix(graph, job, forth), MIN_ROUGH_TERMS, terms, 1, 1, job),
                new Series(new SparseMatrix(reversed, job, back), MIN_ROUGH_TERMS, terms, 1, 1, job),
                1 - alpha);
    }

    /** identity·I + factor·(B + … + B^terms) */
    private record Series(SparseMatrix step, int leastTerms, int terms, float identity, double factor, Job job)
            implements Svd.Operator {
        @Override
        public void multiply(float[][] x, float[][] out) {
            multiplyRoughly(x, out, 1);
        }

        @Override
        public void multiplyRoughly(float[][] x, float[][] out, double effort) {
            int taken = Math.min(terms, Math.max(leastTerms, (int) Math.ceil(effort * terms)));
            step.sumPowers(taken, x, out, Dense.zeros(x.length, Dense.width(x), job), job);
            job.forEach(x.length, Dense.width(x), (worker, from, to) -> {
                for (int node = from; node < to; node++) {
                    Vectors.blend((float) factor, out[node], identity, x[node]);
                }
            });
        }
    }

    /** A²/norm, with each path divided by the {@code divisor} of its middle node. */
    private static Svd.Operator twoSteps(Graph graph, double norm, IntToDoubleFunction divisor, Job job) {
        SparseMatrix first =
                new SparseMatrix(graph, job, (row, middle, arc) -> graph.weight(arc) / divisor.applyAsDouble(middle));
        SparseMatrix second = new SparseMatrix(graph, job, (middle, column, arc) -> graph.weight(arc) / norm);
        return (x, out) -> {
            float[][] halfway = Dense.zeros(x.length, Dense.width(x), job);
            second.multiply(x, halfway, job, RowStep.NOTHING);
            first.multiply(halfway, out, job, RowStep.NOTHING);
        };
    }

    private static int termsUntil(double tolerance, double ratio) {
        return ratio < 1 ? (int) Math.ceil(Math.log(tolerance) / Math.log(ratio)) : Integer.MAX_VALUE;
    }

    /** Arcs can let the powers of βA vanish although its norm passes 1. Their row sums tell when. */
    private static int measuredTerms(Graph graph, double beta, double tolerance, Job job) {
        double[] rowSums = new double[graph.nodeCount()];
        Arrays.fill(rowSums, 1);
        double largest = 1;
        for (int terms = 1; terms <= MAX_TERMS && largest < MAX_TERM; terms++) {
            double[] product = SparseMatrix.adjacencyTimes(graph, rowSums, job);
            Arrays.setAll(rowSums, node -> beta * product[node]);
            largest = Arrays.stream(rowSums).max().orElseThrow();
            if (largest < tolerance) {
                return terms;
            }
        }
        return Integer.MAX_VALUE;
    }

    /** The largest singular value of the adjacency matrix, by power iteration, which approaches it from below. */
    private static double norm(Graph graph, Graph reversed, Job job) {
        double[] unit = new double[graph.nodeCount()];
        Arrays.fill(unit, 1 / Math.sqrt(unit.length));
        double square = 0;
        for (int round = 0; round < MAX_NORM_ROUNDS; round++) {
            double[] image = SparseMatrix.adjacencyTimes(reversed, SparseMatrix.adjacencyTimes(graph, unit, job), job);
            double length = Math.sqrt(job.sum(image.length, 8, (worker, from, to) -> {
                double squares = 0;
                for (int node = from; node < to; node++) {
                    squares += image[node] * image[node];
                }
                return squares;
            }));
            if (length - square < 1e-6 * length) {
                return Math.sqrt(length);
            }
            square = length;
            job.forEach(unit.length, 8, (worker, from, to) -> {
                for (int node = from; node < to; node++) {
                    unit[node] = image[node] / length;
                }
            });
        }
        return Math.sqrt(square);
    }
}
