package dev.kith.neo4j.question;

import dev.kith.graph.Relationships;
import dev.kith.graph.Timestamps;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.compat.Entities;
import dev.kith.neo4j.projection.ProjectedRows;
import dev.kith.neo4j.projection.Source;
import dev.kith.neo4j.value.Moment;
import dev.kith.runtime.KithException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;

/**
 * The times of a graph's relationships as exact decimals, and their conversion back to the form in which they are
 * stored. Dates are in epoch seconds.
 *
 * @param zone that of the earliest time, if it has one
 */
record TimeAxis(Form form, ZoneId zone, Timestamps timestamps, BigDecimal earliest, BigDecimal latest) {
    static final BigDecimal DAY = BigDecimal.valueOf(86_400);
    static final BigDecimal MILLISECOND = new BigDecimal("1e-3");
    private static final BigDecimal NANOSECOND = new BigDecimal("1e-9");

    enum Form {
        FLOAT,
        INTEGER,
        DATE,
        LOCAL_DATETIME,
        DATETIME
    }

    static TimeAxis of(Relationships relationships, String property, Source source) {
        Timestamps timestamps = Objects.requireNonNull(relationships.timestamps());
        if (timestamps.size() == 0) {
            throw changed();
        }
        int earliest = timestamps.findEarliest();
        Moment first = source.rows()
                .map(ProjectedRows::earliestTime)
                .orElseGet(() -> stored(relationships.ids()[earliest], property, source.call()));
        ZoneId zone = first.given() instanceof ZonedDateTime zoned ? zoned.getZone() : ZoneOffset.UTC;
        return new TimeAxis(
                formOf(first, timestamps),
                zone,
                timestamps,
                getTime(timestamps, earliest),
                getTime(timestamps, timestamps.findLatest()));
    }

    private static Form formOf(Moment first, Timestamps timestamps) {
        double[] values = timestamps.values();
        if (!timestamps.areDates()) {
            return Arrays.stream(values).allMatch(time -> time == (double) (long) time) ? Form.INTEGER : Form.FLOAT;
        }
        boolean mayBeDates = first.given() instanceof LocalDate || first.given() instanceof String;
        if (mayBeDates
                && timestamps.remainders() == null
                && Arrays.stream(values).allMatch(time -> time % DAY.intValue() == 0)) {
            return Form.DATE;
        }
        return first.given() instanceof LocalDateTime ? Form.LOCAL_DATETIME : Form.DATETIME;
    }

    private static Moment stored(long id, String property, Call call) {
        return Optional.ofNullable(Entities.relationship(call.transaction, id))
                .flatMap(relationship -> Entities.property(relationship, property))
                .flatMap(Moment::of)
                .orElseThrow(TimeAxis::changed);
    }

    private static KithException changed() {
        return new KithException("The relationships have changed since the graph was read. Project it again.");
    }

    static BigDecimal getTime(Timestamps timestamps, int index) {
        return Moment.toDecimal(timestamps.values()[index], timestamps.getRemainder(index), timestamps.areDates());
    }

    boolean isNumeric() {
        return !timestamps.areDates();
    }

    /** The least step between two bounds of windows; 0 for floats. */
    BigDecimal findTick() {
        return switch (form) {
            case FLOAT -> BigDecimal.ZERO;
            case INTEGER -> BigDecimal.ONE;
            case DATE -> DAY;
            case LOCAL_DATETIME, DATETIME -> timestamps.hasRemaindersDivisibleBy(1_000_000) ? MILLISECOND : NANOSECOND;
        };
    }

    /** Rounds {@code time} up to a nanosecond. */
    ZonedDateTime inCalendar(BigDecimal time) {
        BigDecimal seconds = time.setScale(0, RoundingMode.FLOOR);
        BigDecimal nanos = time.subtract(seconds).divide(NANOSECOND, 0, RoundingMode.CEILING);
        return Instant.ofEpochSecond(seconds.longValue(), nanos.longValue()).atZone(zone);
    }

    /** Rounds {@code time} up to a value of the stored form, or to the nearest double for floats. */
    Object toCypher(BigDecimal time) {
        return switch (form) {
            case FLOAT -> toFiniteDouble(time.doubleValue());
            case INTEGER -> {
                BigInteger integer = time.setScale(0, RoundingMode.CEILING).toBigInteger();
                yield integer.bitLength() < Long.SIZE
                        ? (Object) integer.longValue()
                        : (Object) toFiniteDouble(integer.doubleValue());
            }
            case DATE ->
                LocalDate.ofEpochDay(time.divide(DAY, 0, RoundingMode.CEILING).longValue());
            case LOCAL_DATETIME -> inCalendar(time).toLocalDateTime();
            case DATETIME -> inCalendar(time);
        };
    }

    /** The time of the double nearest to {@code value}. */
    static BigDecimal toDecimal(double value) {
        return Moment.toDecimal(toFiniteDouble(value), 0, false);
    }

    private static double toFiniteDouble(double value) {
        return Math.clamp(value, -Double.MAX_VALUE, Double.MAX_VALUE);
    }
}
