package dev.kith.embed.factorization;

import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.SparseMatrix;
import dev.kith.linalg.SparseMatrix.RowStep;
import dev.kith.linalg.Svd;
import dev.kith.runtime.Job;
import java.util.Arrays;

/**
 * A + η·ÂÂᵀ as three sparse products, where A has a mean weight of 1 and Â is A with rows of length 1. The whole is
 * scaled to a mean row sum of 1.
 */
final class SharedNeighbours implements Svd.Operator {
    private final Job job;
    private final SparseMatrix links;
    private final SparseMatrix unitRows;
    private final SparseMatrix unitColumns;
    private final float[][] halfway;

    /** For products with matrices of so many columns. */
    SharedNeighbours(Graph undirected, double eta, int columns, Job job) {
        this.job = job;
        int n = undirected.nodeCount();
        double[] lengths =
                SparseMatrix.rowSums(undirected, job, (node, target, arc) -> Math.pow(undirected.weight(arc), 2));
        Arrays.setAll(lengths, node -> Math.sqrt(lengths[node]));
        SparseMatrix.Entry transposed = (node, target, arc) -> undirected.weight(arc) / lengths[target];
        double sumOfCosines = Arrays.stream(SparseMatrix.rowSums(undirected, job, transposed))
                .map(sum -> sum * sum)
                .sum();
        double scale = n / (undirected.arcCount() + eta * sumOfCosines);
        double meanWeight = Arrays.stream(undirected.strengths(job)).sum() / undirected.arcCount();

        links = new SparseMatrix(undirected, job, (node, target, arc) -> scale * undirected.weight(arc) / meanWeight);
        unitRows = new SparseMatrix(
                undirected, job, (node, target, arc) -> scale * eta * undirected.weight(arc) / lengths[node]);
        unitColumns = new SparseMatrix(undirected, job, transposed);
        halfway = Dense.zeros(n, columns, job);
    }

    @Override
    public void multiply(float[][] x, float[][] out) {
        // The first two read the same rows of x, which so come from memory once.
        unitColumns.multiply(x, halfway, job, (node, row) -> links.multiplyRow(node, x, out[node]));
        unitRows.addProduct(halfway, out, job, RowStep.NOTHING, RowStep.NOTHING);
    }
}
