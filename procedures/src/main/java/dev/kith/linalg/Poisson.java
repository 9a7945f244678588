package dev.kith.linalg;

/** The Poisson distribution, by which a heat kernel weighs the lengths of walks. Means up to 700 fit in a double. */
public final class Poisson {
    private Poisson() {}

    /** The chances of 0, 1, 2 and so on, until they are negligible; the last is 0. */
    public static double[] exactly(double mean) {
        double[] chances = new double[(int) (mean + 12 * Math.sqrt(mean)) + 40];
        chances[0] = Math.exp(-mean);
        for (int k = 1; k < chances.length - 1; k++) {
            chances[k] = chances[k - 1] * mean / k;
        }
        return chances;
    }

    /** The chances of at least 0, 1, 2 and so on; the last is 0. */
    public static double[] atLeast(double mean) {
        double[] tails = exactly(mean);
        for (int k = tails.length - 2; k >= 0; k--) {
            tails[k] += tails[k + 1];
        }
        return tails;
    }
}
