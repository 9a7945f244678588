package dev.kith.sandbox.graph;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the text in a column means. A column has one type, so each rule looks at all of its cells. */
final class Cells {
    /** At most two zeros: 1.000 may be a thousand. */
    private static final Pattern WHOLE_WITH_POINT = Pattern.compile("(-?\\d+)[.,]00?");
    /** No leading zero: 007 is a code, not a number. */
    private static final Pattern WHOLE = Pattern.compile("0|-?[1-9]\\d{0,17}");

    private static final Pattern GROUPED_INTEGER = Pattern.compile("-?[1-9]\\d{0,2}([.,\\h'’])\\d{3}(\\1\\d{3})*");
    /** Its only separator could be a decimal mark. */
    private static final Pattern AMBIGUOUS_INTEGER = Pattern.compile("-?\\d+[.,]\\d{3}");

    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

    private Cells() {}

    /** Undoes a spreadsheet's turning 3 into 3.0. */
    static String key(String cell) {
        Matcher whole = WHOLE_WITH_POINT.matcher(cell);
        return whole.matches() ? whole.group(1) : cell;
    }

    /** Integers, or ISO dates or times, if every filled cell is one; else text. An empty cell stays empty text. */
    static List<Object> values(List<String> cells, boolean mayBeTime) {
        List<String> keys = cells.stream().map(Cells::key).toList();
        // Only in times: an id or a label such as 192.168.100.200 is not a number.
        List<String> integers = mayBeTime
                ? keys.stream().map(key -> removeGrouping(key, _ -> true)).toList()
                : keys;
        if (integers.stream()
                .allMatch(key -> key.isEmpty() || WHOLE.matcher(key).matches())) {
            return convert(integers, Long::valueOf);
        }
        try {
            return convert(keys, mayBeTime ? Cells::time : key -> key);
        } catch (DateTimeParseException notAllTimes) {
            return List.copyOf(keys);
        }
    }

    /**
     * Removes the thousands separators of an integer, unless it also reads as a decimal that {@code isPossibleValue}
     * accepts, as 1.2 for 1.200.
     */
    static String removeGrouping(String cell, Predicate<String> isPossibleValue) {
        boolean isAmbiguous = AMBIGUOUS_INTEGER.matcher(cell).matches()
                && isPossibleValue.test(cell.replaceFirst("[.,]?0{1,3}$", ""));
        return GROUPED_INTEGER.matcher(cell).matches() && !isAmbiguous ? cell.replaceAll("[^-\\d]", "") : cell;
    }

    private static Object time(String cell) {
        if (DATE.matcher(cell).matches()) {
            return LocalDate.parse(cell);
        }
        return DateTimeFormatter.ISO_DATE_TIME.parseBest(
                cell.replace(' ', 'T'), OffsetDateTime::from, LocalDateTime::from);
    }

    private static List<Object> convert(List<String> cells, Function<String, Object> parse) {
        return cells.stream()
                .map(cell -> cell.isEmpty() ? cell : parse.apply(cell))
                .toList();
    }
}
