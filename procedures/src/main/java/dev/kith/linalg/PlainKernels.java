package dev.kith.linalg;

import java.util.Arrays;

/**
 * Loops that HotSpot vectorizes without help. It does so only when every array has the same index, which is why a
 * matrix is an array of rows, and never for a floating-point sum, which is why {@link #dots} is scalar.
 */
class PlainKernels implements Kernels {
    @Override
    public boolean isSimd() {
        return false;
    }

    @Override
    public void dots(float[] x, float[][] rows, int[] ids, int count, float[] out) {
        int i = 0;
        // Six independent sums hide the latency of the addition.
        for (; i + 6 <= count; i += 6) {
            float[] r0 = rows[ids[i]];
            float[] r1 = rows[ids[i + 1]];
            float[] r2 = rows[ids[i + 2]];
            float[] r3 = rows[ids[i + 3]];
            float[] r4 = rows[ids[i + 4]];
            float[] r5 = rows[ids[i + 5]];
            float s0 = 0;
            float s1 = 0;
            float s2 = 0;
            float s3 = 0;
            float s4 = 0;
            float s5 = 0;
            for (int k = 0; k < x.length; k++) {
                float value = x[k];
                s0 += value * r0[k];
                s1 += value * r1[k];
                s2 += value * r2[k];
                s3 += value * r3[k];
                s4 += value * r4[k];
                s5 += value * r5[k];
            }
            out[i] = s0;
            out[i + 1] = s1;
            out[i + 2] = s2;
            out[i + 3] = s3;
            out[i + 4] = s4;
            out[i + 5] = s5;
        }
        for (; i < count; i++) {
            out[i] = Vectors.dot(x, rows[ids[i]]);
        }
    }

    @Override
    public void gather(float[] sum, float[][] rows, int[] ids, float[] weights, int from, int to) {
        int i = from;
        for (; i + 4 <= to; i += 4) {
            addFour(sum, rows[ids[i]], rows[ids[i + 1]], rows[ids[i + 2]], rows[ids[i + 3]], weights, i);
        }
        for (; i < to; i++) {
            Vectors.addScaled(sum, weights[i], rows[ids[i]]);
        }
    }

    @Override
    public void scatter(float[] x, float[][] rows, int[] ids, float[] weights, int count) {
        for (int i = 0; i < count; i++) {
            Vectors.addScaled(rows[ids[i]], weights[i], x);
        }
    }

    @Override
    public void multiply(float[][] a, int count, float[][] b, float[][] out) {
        for (int i = 0; i < count; i++) {
            Arrays.fill(out[i], 0);
            int k = 0;
            for (; k + 4 <= b.length; k += 4) {
                addFour(out[i], b[k], b[k + 1], b[k + 2], b[k + 3], a[i], k);
            }
            for (; k < b.length; k++) {
                Vectors.addScaled(out[i], a[i][k], b[k]);
            }
        }
    }

    /** Four rows a pass: a quarter of the stores, and four cache misses in flight at once. */
    private static void addFour(float[] sum, float[] r0, float[] r1, float[] r2, float[] r3, float[] weights, int at) {
        float w0 = weights[at];
        float w1 = weights[at + 1];
        float w2 = weights[at + 2];
        float w3 = weights[at + 3];
        for (int k = 0; k < sum.length; k++) {
            sum[k] += (w0 * r0[k] + w1 * r1[k]) + (w2 * r2[k] + w3 * r3[k]);
        }
    }
}
