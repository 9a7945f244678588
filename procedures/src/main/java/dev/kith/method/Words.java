package dev.kith.method;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Pieces of messages. */
public final class Words {
    private static final int MAX_SHOWN = 80;
    private static final int MAX_LISTED = 30;

    private Words() {}

    /** A constant as users type it. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** A user's value, shortened; text stands in quotes. */
    public static String show(Object value) {
        // Wrapping lets one call print arrays of any element type.
        String wrapped = Arrays.deepToString(new Object[] {value});
        String text = StringUtils.abbreviate(wrapped.substring(1, wrapped.length() - 1), MAX_SHOWN);
        return value instanceof String ? "'" + text + "'" : text;
    }

    /** Whole from 10 up, else two significant digits; with an exponent where digits would be too many to read. */
    public static String number(double value) {
        if (value >= 1e9 || (value > 0 && value < 1e-6)) {
            return String.format(Locale.ROOT, "%.1e", value);
        }
        BigDecimal exact = BigDecimal.valueOf(value >= 10 ? Math.rint(value) : value);
        return (value >= 10 ? exact : exact.round(new MathContext(2)))
                .stripTrailingZeros()
                .toPlainString();
    }

    /** Such as "1 node" or "2,000 nodes". */
    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    /** A sentence that offers the name nearest to {@code typed} or, if none is near, lists them as {@code plural}. */
    public static String suggest(String typed, Collection<String> names, String plural) {
        if (names.isEmpty()) {
            return "There are no " + plural + ".";
        }
        return nearest(typed, names).map(name -> "Did you mean '" + name + "'?").orElseGet(() -> {
            String listed =
                    String.join(", ", names.stream().sorted().limit(MAX_LISTED).toList());
            return "The " + plural + " are: " + listed + (names.size() > MAX_LISTED ? " and more." : ".");
        });
    }

    private static Optional<String> nearest(String typed, Collection<String> names) {
        String wanted = StringUtils.truncate(typed, MAX_SHOWN).toLowerCase(Locale.ROOT);
        DamerauLevenshteinDistance distance = new DamerauLevenshteinDistance();
        record Candidate(String name, int edits, boolean overlaps) {}
        return names.stream()
                .map(name -> {
                    String lower = StringUtils.truncate(name, MAX_SHOWN).toLowerCase(Locale.ROOT);
                    boolean overlaps = Math.min(lower.length(), wanted.length()) >= 3
                            && (lower.contains(wanted) || wanted.contains(lower));
                    return new Candidate(name, distance.apply(wanted, lower), overlaps);
                })
                .filter(candidate -> candidate.overlaps || candidate.edits <= Math.max(1, wanted.length() / 3))
                .min(Comparator.comparingInt(Candidate::edits).thenComparing(Candidate::name))
                .map(Candidate::name);
    }
}
