package dev.kith.linalg;

/** Arithmetic on single rows. */
public final class Vectors {
    private Vectors() {}

    public static float dot(float[] a, float[] b) {
        float s0 = 0;
        float s1 = 0;
        float s2 = 0;
        float s3 = 0;
        int k = 0;
        for (; k + 4 <= a.length; k += 4) {
            s0 += a[k] * b[k];
            s1 += a[k + 1] * b[k + 1];
            s2 += a[k + 2] * b[k + 2];
            s3 += a[k + 3] * b[k + 3];
        }
        for (; k < a.length; k++) {
            s0 += a[k] * b[k];
        }
        return (s0 + s1) + (s2 + s3);
    }

    /** The Euclidean length, also where its square leaves the range of a float. */
    public static double length(float[] x) {
        float square = dot(x, x);
        if (square > 1e-30f && square < 1e30f) {
            return Math.sqrt(square);
        }
        double sum = 0;
        for (float value : x) {
            sum += (double) value * value;
        }
        return Math.sqrt(sum);
    }

    public static double squaredDistance(float[] a, float[] b) {
        double sum = 0;
        for (int k = 0; k < a.length; k++) {
            double difference = (double) a[k] - b[k];
            sum += difference * difference;
        }
        return sum;
    }

    /** Adds {@code factor * x} to {@code sum}. */
    public static void addScaled(float[] sum, float factor, float[] x) {
        for (int k = 0; k < sum.length; k++) {
            sum[k] += factor * x[k];
        }
    }

    /** Sets {@code y} to {@code a * y + b * x}. */
    public static void blend(float a, float[] y, float b, float[] x) {
        for (int k = 0; k < y.length; k++) {
            y[k] = a * y[k] + b * x[k];
        }
    }

    public static void scale(float[] x, float factor) {
        for (int k = 0; k < x.length; k++) {
            x[k] *= factor;
        }
    }

    /** Scales to length 1; a zero row stays zero. */
    public static void normalize(float[] x) {
        double length = length(x);
        scale(x, length > Float.MIN_NORMAL ? (float) (1 / length) : 0);
    }

    public static boolean isZero(float[] x) {
        for (float value : x) {
            if (value != 0) {
                return false;
            }
        }
        return true;
    }

    /** The first position of the largest value. */
    public static int argMax(float[] x) {
        int best = 0;
        for (int k = 1; k < x.length; k++) {
            if (x[k] > x[best]) {
                best = k;
            }
        }
        return best;
    }
}
