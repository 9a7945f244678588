package dev.kith.embed.diffusion;

import dev.kith.graph.Graph;
import dev.kith.linalg.SparseMatrix;
import dev.kith.linalg.SparseMatrix.RowStep;
import dev.kith.linalg.SparseRows;
import dev.kith.runtime.Job;
import java.util.Arrays;

/** One step of diffusion: each row becomes a mix of itself and its neighbours' rows. A node without any keeps its row. */
public final class Propagation {
    private final SparseMatrix neighbours;
    private final float[] own;

    private Propagation(SparseMatrix neighbours, float[] own) {
        this.neighbours = neighbours;
        this.own = own;
    }

    /**
     * Ŝ = D̃^-½(A + I)D̃^-½ with D̃ = D + I (Kipf, Welling 2017), which is its own transpose. A directed graph has no
     * such symmetry and gets D̃⁻¹(A + I). I is scaled by {@code loopWeight}, in the unit of the graph.
     */
    static Propagation convolution(Graph graph, double loopWeight, Job job) {
        double[] scales = graph.strengths(job);
        float[] own = new float[scales.length];
        for (int node = 0; node < scales.length; node++) {
            own[node] = (float) (loopWeight / (scales[node] + loopWeight));
            scales[node] = 1 / Math.sqrt(scales[node] + loopWeight);
        }
        SparseMatrix.Entry entry = (source, target, arc) ->
                scales[source] * graph.weight(arc) * scales[graph.isDirected() ? source : target];
        return new Propagation(new SparseMatrix(graph, job, entry), own);
    }

    /** (1 − share)·I + share·D⁻¹A: the step of a random walk that moves with probability {@code share}. */
    static Propagation walk(Graph graph, double share, Job job) {
        double[] strengths = graph.strengths(job);
        float[] own = new float[strengths.length];
        for (int node = 0; node < own.length; node++) {
            own[node] = graph.degree(node) == 0 ? 1 : (float) (1 - share);
        }
        return new Propagation(
                new SparseMatrix(graph, job, (source, target, arc) -> share * graph.weight(arc) / strengths[source]),
                own);
    }

    public static long bytes(long nodes, long arcs) {
        return 12 * nodes + 4 * arcs;
    }

    SparseRows entries(Job job) {
        return neighbours.plusDiagonal(own, job);
    }

    /** Sets {@code out} to this matrix times {@code x}, and applies {@code after}. The two share no row. */
    public void multiply(float[][] x, float[][] out, Job job, RowStep after) {
        neighbours.addProduct(x, out, job, (node, row) -> setScaled(row, own[node], x[node]), after);
    }

    private static void setScaled(float[] row, float factor, float[] source) {
        if (factor == 0) {
            Arrays.fill(row, 0);
            return;
        }
        for (int k = 0; k < row.length; k++) {
            row[k] = factor * source[k];
        }
    }
}
