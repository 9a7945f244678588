package dev.kith.embed.factorization;

import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.SparseMatrix;
import dev.kith.linalg.SparseMatrix.RowStep;
import dev.kith.linalg.Svd;
import dev.kith.linalg.SymmetricEigen;
import dev.kith.linalg.Vectors;
import dev.kith.method.Size;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Over W and Y = T·H, minimizes ‖M − W·Yᵀ‖² + λ(‖W‖² + ‖H‖²) + μ(tr WᵀLW + tr YᵀLY), where M = (P + P²)/2 and L is
 * the Laplacian over the mean degree. λ and μ are given as multiples of the last singular value that is kept.
 *
 * <p>T is orthonormal, so the first term is ‖MT − W·Hᵀ‖² plus a constant. At μ = 0 the minimum is therefore the SVD of
 * MT with its values lowered by λ (Mazumder, Hastie, Tibshirani 2010), which the papers approach by conjugate
 * gradients. For μ > 0 that is the start of alternating steps, none of which raises the objective.
 */
final class InductiveFactors {
    /** The small decompositions cannot be cancelled, and at this width take a fraction of a second. */
    static final int MAX_COLUMNS = 256;

    record Halves(float[][] w, float[][] y) {}

    /** The eigenvalues of a symmetric matrix, largest first, and its eigenvectors as columns. */
    private record Axes(double[] values, DMatrixRMaj vectors) {
        /** For a matrix with no negative eigenvalue. */
        static Axes of(DMatrixRMaj symmetric) {
            SymmetricEigen eigen = new SymmetricEigen(symmetric);
            return new Axes(
                    Arrays.stream(eigen.values())
                            .map(value -> Math.max(0, value))
                            .toArray(),
                    eigen.vectors());
        }
    }

    private final Graph graph;
    private final Job job;
    private final float[][] t;
    private final float[][] mt;
    private final double unit;
    private final double lambda;
    private final float[][] w;
    private DMatrixRMaj h;

    /** Solves for μ = 0, at a lower rank if MT has one. */
    InductiveFactors(Graph undirected, float[][] t, int maxRank, double relativeLambda, Job job) {
        this.graph = undirected;
        this.job = job;
        this.t = t;
        job.phase("spreading features");
        mt = twoSteps();

        Axes axes = Axes.of(Dense.innerProducts(mt, mt, job));
        double[] values = Arrays.stream(axes.values).map(Math::sqrt).toArray();
        int rank = Math.min(maxRank, Svd.resolved(values));
        if (rank == 0) {
            throw new KithException("The features cancel out around every node, or only nodes without relationships"
                    + " have them. Name other featureProperties, or use a method that needs none, such as 'vicinity'.");
        }
        unit = values[rank - 1];
        lambda = relativeLambda * unit;
        h = CommonOps_DDRM.extract(axes.vectors, 0, axes.vectors.numRows, 0, rank);
        CommonOps_DDRM.multCols(
                h,
                Arrays.stream(values)
                        .map(value -> Math.sqrt(value - lambda))
                        .limit(rank)
                        .toArray());
        DMatrixRMaj toW = h.copy();
        CommonOps_DDRM.divideCols(toW, values);
        w = Dense.product(mt, Dense.floats(toW), job);
    }

    /** With T, of so many columns, and the halves. */
    static long bytes(Size size, int columns, int rank) {
        return 4 * size.undirectedArcs()
                + 16 * size.nodes()
                + 2 * Bytes.matrix(size.nodes(), columns)
                + Math.max(Bytes.matrix(size.nodes(), columns), 3 * Bytes.matrix(size.nodes(), rank))
                + 2 * Svd.thinBytes(size.nodes(), columns, size.threads());
    }

    Halves halves() {
        return new Halves(w, Dense.product(t, Dense.floats(h), job));
    }

    void pullNeighboursTogether(double relativeMu, int rounds) {
        double[] strengths = graph.strengths(job);
        double scale =
                relativeMu * unit * strengths.length / Arrays.stream(strengths).sum();
        // μL is diag(degrees) − links.
        double[] degrees = Arrays.stream(strengths).map(sum -> scale * sum).toArray();
        SparseMatrix links = new SparseMatrix(graph, job, (source, target, arc) -> scale * graph.weight(arc));
        Axes roughness = roughness(links, degrees);

        float[][] target = Dense.zeros(w.length, Dense.width(w), job);
        float[][] spare = Dense.zeros(w.length, Dense.width(w), job);
        for (int round = 0; round < rounds; round++) {
            job.phase("pulling neighbours together", round, rounds);
            improveW(links, degrees, target, spare);
            solveH(roughness);
        }
    }

    private float[][] twoSteps() {
        SparseMatrix p = SparseMatrix.transitions(graph, job);
        float[][] once = Dense.zeros(t.length, Dense.width(t), job);
        float[][] both = Dense.zeros(t.length, Dense.width(t), job);
        p.multiply(t, once, job, RowStep.NOTHING);
        p.multiply(once, both, job, (node, row) -> Vectors.blend(0.5f, row, 0.5f, once[node]));
        return both;
    }

    /** Of μTᵀLT. */
    private Axes roughness(SparseMatrix links, double[] degrees) {
        float[][] lt = Dense.zeros(t.length, Dense.width(t), job);
        links.multiply(t, lt, job, (node, row) -> Vectors.blend(-1, row, (float) degrees[node], t[node]));
        return Axes.of(Dense.innerProducts(t, lt, job));
    }

    /**
     * Two Jacobi sweeps on W(HᵀH + λI) + μLW = MT·H, after a rotation that makes HᵀH diagonal. Each lowers the objective,
     * because L is at most twice its diagonal.
     */
    private void improveW(SparseMatrix links, double[] degrees, float[][] target, float[][] spare) {
        Axes axes = Axes.of(CommonOps_DDRM.multTransA(h, h, null));
        h = CommonOps_DDRM.mult(h, axes.vectors, null);
        Dense.transform(w, Dense.floats(axes.vectors), job);
        Dense.multiply(mt, Dense.floats(h), target, job);
        RowStep start = (node, row) -> System.arraycopy(target[node], 0, row, 0, row.length);
        RowStep divide = (node, row) -> {
            for (int k = 0; k < row.length; k++) {
                row[k] /= (float) (axes.values[k] + lambda + degrees[node]);
            }
        };
        links.addProduct(w, spare, job, start, divide);
        links.addProduct(spare, w, job, start, divide);
    }

    /** H(WᵀW) + (μTᵀLT + λI)H = (MT)ᵀW, which falls apart into single equations along the axes of both matrices. */
    private void solveH(Axes roughness) {
        Axes axes = Axes.of(Dense.innerProducts(w, w, job));
        DMatrixRMaj alongRoughness =
                CommonOps_DDRM.multTransA(roughness.vectors, Dense.innerProducts(mt, w, job), null);
        DMatrixRMaj alongAxes = CommonOps_DDRM.mult(alongRoughness, axes.vectors, null);
        for (int i = 0; i < alongAxes.data.length; i++) {
            alongAxes.data[i] /= roughness.values[i / alongAxes.numCols] + lambda + axes.values[i % alongAxes.numCols];
        }
        job.check();
        h = CommonOps_DDRM.multTransB(CommonOps_DDRM.mult(roughness.vectors, alongAxes, null), axes.vectors, null);
    }
}
