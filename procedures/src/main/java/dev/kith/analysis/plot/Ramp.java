package dev.kith.analysis.plot;

import dev.kith.method.Words;
import dev.kith.runtime.KithException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Colours for a quantity, from dark for the least to light for the most. Values that are not finite are missing. */
final class Ramp implements Colouring {
    /** Points along viridis (Smith, van der Walt 2015), which also reads in grey and under colour blindness. */
    private static final int[] STOPS = {
        0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725
    };

    private static final List<String> COLOURS =
            IntStream.range(0, 64).mapToObj(band -> colour(band / 63.0)).toList();

    /** If the median lies below this share of the range, a linear scale gives most points one colour. */
    private static final double SKEWED = 0.1;

    private static final int MAX_TICKS = 7;

    private final double[] numbers;
    private final double least;
    private final double most;
    private final boolean logarithmic;

    Ramp(Values values, Plot.Scale scale) {
        numbers = IntStream.range(0, values.count())
                .mapToDouble(point -> number(values.at().apply(point), values.property()))
                .toArray();
        double[] sorted =
                Arrays.stream(numbers).filter(Double::isFinite).sorted().toArray();
        least = sorted.length == 0 ? 1 : sorted[0];
        most = sorted.length == 0 ? 1 : sorted[sorted.length - 1];
        if (scale == Plot.Scale.LOG && least <= 0) {
            throw new KithException(
                    "colorScale 'log' needs positive numbers, but %s holds %s. Use 'linear', or add a constant to the"
                            + " property.",
                    Words.show(values.property()), Values.text(least));
        }
        logarithmic = scale == Plot.Scale.AUTO
                ? least > 0 && most > 10 * least && sorted[sorted.length / 2] - least < SKEWED * (most - least)
                : scale == Plot.Scale.LOG;
    }

    @Override
    public Mark mark(int point) {
        if (!Double.isFinite(numbers[point])) {
            return Mark.MISSING;
        }
        int band = Math.min(COLOURS.size() - 1, (int) (share(numbers[point]) * COLOURS.size()));
        return new Mark(Mark.Shape.CIRCLE, COLOURS.get(band), false);
    }

    @Override
    public void explain(Legend legend) {
        if (Arrays.stream(numbers).noneMatch(Double::isFinite)) {
            return;
        }
        if (logarithmic) {
            legend.remark("log scale");
        }
        legend.bar(
                COLOURS,
                roundValues().stream()
                        .map(value -> new Legend.Tick(share(value.doubleValue()), label(value)))
                        .toList());
    }

    private double share(double value) {
        double span = position(most) - position(least);
        return span > 0 ? (position(value) - position(least)) / span : 0.5;
    }

    /** Halved, so that no difference overflows. */
    private double position(double value) {
        return logarithmic ? Math.log10(value) : value / 2;
    }

    /** Where the bar gets its labels. */
    private List<BigDecimal> roundValues() {
        BigDecimal low = BigDecimal.valueOf(least);
        BigDecimal high = BigDecimal.valueOf(most);
        if (least == most) {
            return List.of(low.round(MathContext.DECIMAL32));
        }
        if (logarithmic && most >= 10 * least) {
            int first = (int) Math.floor(position(least));
            int decades = (int) Math.ceil(position(most)) - first;
            Stream<BigDecimal> candidates = decades <= 3
                    ? oneTwoFive(first).limit(3L * decades + 1)
                    : IntStream.iterate(0, k -> k <= decades, k -> k + 1 + decades / MAX_TICKS)
                            .mapToObj(k -> BigDecimal.ONE.scaleByPowerOfTen(first + k));
            return candidates
                    .filter(value -> value.compareTo(low) >= 0 && value.compareTo(high) <= 0)
                    .toList();
        }
        BigDecimal span = high.subtract(low);
        BigDecimal step = oneTwoFive(span.precision() - span.scale() - 2)
                .filter(size -> size.multiply(BigDecimal.valueOf(MAX_TICKS)).compareTo(span) > 0)
                .findFirst()
                .orElseThrow();
        BigDecimal first = low.divide(step, 0, RoundingMode.CEILING).multiply(step);
        return Stream.iterate(first, value -> value.compareTo(high) <= 0, step::add)
                .toList();
    }

    /** 1, 2, 5, 10, 20 and so on, times a power of ten. */
    private static Stream<BigDecimal> oneTwoFive(int exponent) {
        int[] digits = {1, 2, 5};
        return Stream.iterate(0, i -> i + 1)
                .map(i -> BigDecimal.valueOf(digits[i % 3]).scaleByPowerOfTen(exponent + i / 3));
    }

    private static String label(BigDecimal value) {
        BigDecimal shortest = value.stripTrailingZeros();
        int exponent = shortest.precision() - shortest.scale() - 1;
        return exponent < -5 || exponent > 8
                ? shortest.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent
                : shortest.toPlainString();
    }

    private static double number(@Nullable Object value, String property) {
        try {
            return value == null ? Double.NaN : Double.parseDouble(value.toString());
        } catch (NumberFormatException notANumber) {
            throw new KithException(
                    "A colour ramp needs numbers, but %s holds %s. Leave colorScale out, or name another property.",
                    Words.show(property), Words.show(String.valueOf(value)));
        }
    }

    private static String colour(double share) {
        double position = share * (STOPS.length - 1);
        int below = Math.min((int) position, STOPS.length - 2);
        int rgb = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int from = (STOPS[below] >> shift) & 0xff;
            int to = (STOPS[below + 1] >> shift) & 0xff;
            rgb |= (int) Math.round(from + (position - below) * (to - from)) << shift;
        }
        return String.format(Locale.ROOT, "#%06x", rgb);
    }
}
