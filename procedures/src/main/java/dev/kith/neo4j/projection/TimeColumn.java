package dev.kith.neo4j.projection;

import dev.kith.method.Words;
import dev.kith.model.Model;
import dev.kith.neo4j.value.Moment;
import dev.kith.runtime.KithException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Scales a feature of dates to run from 0 to 1, since a date has no value as a number. A model keeps the scale of the
 * graph that it was trained on.
 */
final class TimeColumn {
    static final int BYTES_PER_NODE = 12;

    private static final int NOT_A_DATE = -1;

    /** A number, or the whole epoch seconds of a date; NaN for a node without a value. */
    private final double[] values;

    private final int[] nanos;

    /**
     * @param unit 0 for dates. Some stored models scale numbers as epoch times, and have the count per second here.
     * @param origin in epoch seconds
     * @param span in seconds
     * @param originNanos to be added to {@code origin}; NaN in the stored models whose origin includes the fraction
     */
    private record Scale(double unit, double origin, double span, double originNanos) {
        double getPosition(double seconds, int nanos) {
            double offset = Double.isNaN(originNanos)
                    ? seconds + nanos / 1e9 - origin
                    : seconds - origin + (nanos - originNanos) / 1e9;
            return span > 0 ? offset / span : 0;
        }
    }

    TimeColumn(int nodeCount) {
        values = new double[nodeCount];
        Arrays.fill(values, Double.NaN);
        nanos = new int[nodeCount];
        Arrays.fill(nanos, NOT_A_DATE);
    }

    /** Threads may add different nodes at once. */
    void add(int node, Object value) {
        values[node] = value instanceof Number number ? number.doubleValue() : value.equals(true) ? 1 : 0;
        Moment.toInstant(value).ifPresent(instant -> {
            values[node] = instant.getEpochSecond();
            nanos[node] = instant.getNano();
        });
    }

    /** Leaves {@code block} as it is unless the values are dates, or the model has a scale under the name {@code part}. */
    void rescale(FeatureBlock block, String property, Model model, String part) {
        Optional<Instant> date = findNodes(true).mapToObj(this::getInstant).findFirst();
        Optional<Number> number = findNodes(false).mapToObj(this::getNumber).findFirst();
        List<String> stored = model.isGiven() && !model.has(part) ? List.of() : model.texts(part, this::learn);
        if (stored.isEmpty() && date.isEmpty()) {
            return;
        }
        Scale scale = stored.isEmpty() ? null : parseScale(stored, model, part);
        if (number.isPresent() && (scale == null || scale.unit == 0)) {
            throw date.isPresent()
                    ? Moment.createMixedTypesError(property, date.get(), number.get())
                    : new KithException(
                            "The property %s holds numbers such as %s, but dates in the graph that set its scale (the"
                                    + " model's, or the first of two). Replace each number as in %s.",
                            Words.show(property), number.get(), Moment.describeAsDates(number.get()));
        }
        if (scale == null) {
            throw new KithException(
                    "The property %s holds dates such as %s, but numbers in the graph that set its scale (the model's,"
                            + " or the first of two). Store numbers in the same unit, as with datetime(x).epochMillis.",
                    Words.show(property), date.orElseThrow());
        }
        findNodes(false).forEach(node -> block.setScaledTime(node, scale.getPosition(values[node] / scale.unit, 0), 0));
        findNodes(true)
                .forEach(node -> block.setScaledTime(
                        node,
                        scale.getPosition(values[node], nanos[node]),
                        ((long) values[node]) * 1_000_000_000 + nanos[node]));
    }

    private static Scale parseScale(List<String> stored, Model model, String part) {
        double[] numbers = parseNumbers(stored, model, part);
        model.require((numbers.length == 3 || numbers.length == 4) && numbers[0] >= 0, part);
        return new Scale(numbers[0], numbers[1], numbers[2], numbers.length == 4 ? numbers[3] : Double.NaN);
    }

    /** The finite doubles that a model stores as text, since its other parts hold floats. */
    static double[] parseNumbers(List<String> stored, Model model, String part) {
        double[] numbers = stored.stream()
                .mapToDouble(text -> NumberUtils.toDouble(text, Double.NaN))
                .toArray();
        model.require(Arrays.stream(numbers).allMatch(Double::isFinite), part);
        return numbers;
    }

    /** The components of a {@link Scale}, or none if there are no dates. */
    private List<String> learn() {
        Optional<Instant> earliest = findNodes(true).mapToObj(this::getInstant).min(Comparator.naturalOrder());
        if (earliest.isEmpty()) {
            return List.of();
        }
        Instant first = earliest.get();
        Instant last = findNodes(true)
                .mapToObj(this::getInstant)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        double span = last.getEpochSecond() - first.getEpochSecond() + (last.getNano() - first.getNano()) / 1e9;
        return DoubleStream.of(0, (double) first.getEpochSecond(), span, first.getNano())
                .mapToObj(Double::toString)
                .toList();
    }

    /** The nodes with a date if {@code isDate}, or else those with a number. */
    private IntStream findNodes(boolean isDate) {
        return IntStream.range(0, values.length)
                .filter(node -> !Double.isNaN(values[node]) && (nanos[node] != NOT_A_DATE) == isDate);
    }

    private Instant getInstant(int node) {
        return Instant.ofEpochSecond((long) values[node], nanos[node]);
    }

    private Number getNumber(int node) {
        return values[node] == (double) (long) values[node] ? (Number) (long) values[node] : (Number) values[node];
    }
}
