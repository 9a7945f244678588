package dev.kith.sandbox.graph;

import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A decimal mark. The other mark, a space or an apostrophe may separate thousands. */
enum NumberNotation {
    DECIMAL_POINT('.', ','),
    DECIMAL_COMMA(',', '.');

    private final char decimalMark;
    private final Pattern pattern;

    NumberNotation(char decimalMark, char thousandsSeparator) {
        this.decimalMark = decimalMark;
        String groupedDigits =
                "[1-9]\\d{0,2}(?<separator>[" + thousandsSeparator + "\\h'’])\\d{3}(\\k<separator>\\d{3})*";
        pattern = Pattern.compile(
                "[-+]?(?=[%1$s]?\\d)(%2$s|\\d*)([%1$s]\\d*)?([eE][-+]?\\d+)?".formatted(decimalMark, groupedDigits));
    }

    /** Empty if {@code text} is not a number in this notation. */
    OptionalDouble parseNumber(String text) {
        Matcher matcher = pattern.matcher(text);
        if (!matcher.matches()) {
            return OptionalDouble.empty();
        }
        String separator = matcher.group("separator");
        String ungrouped = separator == null ? text : text.replace(separator, "");
        return OptionalDouble.of(Double.parseDouble(ungrouped.replace(decimalMark, '.')));
    }
}
