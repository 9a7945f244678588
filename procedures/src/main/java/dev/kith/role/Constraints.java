package dev.kith.role;

import dev.kith.linalg.Nmf;
import dev.kith.linalg.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What glrd asks of the definition x of a role. Each demand has the form a·x ≤ bound·‖x‖ with a ≥ 0, so that no
 * rescaling can evade it.
 *
 * @param sparsity the least sparseness (Hoyer 2004): 0 for even weights, 1 for a single feature
 * @param maxOverlap the greatest cosine with another role
 * @param avoided directions, along which x may have at most {@code maxResemblance} of its length
 */
record Constraints(double sparsity, double maxOverlap, List<float[]> avoided, double maxResemblance)
        implements Nmf.Guide {
    private static final int MAX_PASSES = 50;
    private static final int BISECTIONS = 30;
    private static final double SLACK = 1e-4;

    private record Limit(float[] direction, double bound) {
        double excess(float[] x) {
            return Vectors.dot(direction, x) - bound * Vectors.length(x);
        }

        /** The least step against the direction that meets the limit. For sparsity, that is soft thresholding. */
        float[] enforce(float[] x) {
            float tooShort = 0;
            float enough = 1e-3f;
            while (enough < 1e30f && excess(step(x, enough)) > 0) {
                tooShort = enough;
                enough *= 2;
            }
            for (int i = 0; i < BISECTIONS; i++) {
                float middle = (tooShort + enough) / 2;
                if (excess(step(x, middle)) > 0) {
                    tooShort = middle;
                } else {
                    enough = middle;
                }
            }
            return step(x, enough);
        }

        private float[] step(float[] x, float length) {
            float[] moved = new float[x.length];
            for (int k = 0; k < x.length; k++) {
                moved[k] = Math.max(0, x[k] - length * direction[k]);
            }
            return moved;
        }
    }

    @Override
    public float[] allowedNear(float[] wanted, int role, float[][] basis) {
        List<Limit> limits = limits(role, basis);
        float[] x = wanted.clone();
        for (int pass = 0; pass < MAX_PASSES; pass++) {
            boolean allowed = true;
            for (Limit limit : limits) {
                Vectors.normalize(x);
                if (limit.excess(x) > SLACK) {
                    x = limit.enforce(x);
                    allowed = false;
                }
            }
            if (allowed) {
                return x;
            }
        }
        return new float[x.length];
    }

    private List<Limit> limits(int role, float[][] basis) {
        List<Limit> limits = new ArrayList<>();
        avoided.forEach(direction -> limits.add(new Limit(direction, maxResemblance)));
        for (int other = 0; other < basis.length; other++) {
            if (other != role) {
                limits.add(new Limit(basis[other], maxOverlap));
            }
        }
        float[] ones = new float[basis[role].length];
        Arrays.fill(ones, 1);
        limits.add(new Limit(ones, sparsity + (1 - sparsity) * Math.sqrt(ones.length)));
        return limits;
    }
}
