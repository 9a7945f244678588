package dev.kith.linalg;

import dev.kith.graph.Graph;
import dev.kith.runtime.Job;
import java.util.Arrays;

/** A square matrix with a value for each arc of a graph. */
public final class SparseMatrix {
    /** The value of the arc numbered {@code arc}. */
    public interface Entry {
        double value(int source, int target, int arc);
    }

    /** Works on row {@code node} of a result while it is in cache, which spares a pass over the matrix. */
    public interface RowStep {
        RowStep NOTHING = (node, row) -> {};
        RowStep CLEAR = (node, row) -> Arrays.fill(row, 0);

        void apply(int node, float[] row);
    }

    private final Graph graph;
    private final float[] values;

    public SparseMatrix(Graph graph, Job job, Entry entry) {
        this.graph = graph;
        this.values = new float[graph.arcCount()];
        int[] offsets = graph.offsets();
        int[] targets = graph.targets();
        graph.forEachNode(job, 4, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                for (int arc = offsets[node]; arc < offsets[node + 1]; arc++) {
                    values[arc] = (float) entry.value(node, targets[arc], arc);
                }
            }
        });
    }

    /** The step probabilities of a random walk, so that a product takes weighted means over neighbours. */
    public static SparseMatrix transitions(Graph graph, Job job) {
        double[] strengths = graph.strengths(job);
        return new SparseMatrix(graph, job, (source, target, arc) -> graph.weight(arc) / strengths[source]);
    }

    /** The entries of this matrix plus a diagonal one. Each row starts with its value of that, unless it is 0. */
    public SparseRows plusDiagonal(float[] diagonal, Job job) {
        int[] starts = new int[diagonal.length + 1];
        for (int node = 0; node < diagonal.length; node++) {
            starts[node + 1] = Math.addExact(starts[node], graph.degree(node) + (diagonal[node] == 0 ? 0 : 1));
        }
        int[] columns = new int[starts[diagonal.length]];
        float[] entries = new float[columns.length];
        graph.forEachNode(job, 1, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                if (diagonal[node] != 0) {
                    columns[starts[node]] = node;
                    entries[starts[node]] = diagonal[node];
                }
                int degree = graph.degree(node);
                System.arraycopy(graph.targets(), graph.offsets()[node], columns, starts[node + 1] - degree, degree);
                System.arraycopy(values, graph.offsets()[node], entries, starts[node + 1] - degree, degree);
            }
        });
        return SparseRows.wrap(starts, columns, entries, diagonal.length);
    }

    /** The row sums of the matrix with these entries, without storing it. */
    public static double[] rowSums(Graph graph, Job job, Entry entry) {
        double[] sums = new double[graph.nodeCount()];
        graph.forEachNode(job, 4, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                    sums[node] += entry.value(node, graph.targets()[arc], arc);
                }
            }
        });
        return sums;
    }

    /** The adjacency matrix times one vector, in double precision, which weights of any size fit. */
    public static double[] adjacencyTimes(Graph graph, double[] x, Job job) {
        double[] product = new double[x.length];
        int[] offsets = graph.offsets();
        int[] targets = graph.targets();
        graph.forEachNode(job, 8, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                double sum = 0;
                for (int arc = offsets[node]; arc < offsets[node + 1]; arc++) {
                    sum += graph.weight(arc) * x[targets[arc]];
                }
                product[node] = sum;
            }
        });
        return product;
    }

    /** Sets {@code out} to (B + B² + … + B^terms)·x for this matrix B, by Horner's rule. Overwrites {@code spare}. */
    public void sumPowers(int terms, float[][] x, float[][] out, float[][] spare, Job job) {
        float[][] inner = x;
        for (int left = terms; left > 1; left--) {
            float[][] next = left % 2 == 0 ? spare : out;
            addProduct(
                    inner, next, job, (node, row) -> System.arraycopy(x[node], 0, row, 0, row.length), RowStep.NOTHING);
            inner = next;
        }
        multiply(inner, out, job, RowStep.NOTHING);
    }

    /** Sets {@code out} to this matrix times {@code x}, and applies {@code after}. The two share no row. */
    public void multiply(float[][] x, float[][] out, Job job, RowStep after) {
        addProduct(x, out, job, RowStep.CLEAR, after);
    }

    public Svd.Operator operator(Job job) {
        return rows().operator(job);
    }

    /** Sets {@code out} to one row of this matrix times {@code x}, of which it reads the node's neighbours alone. */
    public void multiplyRow(int node, float[][] x, float[] out) {
        Arrays.fill(out, 0);
        Kernels.BEST.gather(out, x, graph.targets(), values, graph.offsets()[node], graph.offsets()[node + 1]);
    }

    /** For each row of {@code out}: applies {@code before}, adds this matrix times {@code x}, applies {@code after}. */
    public void addProduct(float[][] x, float[][] out, Job job, RowStep before, RowStep after) {
        rows().addProduct(x, out, job, before, after);
    }

    private SparseRows rows() {
        return SparseRows.wrap(graph.offsets(), graph.targets(), values, graph.nodeCount());
    }
}
