package dev.kith.analysis.plot;

import java.util.Locale;

/** Fits words into a picture. The viewer picks the font, so widths are generous guesses. */
final class Text {
    /** Marks that combine take no width, so the width alone would not bound a line. */
    static final int MAX_LENGTH = 200;

    /** How much wider bold text is. */
    static final double BOLD = 1.1;

    static final String INK = "#1a1a1a";
    static final String QUIET_INK = "#595959";

    private static final int FIRST_WIDE_CHARACTER = 0x1100;

    private Text() {}

    static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** The text, or as much of it as fits into {@code ems} times the font size, and an ellipsis. */
    static String cut(String text, double ems) {
        double width = 0;
        int end = 0;
        while (end < text.length()) {
            int character = text.codePointAt(end);
            width += width(character);
            if (width > ems || end >= MAX_LENGTH) {
                return text.substring(0, text.offsetByCodePoints(end, -1)) + "…";
            }
            end += Character.charCount(character);
        }
        return text;
    }

    static double ems(String text) {
        return text.codePoints().mapToDouble(Text::width).sum();
    }

    private static double width(int character) {
        if (character >= FIRST_WIDE_CHARACTER || "MWmw@%".indexOf(character) >= 0) {
            return 1;
        }
        return " ,.:;'ijlt".indexOf(character) >= 0 ? 0.33 : Character.isUpperCase(character) ? 0.75 : 0.6;
    }
}
