package dev.kith.sandbox.graph;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Finds the lines above a CSV header, such as a title, an export date or Excel's {@code sep=;}. */
final class TitleLines {
    private static final int MAX_LINE_COUNT = 50;
    private static final Pattern DELIMITER = Pattern.compile("[,;\t]");
    private static final Pattern OPENING_QUOTE = Pattern.compile("(?m)(^|[,;\t])\"");

    private TitleLines() {}

    /**
     * Empties the lines above the first one that names all {@code requiredColumns}, which keeps line numbers. Returns
     * {@code text} unchanged if there is no such line, or if it may be a data row or part of a quoted cell.
     */
    static String clearTitle(String text, List<String> requiredColumns) {
        List<String> lines = text.lines().limit(MAX_LINE_COUNT + 1).toList();
        int offset = 0;
        for (int index = 0; index < lines.size(); index++) {
            List<String> cells = splitCells(lines.get(index));
            if (cells.containsAll(requiredColumns)) {
                return isTitle(lines.subList(0, index), cells.size())
                        ? "\n".repeat(index) + text.substring(offset)
                        : text;
            }
            offset += lines.get(index).length() + 1;
        }
        return text;
    }

    /** A line as wide as the header, with no blank line between them, belongs to the same table. */
    private static boolean isTitle(List<String> lines, int columnCount) {
        String title = String.join("\n", lines).replace("\"\"", "").replaceAll("\"[^\"]+\"", "quoted") + "\n";
        return !OPENING_QUOTE.matcher(title).find()
                && title.lines().toList().reversed().stream()
                        .map(line -> splitCells(line).size())
                        .takeWhile(cellCount -> cellCount > 0)
                        .allMatch(cellCount -> cellCount == 1 || cellCount < columnCount);
    }

    /** The non-empty cells, in lower case and without quotes. */
    private static List<String> splitCells(String line) {
        return DELIMITER
                .splitAsStream(line)
                .map(cell -> cell.replace("\"", "").strip().toLowerCase(Locale.ROOT))
                .filter(cell -> !cell.isEmpty())
                .toList();
    }
}
