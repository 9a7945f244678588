package dev.kith.graph;

/** The greatest common divisor. */
public final class Gcd {
    private Gcd() {}

    /** For {@code a} and {@code b} that are not negative. One division if {@code a} divides {@code b}. */
    public static long compute(long a, long b) {
        return a == 0 ? b : compute(b % a, a);
    }
}
