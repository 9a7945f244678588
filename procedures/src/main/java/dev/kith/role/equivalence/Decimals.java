package dev.kith.role.equivalence;

import dev.kith.graph.Gcd;
import dev.kith.graph.WeightUnit;
import dev.kith.method.Words;
import dev.kith.runtime.Job;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;

/**
 * Weights as coprime longs, so that sums are exact in any order and 0.1 + 0.2 equals 0.3. They are scaled, then rounded
 * to the six decimal digits that a float is sure of; a whole number up to 2^24 keeps all.
 *
 * @param quantum the weight, in the caller's unit, that 1 in {@code units} stands for
 */
record Decimals(long[] units, double quantum) {
    private static final int DIGITS = 6;
    private static final int DIGITS_OF_A_LONG = 18;
    private static final int MAX_EXACT_INTEGER = 1 << 24;

    /** Four roundings to a float. */
    private static final double TOLERANCE = 0x1p-22;

    /** Hides the rounding error of {@link #quantum}. */
    private static final MathContext SHOWN_DIGITS = new MathContext(14);

    private static final int MIDDLE = 100;
    private static final double[] POWERS = IntStream.rangeClosed(-MIDDLE, MIDDLE)
            .mapToDouble(power -> Double.parseDouble("1e" + power))
            .toArray();

    /** {@code weights} are multiples of {@code unit}. Digits are dropped if the sum of a row would not fit a long. */
    static Decimals of(float[] weights, WeightUnit unit, int[] offsets, Job job) {
        long[] units = new long[offsets[offsets.length - 1]];
        double scale = chooseScale(weights, units.length, unit, job);
        double heaviestRow = Float.MIN_NORMAL;
        for (int node = 0; node + 1 < offsets.length; node++) {
            double sum = 0;
            for (int i = offsets[node]; i < offsets[node + 1]; i++) {
                sum += weights[i];
            }
            heaviestRow = Math.max(heaviestRow, scale * sum);
        }
        int exponent = magnitude(heaviestRow) + 1 - DIGITS_OF_A_LONG;
        AtomicLong blurred = new AtomicLong();
        job.forEach(units.length, 8, (worker, from, to) -> {
            for (int i = from; i < to; i++) {
                double weight = scale * weights[i];
                int lastDigit = findLastDigit(weight);
                long digits = Math.round(weight / power(lastDigit));
                if (lastDigit >= exponent) {
                    units[i] = digits * (long) power(lastDigit - exponent);
                } else {
                    units[i] = Math.max(1, Math.round(digits / power(exponent - lastDigit)));
                    blurred.lazySet(1);
                }
            }
        });
        double resolution = unit.toWeight(power(exponent) / scale);
        if (blurred.get() > 0) {
            job.warn("The weights span so many orders of magnitude that the lightest were rounded to multiples of "
                    + Words.number(resolution) + ", and may pass for equal.");
        }
        return new Decimals(units, resolution * divideByGcd(units, job));
    }

    String show(long sum) {
        return new BigDecimal(sum * quantum, SHOWN_DIGITS).stripTrailingZeros().toPlainString();
    }

    /**
     * The factor that turns the first {@code count} weights into short decimals, if one does: that of the caller's unit
     * recovers decimals that were stored as 32-bit floats. Otherwise the factor that makes the largest weight 1.
     */
    private static double chooseScale(float[] weights, int count, WeightUnit unit, Job job) {
        boolean areIntegers = allMatch(weights, count, weight -> weight == Math.rint(weight), job);
        double max =
                IntStream.range(0, count).mapToDouble(i -> weights[i]).max().orElse(1);
        if (areIntegers && max <= MAX_EXACT_INTEGER) {
            return 1;
        }
        if (allMatch(weights, count, weight -> isShortDecimal(unit.toWeight(weight)), job)) {
            return unit.toWeight(1);
        }
        return areIntegers ? 1 : 1 / max;
    }

    private static boolean allMatch(float[] weights, int count, DoublePredicate predicate, Job job) {
        return IntStream.range(0, count).allMatch(i -> {
            job.checkEvery(i);
            return predicate.test(weights[i]);
        });
    }

    private static boolean isShortDecimal(double weight) {
        return isNearInteger(weight / power(magnitude(weight) + 1 - DIGITS));
    }

    /** The power of ten of the last digit that is kept. */
    private static int findLastDigit(double weight) {
        return weight <= MAX_EXACT_INTEGER && isNearInteger(weight) ? 0 : magnitude(weight) + 1 - DIGITS;
    }

    private static boolean isNearInteger(double value) {
        return Math.abs(value - Math.rint(value)) <= TOLERANCE * value;
    }

    /** Returns the divisor. Roles are numbered by hashes of {@code values}, so no common factor may remain. */
    private static long divideByGcd(long[] values, Job job) {
        long gcd = 0;
        for (int i = 0; i < values.length; i++) {
            job.checkEvery(i);
            gcd = Gcd.compute(gcd, values[i]);
        }
        long divisor = gcd;
        job.forEach(values.length, 8, (worker, from, to) -> {
            for (int i = from; i < to; i++) {
                values[i] /= divisor;
            }
        });
        return divisor;
    }

    private static int magnitude(double value) {
        return (int) Math.floor(Math.log10(value));
    }

    private static double power(int exponent) {
        return POWERS[MIDDLE + exponent];
    }
}
