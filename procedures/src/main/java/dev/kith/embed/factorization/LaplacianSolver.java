package dev.kith.embed.factorization;

import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.Svd;
import dev.kith.linalg.SymmetricEigen;
import dev.kith.linalg.Vectors;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import java.util.Arrays;

/**
 * The smallest eigenvalues of the normalized Laplacian I − S, apart from the zero that each component has, by
 * Chebyshev-filtered subspace iteration (Zhou, Saad, Tiago, Chelikowsky 2006). Working on a block, it finds repeated
 * eigenvalues, and unlike an SVD it tells S's −1 from its +1. A round takes O(m·d + n·d²), in two n × d matrices.
 */
final class LaplacianSolver {
    /** How much a filter may favour one direction over another: what {@link Svd#thin} can still pull apart. */
    private static final double MAX_GAIN = 1000;

    private static final int MAX_DEGREE = 24;

    /** One orthonormalization leaves an error of this squared, times the precision of a float. */
    private static final double WELL_CONDITIONED = 30;

    private static final int MAX_ORTHONORMALIZATIONS = 4;

    /** Floats do not resolve a smaller change of an eigenvalue. */
    private static final double RESOLUTION = 1e-6;

    /**
     * Eigenvalues from the smallest up; fewer than were asked for if the graph has no more.
     *
     * @param rows the eigenvectors of (D − A)·y = λ·D·y as columns, each with a degree-weighted mean square of 1
     * @param change the largest relative change of an eigenvalue in the last round
     */
    record Eigenpairs(double[] values, float[][] rows, double change) {}

    private final Components components;
    private final Job job;
    private final Subspace subspace;
    private final TrivialVectors trivial;

    private LaplacianSolver(Graph graph, Components components, int width, Job job) {
        this.components = components;
        this.job = job;
        subspace = new Subspace(graph, components.strengths(), width, job);
        trivial = new TrivialVectors(components, job);
    }

    static long bytes(Size size, int count) {
        int width = (int) Math.min(size.nodes(), width(count));
        long lastProjection = 32L * width * width;
        return lastProjection
                + Subspace.bytes(size.nodes(), size.undirectedArcs(), width, size.threads())
                + TrivialVectors.bytes(size.nodes());
    }

    /** Stops after {@code maxRounds}, or when no eigenvalue changes by more than the share {@code tolerance}. */
    static Eigenpairs solve(Graph graph, Components components, int count, int maxRounds, double tolerance, Job job) {
        int available = components.members().length - components.count();
        int wanted = Math.min(count, available);
        if (wanted == 0) {
            return new Eigenpairs(new double[0], Dense.zeros(graph.nodeCount(), 0, job), 0);
        }
        job.phase("finding eigenvectors", 0, maxRounds + 1);
        int width = Math.min(width(count), available);
        LaplacianSolver solver = new LaplacianSolver(graph, components, width, job);
        SymmetricEigen projected = solver.rayleighRitz();
        double[] values = laplacianValues(projected);
        // A basis of the whole space is exact at once.
        double change = width == available ? 0 : Double.POSITIVE_INFINITY;
        for (int round = 1; round <= maxRounds && change > tolerance; round++) {
            job.phase("finding eigenvectors", round, maxRounds + 1);
            solver.dampAbove(values[width - 1]);
            double[] before = values;
            projected = solver.rayleighRitz();
            values = laplacianValues(projected);
            change = 0;
            for (int k = 0; k < wanted; k++) {
                change = Math.max(change, (Math.abs(before[k] - values[k]) - RESOLUTION) / (values[k] + RESOLUTION));
            }
        }
        return new Eigenpairs(Arrays.copyOf(values, wanted), solver.coordinates(projected, wanted), change);
    }

    /** The extra columns put a gap between the last wanted eigenvalue and those that the filter damps. */
    private static int width(int count) {
        return count + Math.max(10, count / 8);
    }

    /** Applies the Chebyshev polynomial that stays within ±1 on eigenvalues from {@code cut} to 2, and soars below. */
    private void dampAbove(double cut) {
        double radius = Math.max(0.005, 1 - cut / 2);
        int degree = (int) Math.max(1, Math.min(MAX_DEGREE, arcosh(MAX_GAIN) / arcosh(2 / radius - 1)));
        subspace.filterFromImage(radius, degree);
    }

    private static double arcosh(double x) {
        return Math.log(x + Math.sqrt(x * x - 1));
    }

    /** Orthonormalizes the basis, and decomposes S within its span. The image that this takes also starts the filter. */
    private SymmetricEigen rayleighRitz() {
        float[][] basis = subspace.basis();
        int width = Dense.width(basis);
        for (int pass = 0; pass < MAX_ORTHONORMALIZATIONS; pass++) {
            trivial.removeFrom(basis, subspace.spare());
            double[] lengths = Svd.thin(basis, width, 0, job);
            if (lengths[0] < WELL_CONDITIONED * lengths[width - 1]) {
                break;
            }
        }
        return new SymmetricEigen(Dense.innerProducts(basis, subspace.image(), job));
    }

    private static double[] laplacianValues(SymmetricEigen projected) {
        return Arrays.stream(projected.values())
                .map(value -> Math.max(0, 1 - value))
                .toArray();
    }

    private float[][] coordinates(SymmetricEigen projected, int count) {
        // Narrowing makes new rows, for which this matrix leaves the room.
        Arrays.fill(subspace.spare(), null);
        float[][] rows = subspace.basis();
        Dense.transform(rows, projected.vectors(count, column -> 1), job);
        job.forEach(rows.length, count, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                double strength = components.strengths()[node];
                Vectors.scale(rows[node], strength == 0 ? 0 : (float) Math.sqrt(components.totalVolume() / strength));
            }
        });
        return rows;
    }
}
