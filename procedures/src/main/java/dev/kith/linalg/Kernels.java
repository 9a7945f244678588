package dev.kith.linalg;

/**
 * The hot loops, in a plain form and a Vector API form. Each form gives the same bits on every call, interpreted or
 * compiled; the two forms differ from each other by rounding. All rows in one call have one length.
 */
public interface Kernels {
    /** The faster form that this JVM can run. */
    Kernels BEST = KernelLoader.load();

    boolean isSimd();

    /** Sets {@code out[i]} to the dot product of {@code x} and {@code rows[ids[i]]}, for i below {@code count}. */
    void dots(float[] x, float[][] rows, int[] ids, int count, float[] out);

    /** Adds {@code weights[i] * rows[ids[i]]} to {@code sum}, for i from {@code from} up to but excluding {@code to}. */
    void gather(float[] sum, float[][] rows, int[] ids, float[] weights, int from, int to);

    /** Adds {@code weights[i] * x} to {@code rows[ids[i]]}, for i below {@code count}. Ids may repeat. */
    void scatter(float[] x, float[][] rows, int[] ids, float[] weights, int count);

    /**
     * Sets the first {@code count} rows of {@code out} to those of {@code a} times {@code b}. Equal rows of {@code a}
     * give equal bits wherever they stand. Columns of {@code a} past the height of {@code b} are ignored.
     */
    void multiply(float[][] a, int count, float[][] b, float[][] out);
}
