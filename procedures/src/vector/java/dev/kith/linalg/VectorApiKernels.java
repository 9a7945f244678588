package dev.kith.linalg;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The kernels on the Vector API. Rows too short to fill its registers go to the plain form. */
final class VectorApiKernels extends PlainKernels {
    private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();
    private static final int SCRATCH_DEPTH = 256;

    /** A fresh array for each call would come from main memory; this one stays in the cache. */
    private static final ThreadLocal<float[]> SCRATCH =
            ThreadLocal.withInitial(() -> new float[2 * LANES * SCRATCH_DEPTH]);

    @Override
    public boolean isSimd() {
        return true;
    }

    @Override
    public void dots(float[] x, float[][] rows, int[] ids, int count, float[] out) {
        int bound = SPECIES.loopBound(x.length);
        float[] lanes = SCRATCH.get();
        int last = count - 1;
        // The last group repeats its last row, which is cheaper than a loop of another shape.
        for (int i = 0; i < count; i += 4) {
            float[] r0 = rows[ids[i]];
            float[] r1 = rows[ids[Math.min(i + 1, last)]];
            float[] r2 = rows[ids[Math.min(i + 2, last)]];
            float[] r3 = rows[ids[Math.min(i + 3, last)]];
            FloatVector s0 = FloatVector.zero(SPECIES);
            FloatVector s1 = s0;
            FloatVector s2 = s0;
            FloatVector s3 = s0;
            for (int k = 0; k < bound; k += LANES) {
                FloatVector value = FloatVector.fromArray(SPECIES, x, k);
                s0 = FloatVector.fromArray(SPECIES, r0, k).fma(value, s0);
                s1 = FloatVector.fromArray(SPECIES, r1, k).fma(value, s1);
                s2 = FloatVector.fromArray(SPECIES, r2, k).fma(value, s2);
                s3 = FloatVector.fromArray(SPECIES, r3, k).fma(value, s3);
            }
            s0.intoArray(lanes, 0);
            s1.intoArray(lanes, LANES);
            s2.intoArray(lanes, 2 * LANES);
            s3.intoArray(lanes, 3 * LANES);
            for (int j = 0; j < 4 && i + j < count; j++) {
                out[i + j] = addLanes(lanes, j * LANES);
            }
        }
        for (int k = bound; k < x.length; k++) {
            for (int i = 0; i < count; i++) {
                out[i] += x[k] * rows[ids[i]][k];
            }
        }
    }

    /** By hand, because reduceLanes may add in another order once it is compiled. */
    private static float addLanes(float[] lanes, int from) {
        float even = lanes[from];
        float odd = lanes[from + 1];
        for (int lane = 2; lane < LANES; lane += 2) {
            even += lanes[from + lane];
            odd += lanes[from + lane + 1];
        }
        return even + odd;
    }

    @Override
    public void gather(float[] sum, float[][] rows, int[] ids, float[] weights, int from, int to) {
        int bound = SPECIES.loopBound(sum.length);
        int last = to - 1;
        // The last group repeats its last row at weight 0, so that its cache misses overlap too.
        for (int i = from; i < to; i += 4) {
            float[] r0 = rows[ids[i]];
            float[] r1 = rows[ids[Math.min(i + 1, last)]];
            float[] r2 = rows[ids[Math.min(i + 2, last)]];
            float[] r3 = rows[ids[Math.min(i + 3, last)]];
            float f0 = weights[i];
            float f1 = i + 1 < to ? weights[i + 1] : 0;
            float f2 = i + 2 < to ? weights[i + 2] : 0;
            float f3 = i + 3 < to ? weights[i + 3] : 0;
            FloatVector w0 = FloatVector.broadcast(SPECIES, f0);
            FloatVector w1 = FloatVector.broadcast(SPECIES, f1);
            FloatVector w2 = FloatVector.broadcast(SPECIES, f2);
            FloatVector w3 = FloatVector.broadcast(SPECIES, f3);
            for (int k = 0; k < bound; k += LANES) {
                FloatVector total = FloatVector.fromArray(SPECIES, sum, k);
                total = FloatVector.fromArray(SPECIES, r0, k).fma(w0, total);
                total = FloatVector.fromArray(SPECIES, r1, k).fma(w1, total);
                total = FloatVector.fromArray(SPECIES, r2, k).fma(w2, total);
                FloatVector.fromArray(SPECIES, r3, k).fma(w3, total).intoArray(sum, k);
            }
            for (int k = bound; k < sum.length; k++) {
                sum[k] += f0 * r0[k] + f1 * r1[k] + f2 * r2[k] + f3 * r3[k];
            }
        }
    }

    @Override
    public void scatter(float[] x, float[][] rows, int[] ids, float[] weights, int count) {
        for (int i = 0; i < count; i++) {
            addScaled(rows[ids[i]], weights[i], x);
        }
    }

    private static void addScaled(float[] sum, float factor, float[] x) {
        int bound = SPECIES.loopBound(sum.length);
        FloatVector weight = FloatVector.broadcast(SPECIES, factor);
        for (int k = 0; k < bound; k += LANES) {
            FloatVector.fromArray(SPECIES, x, k)
                    .fma(weight, FloatVector.fromArray(SPECIES, sum, k))
                    .intoArray(sum, k);
        }
        for (int k = bound; k < sum.length; k++) {
            sum[k] += factor * x[k];
        }
    }

    @Override
    public void multiply(float[][] a, int count, float[][] b, float[][] out) {
        int width = b.length == 0 ? 0 : b[0].length;
        if (width < 2 * LANES) {
            super.multiply(a, count, b, out);
            return;
        }
        // The last tile of each direction overlaps the one before, so that every tile is full.
        float[] panel = b.length <= SCRATCH_DEPTH ? SCRATCH.get() : new float[2 * LANES * b.length];
        for (int next = 0; next < width; next += 2 * LANES) {
            int column = Math.min(next, width - 2 * LANES);
            for (int k = 0; k < b.length; k++) {
                FloatVector.fromArray(SPECIES, b[k], column).intoArray(panel, 2 * LANES * k);
                FloatVector.fromArray(SPECIES, b[k], column + LANES).intoArray(panel, 2 * LANES * k + LANES);
            }
            for (int row = 0; row < count; row += 4) {
                multiplyTile(a, row, count - 1, panel, b.length, out, column);
            }
        }
    }

    /** Four rows by two registers: eight sums keep both multiply-add units busy through their latency. */
    private static void multiplyTile(
            float[][] a, int row, int last, float[] panel, int depth, float[][] out, int column) {
        int row1 = Math.min(row + 1, last);
        int row2 = Math.min(row + 2, last);
        int row3 = Math.min(row + 3, last);
        float[] a0 = a[row];
        float[] a1 = a[row1];
        float[] a2 = a[row2];
        float[] a3 = a[row3];
        FloatVector left0 = FloatVector.zero(SPECIES);
        FloatVector left1 = left0;
        FloatVector left2 = left0;
        FloatVector left3 = left0;
        FloatVector right0 = left0;
        FloatVector right1 = left0;
        FloatVector right2 = left0;
        FloatVector right3 = left0;
        for (int k = 0; k < depth; k++) {
            FloatVector left = FloatVector.fromArray(SPECIES, panel, 2 * LANES * k);
            FloatVector right = FloatVector.fromArray(SPECIES, panel, 2 * LANES * k + LANES);
            FloatVector value = FloatVector.broadcast(SPECIES, a0[k]);
            left0 = left.fma(value, left0);
            right0 = right.fma(value, right0);
            value = FloatVector.broadcast(SPECIES, a1[k]);
            left1 = left.fma(value, left1);
            right1 = right.fma(value, right1);
            value = FloatVector.broadcast(SPECIES, a2[k]);
            left2 = left.fma(value, left2);
            right2 = right.fma(value, right2);
            value = FloatVector.broadcast(SPECIES, a3[k]);
            left3 = left.fma(value, left3);
            right3 = right.fma(value, right3);
        }
        left0.intoArray(out[row], column);
        right0.intoArray(out[row], column + LANES);
        left1.intoArray(out[row1], column);
        right1.intoArray(out[row1], column + LANES);
        left2.intoArray(out[row2], column);
        right2.intoArray(out[row2], column + LANES);
        left3.intoArray(out[row3], column);
        right3.intoArray(out[row3], column + LANES);
    }
}
