package dev.kith.graph;

import dev.kith.runtime.Job;

/**
 * The unit in which a {@link Graph} stores its weights. It is derived from the weights, so multiplying them all by one
 * factor changes the unit and leaves the stored multiples as they are. Rounding to a float therefore cannot make a
 * result depend on that factor, as it would by breaking a tie or flipping the sign of an eigenvector.
 *
 * <p>The unit is the greatest common divisor of the weights where they have one, as counts and prices do: the multiples
 * are then integers, and equal sums stay equal. Otherwise it is the smallest weight.
 */
public final class WeightUnit {
    public static final WeightUnit ONE = new WeightUnit(1, 1, 1);

    /** Weights are reported unscaled while the largest lies within 2 to the plus or minus this. */
    private static final int MAX_REPORTED_EXPONENT = 64;

    /** Multiples are clamped to this range, so that they and their sums are positive, finite floats. */
    private static final double MIN_MULTIPLE = 0x1p-120;

    private static final double MAX_MULTIPLE = 0x1p64;

    /** The relative error allowed in a ratio of weights: eight roundings of a double. */
    private static final double TOLERANCE = 0x1p-50;

    /** At most one fraction p/q with p·q up to this lies within {@link #TOLERANCE} of a ratio. */
    private static final double MAX_FRACTION_PRODUCT = 0x1p48;

    /** The unit is {@code reference / denominator}. Dividing last keeps integer weights exact. */
    private final double reference;

    private final double denominator;
    private final double reportedReference;

    private WeightUnit(double reference, double denominator, double reportedReference) {
        this.reference = reference;
        this.denominator = denominator;
        this.reportedReference = reportedReference;
    }

    /** Does not depend on the order of {@code edges}. Time O(m). */
    static WeightUnit of(EdgeList edges, Job job) {
        if (!edges.isWeighted() || edges.size() == 0) {
            return ONE;
        }
        double min = Double.POSITIVE_INFINITY;
        double max = 0;
        for (int edge = 0; edge < edges.size(); edge++) {
            job.checkEvery(edge);
            min = Math.min(min, edges.weight(edge));
            max = Math.max(max, edges.weight(edge));
        }
        double reference = Math.max(min, max / MAX_MULTIPLE);
        int exponent = Math.getExponent(max);
        return new WeightUnit(
                reference,
                findCommonDenominator(edges, min, Math.sqrt(MAX_FRACTION_PRODUCT / (max / min)), job),
                Math.abs(exponent) <= MAX_REPORTED_EXPONENT ? reference : Math.scalb(reference, -exponent));
    }

    /** Converts a relationship's weight to what a graph stores. */
    float toMultiple(double weight) {
        return (float) Math.clamp(weight / reference * denominator, MIN_MULTIPLE, MAX_MULTIPLE);
    }

    /**
     * Converts a stored weight, or a sum of them, to the caller's unit. If the largest weight is beyond 2^±64, the
     * result is also scaled by a power of two, which keeps sums finite.
     */
    public double toWeight(double multiple) {
        return multiple * reportedReference / denominator;
    }

    /** The least common denominator of the ratios of all weights to {@code min}, or 1 if it exceeds {@code limit}. */
    private static long findCommonDenominator(EdgeList edges, double min, double limit, Job job) {
        long common = 1;
        for (int edge = 0; edge < edges.size() && common <= limit; edge++) {
            job.checkEvery(edge);
            if (!isFraction(edges.weight(edge) / min, (double) common)) {
                long denominator = findDenominator(edges.weight(edge), min, limit);
                if (denominator == 0) {
                    return 1;
                }
                common *= denominator / Gcd.compute(common, denominator);
            }
        }
        return common <= limit ? common : 1;
    }

    /** Expands {@code weight / min} as a continued fraction. Returns 0 if no denominator up to {@code limit} fits. */
    private static long findDenominator(double weight, double min, double limit) {
        double previous = 0;
        double denominator = 1;
        double dividend = min;
        double divisor = weight % min;
        while (denominator <= limit) {
            if (isFraction(weight / min, denominator)) {
                return (long) denominator;
            }
            if (divisor == 0) {
                break;
            }
            // The remainder of two doubles is exact, so Euclid's algorithm accumulates no error.
            double remainder = dividend % divisor;
            double next = Math.rint((dividend - remainder) / divisor) * denominator + previous;
            previous = denominator;
            denominator = next;
            dividend = divisor;
            divisor = remainder;
        }
        return 0;
    }

    private static boolean isFraction(double ratio, double denominator) {
        return Math.abs(ratio - Math.rint(ratio * denominator) / denominator) <= TOLERANCE * ratio;
    }
}
