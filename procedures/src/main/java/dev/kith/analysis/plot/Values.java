package dev.kith.analysis.plot;

import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A property of any type. Its values are asked for one at a time, since lists of them may be large.
 *
 * @param at each item's value, a list as a {@link List}; null where it has none
 */
public record Values(String property, int count, IntFunction<@Nullable Object> at) {
    /** Those of some items, numbered anew. */
    Values of(int[] items) {
        return new Values(property, items.length, i -> at.apply(items[i]));
    }

    Stream<Object> present() {
        return IntStream.range(0, count).mapToObj(at).filter(Objects::nonNull);
    }

    /** As people write it, so that 1, 1.0 and '1' read the same. */
    static String text(Object value) {
        if (value instanceof List<?> list) {
            return list.stream()
                    .limit(Text.MAX_LENGTH)
                    .map(element -> StringUtils.truncate(text(element), Text.MAX_LENGTH + 1))
                    .collect(Collectors.joining(", "));
        }
        boolean isFloat = value instanceof Double || value instanceof Float;
        return isFloat && isWhole((Number) value) ? Long.toString(((Number) value).longValue()) : value.toString();
    }

    /** Whether it is a finite number and no integer in any form. */
    static boolean isReal(Object value) {
        return value instanceof Number number && Double.isFinite(number.doubleValue()) && !isWhole(number);
    }

    private static boolean isWhole(Number number) {
        return number.doubleValue() == (double) number.longValue();
    }
}
