package dev.kith.neo4j.question;

import dev.kith.method.Parameter;
import dev.kith.method.Words;
import dev.kith.neo4j.value.Moment;
import dev.kith.runtime.KithException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAmount;
import java.util.Optional;
import java.util.function.IntFunction;

/** The length of a window, as a user gives it. */
sealed interface WindowSize {
    String ACCEPTS = "a positive number, or a duration such as duration('P1M')";

    static Optional<WindowSize> of(Object given) {
        if (given instanceof TemporalAmount amount) {
            return Calendar.of(amount);
        }
        return Parameter.number("", Double.MIN_NORMAL, Double.MAX_VALUE)
                .parser()
                .apply(given)
                .map(count -> new Units(
                        given instanceof Long integer ? BigDecimal.valueOf(integer) : TimeAxis.toDecimal(count)));
    }

    /**
     * The time at which each window begins.
     *
     * @param isChosen whether the user chose {@code start}; if not, the first window may begin earlier, at a round time
     */
    IntFunction<BigDecimal> bounds(TimeAxis axis, BigDecimal start, boolean isChosen);

    /** In the unit of stored numbers; days for dates, and seconds for datetimes. */
    record Units(BigDecimal count) implements WindowSize {
        @Override
        public IntFunction<BigDecimal> bounds(TimeAxis axis, BigDecimal start, boolean isChosen) {
            BigDecimal size = axis.form() == TimeAxis.Form.DATE ? count.multiply(TimeAxis.DAY) : count;
            requireTick(axis, size, count);
            return window -> {
                // In decimal, so that three windows of 0.1 end at 0.3.
                BigDecimal bound = size.multiply(BigDecimal.valueOf(window)).add(start);
                return axis.form() == TimeAxis.Form.FLOAT ? TimeAxis.toDecimal(bound.doubleValue()) : bound;
            };
        }
    }

    /** Months and days follow the calendar, and so differ in length. */
    record Calendar(TemporalAmount given, long months, long days, Duration time) implements WindowSize {
        /** A thousand such windows still lie within Java's calendar. */
        private static final double MAX_SECONDS = 1e13;

        static Optional<WindowSize> of(TemporalAmount given) {
            long months = 12 * part(given, ChronoUnit.YEARS) + part(given, ChronoUnit.MONTHS);
            Duration time = Duration.ofSeconds(part(given, ChronoUnit.SECONDS), part(given, ChronoUnit.NANOS));
            Calendar size = new Calendar(given, months, part(given, ChronoUnit.DAYS), time);
            boolean isForward = months >= 0 && size.days >= 0 && !time.isNegative();
            return isForward && size.seconds().signum() > 0 && size.seconds().doubleValue() < MAX_SECONDS
                    ? Optional.of(size)
                    : Optional.empty();
        }

        private static long part(TemporalAmount amount, ChronoUnit unit) {
            return amount.getUnits().contains(unit) ? amount.get(unit) : 0;
        }

        @Override
        public IntFunction<BigDecimal> bounds(TimeAxis axis, BigDecimal start, boolean isChosen) {
            if (axis.isNumeric()) {
                Object earliest = axis.toCypher(axis.earliest());
                throw new KithException(
                        "windowSize is the duration %s, but the times are numbers such as %s, and a number has no unit"
                                + " of time. Give windowSize as a number in the unit of the times: %s. For calendar"
                                + " windows, store each time as in %s.",
                        given,
                        Words.show(earliest),
                        Moment.describeAsNumbers(seconds()),
                        Moment.describeAsDates(earliest));
            }
            requireTick(axis, seconds(), given);
            ZonedDateTime first = isChosen ? axis.inCalendar(start) : rounded(axis.inCalendar(start));
            return window -> Moment.of(first.plusMonths(window * months)
                            .plusDays(window * days)
                            .plus(time.multipliedBy(window)))
                    .orElseThrow()
                    .toDecimal();
        }

        private ZonedDateTime rounded(ZonedDateTime start) {
            ZonedDateTime midnight = start.truncatedTo(ChronoUnit.DAYS);
            if (months > 0) {
                int intoPeriod =
                        (start.getMonthValue() - 1) % (12 % months == 0 ? (int) months : months % 12 == 0 ? 12 : 1);
                return midnight.withDayOfMonth(1).minusMonths(intoPeriod);
            }
            return days > 0
                    ? midnight
                    : midnight.plus(
                            time.multipliedBy(Duration.between(midnight, start).dividedBy(time)));
        }

        /** A month counts as 30 days. */
        private BigDecimal seconds() {
            return Moment.toDecimal((30.0 * months + days) * 86_400 + time.getSeconds(), time.getNano(), true);
        }
    }

    private static void requireTick(TimeAxis axis, BigDecimal size, Object given) {
        if (size.compareTo(axis.findTick()) < 0) {
            throw new KithException(
                    "windowSize (%s) is finer than times such as %s. Give a larger one.",
                    Words.show(given), Words.show(axis.toCypher(axis.earliest())));
        }
    }
}
