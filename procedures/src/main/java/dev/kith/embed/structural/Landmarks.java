package dev.kith.embed.structural;

import dev.kith.linalg.Dense;
import dev.kith.linalg.Rotation;
import dev.kith.linalg.Svd;
import dev.kith.linalg.SymmetricEigen;
import dev.kith.linalg.Vectors;
import dev.kith.method.CommonKeys;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.model.Model;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.ejml.data.DMatrixRMaj;

/**
 * Vectors whose dot products approximate a similarity between rows, from the similarities C of all rows to a few of
 * them (the Nyström method): Y = C·W^−½, where W holds the landmarks' own similarities. Rows of Y get unit length.
 * Time O(n·d·(columns + d)).
 *
 * <p>Landmarks are distinct rows, drawn by their values. The symmetric root of W, unlike U·Σ^−½, does not depend on the
 * signs of eigenvectors, and a fixed {@link Rotation} is folded into it. Neither changes a dot product.
 */
public record Landmarks(Similarity similarity, float[][] rows, float[][] projection) {
    static final Parameter<Integer> DIMENSION =
            CommonKeys.dimension(Svd.MAX_RANK).describedAs("The length of each vector, and the number of landmarks.");
    static final Parameter<Double> GAMMA = Parameter.number("gamma", 1e-6, 1e6)
            .withDefault(1.0)
            .describedAs("How fast similarity falls with the distance between two nodes' histograms.");

    /** Below this share of the largest, an eigenvalue of W is rounding error. */
    private static final double NOISE = 1e-6;

    /**
     * exp(−gamma·distance − attributeGamma·differences): the Euclidean distance over the first {@code measured}
     * columns, and the number of other columns that differ.
     */
    public record Similarity(int measured, double gamma, double attributeGamma) {
        /** Sets {@code out} to minus the logarithm of the similarity to each landmark, given as a column. */
        private void exponents(float[] row, float[][] landmarkColumns, float[] out) {
            Arrays.fill(out, 0);
            for (int k = 0; k < measured; k++) {
                float[] column = landmarkColumns[k];
                float value = row[k];
                for (int i = 0; i < out.length; i++) {
                    out[i] += (value - column[i]) * (value - column[i]);
                }
            }
            for (int i = 0; i < out.length; i++) {
                out[i] = (float) gamma * (float) Math.sqrt(Math.min(Float.MAX_VALUE, out[i]));
            }
            for (int k = measured; k < row.length; k++) {
                for (int i = 0; i < out.length; i++) {
                    out[i] += row[k] == landmarkColumns[k][i] ? 0 : (float) attributeGamma;
                }
            }
        }
    }

    /** With the result, without the rows. */
    public static long bytes(Size size, int columns, int dimension) {
        return Bytes.matrix(size.nodes(), dimension)
                + Svd.thinBytes(dimension, dimension, size.threads())
                + 2 * Bytes.matrix(dimension, columns);
    }

    /** Draws up to {@code count} of the rows, in proportion to {@code chance}, unless the model already has them. */
    public static Landmarks learn(
            float[][] rows, IntToDoubleFunction chance, int count, Similarity similarity, Model model, Job job) {
        job.phase("choosing landmarks");
        float[][] chosen = model.rows("landmarks", count, Dense.width(rows), () -> draw(rows, chance, count, job));
        return new Landmarks(
                similarity,
                chosen,
                model.matrix("projection", chosen.length, chosen.length, () -> inverseRoot(chosen, similarity, job)));
    }

    /** A vector for each row, padded with zeros if there are fewer landmarks than {@code dimension}. */
    public float[][] embed(float[][] described, int dimension, Job job) {
        job.phase("comparing with landmarks");
        float[][] columns = Dense.transpose(rows);
        float[][] vectors = new float[described.length][];
        Dense.multiply(
                vectors.length,
                (node, scratch) -> relativeSimilarities(described[node], columns, scratch),
                projection,
                job,
                (node, product) -> {
                    vectors[node] = Arrays.copyOf(product, dimension);
                    Vectors.normalize(vectors[node]);
                });
        return vectors;
    }

    /** Relative to the nearest landmark, so that a far-out row does not underflow to zero. */
    private float[] relativeSimilarities(float[] row, float[][] columns, float[] out) {
        similarity.exponents(row, columns, out);
        float nearest = Float.MAX_VALUE;
        for (float exponent : out) {
            nearest = Math.min(nearest, exponent);
        }
        for (int i = 0; i < out.length; i++) {
            out[i] = decay(out[i] - nearest);
        }
        return out;
    }

    /** Cut off long before the subnormal floats, with which products are many times slower. */
    private static float decay(float exponent) {
        return exponent > 30 ? 0 : (float) Math.exp(-exponent);
    }

    private static float[][] draw(float[][] rows, IntToDoubleFunction chance, int count, Job job) {
        long[] fingerprints = Fingerprints.of(rows, Dense.width(rows), job);
        return Arrays.stream(
                        DistinctSample.draw(fingerprints, chance, count, job).nodes())
                .mapToObj(row -> rows[row])
                .toArray(float[][]::new);
    }

    private static float[][] inverseRoot(float[][] landmarks, Similarity similarity, Job job) {
        int count = landmarks.length;
        float[][] columns = Dense.transpose(landmarks);
        float[] exponents = new float[count];
        DMatrixRMaj among = new DMatrixRMaj(count, count);
        for (int a = 0; a < count; a++) {
            job.check();
            similarity.exponents(landmarks[a], columns, exponents);
            for (int b = 0; b < count; b++) {
                among.set(a, b, decay(exponents[b]));
            }
        }
        SymmetricEigen eigen = new SymmetricEigen(among);
        double[] values = eigen.values();
        float[][] root = eigen.vectors(count, k -> values[k] > NOISE * values[0] ? Math.pow(values[k], -0.25) : 0);
        Dense.transform(root, Dense.transpose(root), job);
        new Rotation(count).apply(root, job);
        return root;
    }
}
