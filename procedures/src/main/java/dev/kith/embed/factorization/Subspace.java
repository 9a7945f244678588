package dev.kith.embed.factorization;

import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.SparseMatrix;
import dev.kith.linalg.SparseMatrix.RowStep;
import dev.kith.linalg.Svd;
import dev.kith.linalg.Vectors;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.function.IntConsumer;

/**
 * Random directions on an undirected graph, which Chebyshev filters (Zhou, Saad 2007) turn towards the leading
 * eigenvectors of the normalized adjacency S = D^-½·A·D^-½. Isolated nodes have zeros throughout.
 */
final class Subspace {
    private final SparseMatrix normalized;
    private final Job job;
    private float[][] basis;
    private float[][] spare;

    /** {@code degrees} is the diagonal of D. */
    Subspace(Graph graph, double[] degrees, int width, Job job) {
        this.job = job;
        normalized = new SparseMatrix(
                graph, job, (source, target, arc) -> graph.weight(arc) / Math.sqrt(degrees[source] * degrees[target]));
        basis = Dense.uniform(graph.nodeCount(), width, 1, job.seed(), job);
        spare = Dense.zeros(graph.nodeCount(), width, job);
        for (int node = 0; node < basis.length; node++) {
            if (graph.degree(node) == 0) {
                Arrays.fill(basis[node], 0);
            }
        }
    }

    static long bytes(long nodes, long arcs, int width, int threads) {
        return 4 * arcs + 2 * Bytes.matrix(nodes, width) + Svd.thinBytes(nodes, width, threads);
    }

    /** The directions as columns, which the caller may change. */
    float[][] basis() {
        return basis;
    }

    /** A matrix of the same shape, which the other methods overwrite. */
    float[][] spare() {
        return spare;
    }

    /** Sets the spare matrix to S times the basis, and gives it. */
    float[][] image() {
        normalized.multiply(basis, spare, job, RowStep.NOTHING);
        return spare;
    }

    /**
     * Applies the Chebyshev polynomial of (S + (1 − radius)·I) / radius, which stays within ±1 on the eigenvalues of S
     * up to 2·radius − 1, and soars above. {@code beforeTerm} hears of each term, from 0.
     */
    void filter(double radius, int degree, IntConsumer beforeTerm) {
        for (int term = 0; term < degree; term++) {
            beforeTerm.accept(term);
            nextTerm(radius, term == 0);
        }
    }

    /** The same in one product less, right after {@link #image}. */
    void filterFromImage(double radius, int degree) {
        job.forEach(basis.length, Dense.width(basis), (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                Vectors.blend((float) (1 / radius), spare[node], (float) (1 / radius - 1), basis[node]);
            }
        });
        swap();
        for (int term = 1; term < degree; term++) {
            nextTerm(radius, false);
        }
    }

    /** The basis is the latest term, and the spare matrix the one before. */
    private void nextTerm(double radius, boolean first) {
        float factor = (float) ((first ? 1 : 2) / radius);
        float older = first ? 0 : -1 / factor;
        float shift = (float) (1 - radius);
        normalized.addProduct(
                basis,
                spare,
                job,
                (node, row) -> Vectors.blend(older, row, shift, basis[node]),
                (node, row) -> Vectors.scale(row, factor));
        swap();
    }

    /** The spare matrix becomes the basis. */
    void swap() {
        float[][] before = basis;
        basis = spare;
        spare = before;
    }
}
