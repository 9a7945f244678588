package dev.kith.embed.factorization;

import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.Svd;
import dev.kith.linalg.Vectors;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * Laplacian eigenmaps (Belkin, Niyogi, Neural Computation 2003): the solutions of (D − A)·y = λ·D·y with the smallest
 * λ, after the constant one. Time O(maxIterations·(m·d + n·d²)), memory two n × d matrices.
 *
 * <p>The eigenvectors have a degree-weighted mean square of 1, so that they do not shrink as the graph grows. Every
 * further component adds an eigenvalue 0, and by the paper many small ones would use up all columns and leave the main
 * component one point. Here the small ones share a few columns, which are still eigenvectors.
 *
 * <p>The paper weights all columns equally, so those beyond the number of communities add noise to every distance, and
 * with n − 1 columns no two nodes are similar. Here column k is multiplied by exp(−t·(λₖ − λ₀)/2), so dot products are
 * proportional to the truncated heat kernel at time t, as in a diffusion map. On a graph that is small for the
 * dimension, a row's length mostly reflects the inverse of its degree, so rows are scaled to length 1 (Ng, Jordan,
 * Weiss, NIPS 2001) and then rotated by {@link ColumnMixing}.
 */
public final class Spectral implements Embedder {
    static final Parameter<Integer> DIMENSION = CommonKeys.dimension(Svd.MAX_RANK);
    public static final Parameter<Integer> MAX_ITERATIONS = Parameter.integer("maxIterations", 1, 10_000)
            .withDefault(8)
            .describedAs("The most rounds of the eigensolver. If they run out, the vectors are smooth mixtures of"
                    + " eigenvectors, and a warning says so.");
    public static final Parameter<Double> TOLERANCE = Parameter.number("tolerance", 0, 1)
            .withDefault(0.01)
            .describedAs("The eigensolver stops when no eigenvalue changes by more than this share in a round.");

    /** Small components share one column in this many. */
    private static final int COLUMNS_PER_SHARED = 16;

    /** From about this eigenvalue up, neighbours are no more alike than any two nodes. */
    private static final double ROUGH = 0.999;

    /** The mean distance of a pair in DeepWalk's window of 10 steps, rounded down. */
    private static final double DIFFUSION_TIME = 5;

    @Override
    public Declaration declaration() {
        return Declaration.of("spectral", Kind.COMMUNITY, "factorization")
                .describedAs(
                        "Laplacian eigenmaps: the smoothest coordinates on the graph, weighted by smoothness. They are"
                                + " approximated by iteration, and small components share a few columns.")
                .citing("Belkin, Niyogi: Laplacian Eigenmaps for Dimensionality Reduction and Data Representation,"
                        + " Neural Computation 2003")
                .costing("O(maxIterations·(m·d + n·d²))")
                .with(Trait.WEIGHTS)
                .taking(DIMENSION, MAX_ITERATIONS, TOLERANCE);
    }

    @Override
    public long bytes(Size size, Config config) {
        return eigenmapBytes(size, config.get(DIMENSION));
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        int dimension = config.get(DIMENSION);
        Eigenmap eigenmap = solve(input.graph(), dimension, config.get(MAX_ITERATIONS), config.get(TOLERANCE), job);
        weightColumns(eigenmap, job);
        if (ColumnMixing.isSmall(eigenmap.rows(), dimension)) {
            Dense.normalizeRows(eigenmap.rows(), job);
        }
        return ColumnMixing.toEmbedding(eigenmap.rows(), dimension, job);
    }

    /** Eigenvectors as columns, and their eigenvalues in ascending order. Columns beyond the eigenvalues are zero. */
    private record Eigenmap(float[][] rows, double[] eigenvalues) {}

    /** The first column keeps its scale. */
    private static void weightColumns(Eigenmap eigenmap, Job job) {
        double[] eigenvalues = eigenmap.eigenvalues();
        float[] weights = new float[eigenvalues.length];
        for (int k = 0; k < weights.length; k++) {
            weights[k] = (float) StrictMath.exp(-DIFFUSION_TIME * (eigenvalues[k] - eigenvalues[0]) / 2);
        }
        float[][] rows = eigenmap.rows();
        job.forEach(rows.length, weights.length, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                for (int k = 0; k < weights.length; k++) {
                    rows[node][k] *= weights[k];
                }
            }
        });
    }

    public static long eigenmapBytes(Size size, int dimension) {
        // The result, and beside it the places of the components, which have a node or more each.
        long assembling = 2 * Bytes.matrix(size.nodes(), dimension);
        return size.undirectedCopyBytes()
                + Components.bytes(size.nodes())
                + Math.max(LaplacianSolver.bytes(size, dimension), assembling);
    }

    /** Each node's unweighted coordinates, without the constant one. An isolated node has zeros. */
    public static float[][] eigenmap(Graph projected, int dimension, int maxRounds, double tolerance, Job job) {
        return solve(projected, dimension, maxRounds, tolerance, job).rows();
    }

    private static Eigenmap solve(Graph projected, int dimension, int maxRounds, double tolerance, Job job) {
        Graph graph = projected.undirected(job);
        Components components = Components.find(graph, job);
        int reserved = reservedColumns(components, dimension);
        LaplacianSolver.Eigenpairs pairs =
                LaplacianSolver.solve(graph, components, dimension - reserved, maxRounds, tolerance, job);
        if (pairs.change() > tolerance) {
            job.warn("The eigenvalues had not settled after " + maxRounds + " rounds, so the result rests on smooth"
                    + " mixtures of eigenvectors. Raise maxIterations for the eigenvectors themselves.");
        }

        int smooth = (int)
                Arrays.stream(pairs.values()).filter(value -> value < ROUGH).count();
        int leading = Math.min(components.count() - 1, dimension - smooth);
        float[][] places = placeComponents(components, leading, job);
        float[][] rows = pairs.rows();
        job.forEach(rows.length, dimension, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                int component = components.of()[node];
                float[] row = component < 0 ? new float[dimension] : Arrays.copyOf(places[component], dimension);
                System.arraycopy(rows[node], 0, row, leading, Math.min(rows[node].length, dimension - leading));
                rows[node] = row;
            }
        });
        double[] eigenvalues = DoubleStream.concat(Arrays.stream(new double[leading]), Arrays.stream(pairs.values()))
                .limit(dimension)
                .toArray();
        return new Eigenmap(rows, eigenvalues);
    }

    /** A column for each component but one that is at least half as large as a column's share, and a few to share. */
    private static int reservedColumns(Components components, int dimension) {
        double large = components.totalVolume() / (2 * (dimension + 1));
        long own = Arrays.stream(components.volumes())
                .filter(volume -> volume >= large)
                .skip(1)
                .count();
        int shared = (dimension + COLUMNS_PER_SHARED - 1) / COLUMNS_PER_SHARED;
        return (int) Math.min(Math.min(dimension, components.count() - 1), own + shared);
    }

    /** Eigenvectors of eigenvalue 0, as a row for each component: random places, centred and made orthonormal. */
    private static float[][] placeComponents(Components components, int columns, Job job) {
        float[][] places = Dense.uniform(components.count(), columns, 1, Seeds.mix(job.seed(), -1), job);
        if (columns == 0) {
            return places;
        }
        float[] roots = new float[places.length];
        for (int component = 0; component < places.length; component++) {
            roots[component] = (float) Math.sqrt(components.volumes()[component] / components.totalVolume());
            Vectors.scale(places[component], roots[component]);
        }
        // Volumes differ by more than one pass resolves.
        for (int pass = 0; pass < 3; pass++) {
            float[] mean = new float[columns];
            for (int component = 0; component < places.length; component++) {
                Vectors.addScaled(mean, roots[component], places[component]);
            }
            for (int component = 0; component < places.length; component++) {
                Vectors.addScaled(places[component], -roots[component], mean);
            }
            Svd.thin(places, columns, 0, job);
        }
        for (int component = 0; component < places.length; component++) {
            Vectors.scale(places[component], 1 / roots[component]);
        }
        return places;
    }
}
