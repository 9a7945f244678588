package dev.kith.neo4j.question;

import dev.kith.graph.Relationships;
import dev.kith.graph.Timestamps;
import dev.kith.method.Config;
import dev.kith.method.Parameter;
import dev.kith.method.Words;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Selection;
import dev.kith.neo4j.value.Moment;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import it.unimi.dsi.fastutil.ints.IntAVLTreeSet;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Consecutive spans of time that cover a graph's relationships.
 *
 * @param bounds rising; window w holds the times from bound w up to but excluding bound w + 1
 */
record Windows(TimeAxis axis, List<BigDecimal> bounds) {
    /** What {@link #assignWindows} takes. */
    static final int BYTES_PER_RELATIONSHIP = Double.BYTES;

    private static final int MAX_COUNT = 1000;
    private static final int DEFAULT_COUNT = 10;

    /** So few distinct times are those of snapshots: two years of months, or a day of hours. */
    private static final int MAX_SNAPSHOTS = 24;

    static final Parameter<Integer> COUNT = Parameter.integer("windowCount", 2, MAX_COUNT)
            .describedAs("The number of windows, of equal length. Without it and windowSize there are " + DEFAULT_COUNT
                    + ", or one for each distinct time if those are at most " + MAX_SNAPSHOTS + ".");
    static final Parameter<WindowSize> SIZE = Parameter.of("windowSize", WindowSize.ACCEPTS, WindowSize::of)
            .describedAs(
                    "Instead of windowCount, the length of a window. A number is in the unit of the times, which is days"
                            + " for dates and seconds for datetimes.");

    /** What can be checked without reading the graph. */
    static void validate(Config config, Selection selection) {
        if (!selection.config().isGiven(Keys.TIME_PROPERTY)) {
            throw new KithException(
                    "Roles over time need times. Add a relationshipTimeProperty to the projection, which"
                            + " is the first argument.");
        }
        if (config.isGiven(COUNT) && config.isGiven(SIZE)) {
            throw new KithException("windowCount and windowSize each decide the windows. Give only one of them.");
        }
    }

    static Windows of(Relationships relationships, Inquiry inquiry) {
        Config projection = inquiry.source().selection().config();
        Config config = inquiry.config();
        TimeAxis axis = TimeAxis.of(relationships, projection.get(Keys.TIME_PROPERTY), inquiry.source());
        if (axis.earliest().compareTo(axis.latest()) == 0) {
            throw new KithException(
                    "Every relationship has the time %s, so there is nothing to follow. Check relationshipTimeProperty,"
                            + " from and until.",
                    Words.show(axis.toCypher(axis.earliest())));
        }
        Optional<BigDecimal> from = projection.find(Keys.FROM).map(Moment::toDecimal);
        BigDecimal tick = tick(axis);
        BigDecimal start = from.orElse(roundedDown(axis.earliest(), tick));
        BigDecimal end = projection
                .find(Keys.UNTIL)
                .map(Moment::toDecimal)
                .orElse(
                        tick.signum() == 0
                                ? TimeAxis.toDecimal(Math.nextUp(axis.latest().doubleValue()))
                                : roundedDown(axis.latest(), tick).add(tick));
        if (config.isGiven(SIZE)) {
            return new Windows(axis, stepped(config.get(SIZE).bounds(axis, start, from.isPresent()), axis));
        }
        List<BigDecimal> bounds = new ArrayList<>(config.isGiven(COUNT) ? List.of() : fewDistinct(axis.timestamps()));
        if (bounds.isEmpty()) {
            return new Windows(axis, even(config.find(COUNT).orElse(DEFAULT_COUNT), start, end, tick, axis));
        }
        bounds.set(0, start);
        bounds.add(end);
        return new Windows(axis, bounds);
    }

    /** The distinct times, rising; none if they are too many to be snapshots. */
    private static List<BigDecimal> fewDistinct(Timestamps timestamps) {
        IntSortedSet distinct = new IntAVLTreeSet((IntComparator) timestamps::compare);
        for (int index = 0; index < timestamps.size(); index++) {
            if (distinct.add(index) && distinct.size() > MAX_SNAPSHOTS) {
                return List.of();
            }
        }
        return distinct.intStream()
                .mapToObj(index -> TimeAxis.getTime(timestamps, index))
                .toList();
    }

    /** Datetimes are cut at whole seconds or milliseconds where these are fine enough. */
    private static BigDecimal tick(TimeAxis axis) {
        BigDecimal span = axis.latest().subtract(axis.earliest());
        return Stream.of(BigDecimal.ONE, TimeAxis.MILLISECOND)
                .filter(unit ->
                        !axis.isNumeric() && span.compareTo(unit.multiply(BigDecimal.valueOf(10 * MAX_COUNT))) >= 0)
                .reduce(axis.findTick(), BigDecimal::max);
    }

    private static BigDecimal roundedDown(BigDecimal time, BigDecimal tick) {
        return tick.signum() == 0
                ? time
                : time.divide(tick, 0, RoundingMode.FLOOR).multiply(tick);
    }

    /** The time at {@code index / count} of the range from {@code start} to {@code end}, rounded down to a tick. */
    private static BigDecimal interpolateBound(
            BigDecimal start, BigDecimal end, int index, int count, BigDecimal tick) {
        if (tick.signum() == 0) {
            return TimeAxis.toDecimal(start.doubleValue() + (end.doubleValue() - start.doubleValue()) * index / count);
        }
        return start.multiply(BigDecimal.valueOf(count - index))
                .add(end.multiply(BigDecimal.valueOf(index)))
                .divide(tick.multiply(BigDecimal.valueOf(count)), 0, RoundingMode.FLOOR)
                .multiply(tick);
    }

    private static List<BigDecimal> even(int count, BigDecimal start, BigDecimal end, BigDecimal tick, TimeAxis axis) {
        List<BigDecimal> bounds = IntStream.rangeClosed(0, count)
                .mapToObj(i -> i == 0 ? start : i == count ? end : interpolateBound(start, end, i, count, tick))
                .toList();
        if (!IntStream.range(0, count).allMatch(i -> bounds.get(i).compareTo(bounds.get(i + 1)) < 0)) {
            throw new KithException(
                    "The times from %s to %s cannot be cut into %,d windows. Lower windowCount.",
                    Words.show(axis.toCypher(axis.earliest())), Words.show(axis.toCypher(axis.latest())), count);
        }
        return bounds;
    }

    private static List<BigDecimal> stepped(IntFunction<BigDecimal> bound, TimeAxis axis) {
        List<BigDecimal> bounds = new ArrayList<>(List.of(bound.apply(0)));
        while (bounds.getLast().compareTo(axis.latest()) <= 0 && bounds.size() <= MAX_COUNT + 1) {
            bounds.add(bound.apply(bounds.size()));
        }
        int count = bounds.size() - 1;
        if (count < 2 || count > MAX_COUNT) {
            throw new KithException(
                    "windowSize cuts the times from %s to %s into %s. Give a %s one, or a windowCount.",
                    Words.show(axis.toCypher(bounds.getFirst())),
                    Words.show(axis.toCypher(axis.latest())),
                    count < 2 ? "a single window" : "more windows than the limit of " + MAX_COUNT,
                    count < 2 ? "smaller" : "larger");
        }
        return bounds;
    }

    int count() {
        return bounds.size() - 1;
    }

    /**
     * The relationships of {@link #of}, each with the index of its window as its time. Times are compared exactly with
     * the bounds that {@link #from} reports.
     */
    Relationships assignWindows(Relationships relationships, Job job) {
        Timestamps timestamps = axis.timestamps();
        Moment[] starts = IntStream.range(0, count())
                .mapToObj(window -> Moment.of(from(window)).orElseThrow())
                .toArray(Moment[]::new);
        double[] windowIndexes = new double[timestamps.size()];
        job.forEach(windowIndexes.length, 32, (worker, from, to) -> {
            for (int edge = from; edge < to; edge++) {
                windowIndexes[edge] = findWindow(starts, timestamps.values()[edge], timestamps.getRemainder(edge));
            }
        });
        return new Relationships(
                relationships.edges(),
                relationships.ids(),
                relationships.types(),
                relationships.typeNames(),
                windowIndexes);
    }

    /** The last window that starts at or before the time with this {@code value} and {@code remainder}. */
    private static int findWindow(Moment[] starts, double value, int remainder) {
        int low = 0;
        int high = starts.length - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (starts[middle].isAfter(value, remainder)) {
                high = middle - 1;
            } else {
                low = middle;
            }
        }
        return low;
    }

    /** The times, as {@link #assignWindows} gives them, at which one window ends and another begins. */
    double[] cuts() {
        return IntStream.range(1, count()).asDoubleStream().toArray();
    }

    /** In the form of the stored times. */
    Object from(int window) {
        return axis.toCypher(bounds.get(window));
    }

    Object until(int window) {
        return from(window + 1);
    }
}
