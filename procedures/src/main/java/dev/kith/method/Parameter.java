package dev.kith.method;

import dev.kith.runtime.KithException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A configuration key, declared once for parsing, errors and help.
 *
 * @param accepts the values it takes, in words that follow "must be"
 * @param parser gives nothing for a value that is not accepted
 * @param fallback the default, if there is one
 */
public record Parameter<T>(
        String name,
        String accepts,
        Function<Object, Optional<T>> parser,
        @Nullable T fallback,
        String help) {

    public static <T> Parameter<T> of(String name, String accepts, Function<Object, Optional<T>> parser) {
        return new Parameter<>(name, accepts, parser, null, "");
    }

    /** Also takes 128.0 and '128' for 128, as drivers and CSV files send them. */
    public static Parameter<Integer> integer(String name, int min, int max) {
        return of(
                name,
                "an integer from " + min + " to " + max,
                value -> whole(value)
                        .filter(number -> number >= min && number <= max)
                        .map(Long::intValue));
    }

    public static Parameter<Long> longInteger(String name) {
        return of(name, "an integer", Parameter::whole);
    }

    public static Parameter<Double> number(String name, double min, double max) {
        return of(
                name,
                "a number from " + plain(min) + " to " + plain(max),
                value -> decimal(value).map(BigDecimal::doubleValue).filter(number -> number >= min && number <= max));
    }

    public static Parameter<Boolean> flag(String name) {
        return of(name, "true or false", value -> match(value, List.of(true, false)))
                .withDefault(false);
    }

    public static Parameter<String> text(String name) {
        return of(
                name,
                "a name in quotes",
                value -> value instanceof String text && !text.isBlank() ? Optional.of(text) : Optional.empty());
    }

    /** One of an enum's constants, in any letter case. */
    public static <E extends Enum<E>> Parameter<E> choice(String name, Class<E> type) {
        return choice(name, Arrays.asList(type.getEnumConstants()));
    }

    public static <E extends Enum<E>> Parameter<E> choice(String name, List<E> constants) {
        String options = constants.stream()
                .map(constant -> "'" + Words.of(constant) + "'")
                .collect(Collectors.joining(", "));
        return of(name, "one of " + options, value -> match(value, constants));
    }

    /** A list of up to {@code maxLength} such values; a single value stands for a list of one. */
    public Parameter<List<T>> list(int maxLength) {
        String limit = maxLength == Integer.MAX_VALUE ? "" : "up to " + maxLength + " ";
        return of(name, accepts + ", or a list of " + limit + "such", value -> {
            List<?> items = value instanceof List<?> list ? list : List.of(value);
            List<T> parsed = new ArrayList<>();
            for (Object item : items) {
                Optional.ofNullable(item).flatMap(parser).ifPresent(parsed::add);
            }
            return parsed.size() == items.size() && items.size() <= maxLength
                    ? Optional.of(List.copyOf(parsed))
                    : Optional.empty();
        });
    }

    public Parameter<List<T>> list() {
        return list(Integer.MAX_VALUE);
    }

    public Parameter<T> withDefault(T value) {
        return new Parameter<>(name, accepts, parser, value, help);
    }

    public Parameter<T> describedAs(String text) {
        return new Parameter<>(name, accepts, parser, fallback, text);
    }

    public T parse(Object value) {
        return parser.apply(value)
                .orElseThrow(() -> new KithException("%s must be %s, but is %s.", name, accepts, Words.show(value)));
    }

    private static <T> Optional<T> match(Object value, List<T> options) {
        return options.stream()
                .filter(option ->
                        option.toString().equalsIgnoreCase(value.toString().strip()))
                .findFirst();
    }

    private static Optional<BigDecimal> decimal(Object value) {
        String text = value.toString().strip();
        try {
            // Longer text is no number that anyone means, and parsing it takes quadratic time.
            return text.length() > 100 ? Optional.empty() : Optional.of(new BigDecimal(text));
        } catch (NumberFormatException notANumber) {
            return Optional.empty();
        }
    }

    /** A value as an integer, if it is one in any form. */
    public static Optional<Long> whole(Object value) {
        try {
            return decimal(value).map(BigDecimal::longValueExact);
        } catch (ArithmeticException notWhole) {
            return Optional.empty();
        }
    }

    private static String plain(double number) {
        BigDecimal shortest = BigDecimal.valueOf(number).stripTrailingZeros();
        return Math.abs(shortest.scale()) > 9
                ? shortest.toString().replace("E+", "e").replace('E', 'e')
                : shortest.toPlainString();
    }
}
