package dev.kith.neo4j.value;

import dev.kith.method.Words;
import dev.kith.runtime.KithException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;

/**
 * A time as people store one, without rounding. Dates without a zone are read as UTC. A number has no unit, so it
 * cannot be compared with a date.
 *
 * @param value for a number, the nearest double; for a date, its whole epoch seconds
 * @param remainder for a number, its difference from {@code value}; for a date, its nanoseconds
 */
public record Moment(Object given, double value, int remainder, boolean isDate) {
    public static final String ACCEPTS = "a number, a date or a datetime";

    private static final DateTimeFormatter ISO = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendPattern("[['T'][ ]")
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("[XXX][XX][X]['['VV']']]")
            .toFormatter(Locale.ROOT);

    public static Optional<Moment> of(Object given) {
        if (given instanceof Number number) {
            return Optional.of(new Moment(given, number.doubleValue(), getRoundingError(number), false))
                    .filter(moment -> Double.isFinite(moment.value));
        }
        Object time = given;
        if (given instanceof String text) {
            try {
                time = ISO.parseBest(text.strip(), ZonedDateTime::from, LocalDateTime::from, LocalDate::from);
            } catch (DateTimeParseException notADate) {
                return Optional.empty();
            }
        }
        return toInstant(time).map(instant -> new Moment(given, instant.getEpochSecond(), instant.getNano(), true));
    }

    /** {@code number} minus the nearest double, which is 0 except for integers beyond 2⁵³. */
    public static int getRoundingError(Number number) {
        return number instanceof Long integer ? getRoundingError(integer.longValue()) : 0;
    }

    public static int getRoundingError(long integer) {
        double rounded = (double) integer;
        // The largest longs round to 2⁶³, which the cast turns into 2⁶³ − 1.
        return (int) (integer - (long) rounded) - (rounded == 0x1p63 ? 1 : 0);
    }

    /** Empty unless {@code time} is a date or a datetime. */
    public static Optional<Instant> toInstant(Object time) {
        return Optional.ofNullable(
                switch (time) {
                    case LocalDate date -> date.atStartOfDay().toInstant(ZoneOffset.UTC);
                    case LocalDateTime local -> local.toInstant(ZoneOffset.UTC);
                    case OffsetDateTime offset -> offset.toInstant();
                    case ZonedDateTime zoned -> zoned.toInstant();
                    default -> null;
                });
    }

    public static Optional<Double> epochSeconds(Object time) {
        return toInstant(time).map(instant -> instant.getEpochSecond() + instant.getNano() / 1e9);
    }

    /** The number, or the date in epoch seconds. */
    public BigDecimal toDecimal() {
        return toDecimal(value, remainder, isDate);
    }

    /** The same from the components of a moment. A fraction becomes the shortest decimal that identifies its double. */
    public static BigDecimal toDecimal(double value, int remainder, boolean isDate) {
        BigDecimal decimal = value == Math.rint(value) ? new BigDecimal(value) : BigDecimal.valueOf(value);
        return remainder == 0 ? decimal : decimal.add(BigDecimal.valueOf(remainder, isDate ? 9 : 0));
    }

    /** Compares with {@code bound}, the value of {@code from} or {@code until}, which must be of the same type. */
    public boolean isBefore(Moment bound) {
        if (isDate != bound.isDate) {
            throw new KithException(
                    "The %s %s in from or until cannot be compared with the %s %s, because a number has no unit of time."
                            + " Use numbers for relationshipTimeProperty, from and until, or dates for all three."
                            + " Replace %s with %s.",
                    bound.isDate ? "date" : "number",
                    Words.show(bound.given),
                    isDate ? "date" : "number",
                    Words.show(given),
                    Words.show(bound.given),
                    bound.isDate ? describeAsNumbers(bound.toDecimal()) : describeAsDates(bound.given));
        }
        return bound.isAfter(value, remainder);
    }

    /** Compares with the components of a moment of the same type. */
    public boolean isAfter(double otherValue, int otherRemainder) {
        return value > otherValue || (value == otherValue && remainder > otherRemainder);
    }

    /** The error for a property that holds {@code date} on one entity and {@code number} on another. */
    public static KithException createMixedTypesError(String property, Object date, Object number) {
        return new KithException(
                "The property %s holds both dates and numbers, such as %s and %s, and a number has no unit of time."
                        + " Store one type: replace each number as in %s.",
                Words.show(property), Words.show(date), Words.show(number), describeAsDates(number));
    }

    /** The Cypher literals of {@code seconds} in the usual epoch units, for an error message. */
    public static String describeAsNumbers(BigDecimal seconds) {
        return "%s if the numbers are epoch seconds, or %s if they are epoch milliseconds"
                .formatted(
                        seconds.stripTrailingZeros().toPlainString(),
                        seconds.movePointRight(3).stripTrailingZeros().toPlainString());
    }

    /** The Cypher expressions that convert {@code number} to a datetime, for an error message. */
    public static String describeAsDates(Object number) {
        String integer =
                number instanceof Double || number instanceof Float ? "toInteger(" + number + ")" : number.toString();
        return "datetime({epochSeconds: %s}) or datetime({epochMillis: %s}), according to its unit"
                .formatted(integer, integer);
    }
}
