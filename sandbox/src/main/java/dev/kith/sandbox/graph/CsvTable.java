package dev.kith.sandbox.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;

import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** A CSV file as named columns of text, which can blame any cell by file and line. Blank rows are left out. */
final class CsvTable {
    private record Row(long line, List<String> cells) {}

    private final String file;
    private final char delimiter;
    private final Row header;
    private final List<String> columns;
    private final List<Row> rows;

    private CsvTable(String file, char delimiter, Row header, List<Row> rows) {
        this.file = file;
        this.delimiter = delimiter;
        this.header = header;
        this.columns = header.cells().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
        this.rows = rows;
    }

    static CsvTable read(String file, InputStream bytes, String... requiredColumns) throws IOException {
        // An opening Markdown fence would pass for a title, and the closing one for a row.
        String text = decode(bytes).replaceAll("(?m)^```\\w*$", "");
        CsvParser parser = new CsvParser(settings());
        List<Row> rows = parse(file, TitleLines.clearTitle(text, List.of(requiredColumns)), parser);
        if (rows.isEmpty()) {
            throw new BadInputException(file + " is empty. Export it again, with a header row and the data.");
        }
        CsvTable table = new CsvTable(
                file, parser.getDetectedFormat().getDelimiter(), rows.getFirst(), rows.subList(1, rows.size()));
        table.checkShape(requiredColumns);
        return table;
    }

    String file() {
        return file;
    }

    char getDelimiter() {
        return delimiter;
    }

    int size() {
        return rows.size();
    }

    /** In lower case. */
    List<String> columns() {
        return columns;
    }

    /** The cells of a column, empty where a row ends early; all empty if there is no such column. */
    List<String> column(String name) throws BadInputException {
        int index = columns.indexOf(name);
        if (index != columns.lastIndexOf(name)) {
            throw problem(file, header.line(), "two columns are named '" + name + "'. Rename or delete one.");
        }
        return rows.stream()
                .map(row ->
                        index >= 0 && index < row.cells().size() ? row.cells().get(index) : "")
                .toList();
    }

    long line(int row) {
        return rows.get(row).line();
    }

    BadInputException problem(int row, String causeAndFix) {
        return problem(file, line(row), causeAndFix);
    }

    private static BadInputException problem(String file, long line, String causeAndFix) {
        return new BadInputException(file + ", line " + line + ": " + causeAndFix);
    }

    private void checkShape(String... requiredColumns) throws BadInputException {
        for (String name : requiredColumns) {
            if (!columns.contains(name)) {
                throw problem(
                        file,
                        header.line(),
                        "no column is named '%s'; this row holds %s. The header must have %s: rename the columns, or put a blank line between a title and the header."
                                .formatted(name, header.cells(), String.join(" and ", requiredColumns)));
            }
        }
        for (int row = 0; row < rows.size(); row++) {
            List<String> cells = rows.get(row).cells();
            if (cells.stream().skip(columns.size()).anyMatch(cell -> !cell.isEmpty())) {
                throw problem(
                        row,
                        "%s cells under a header of %s. Put quotes around a value that contains the separator."
                                .formatted(cells.size(), columns.size()));
            }
        }
    }

    private static String decode(InputStream bytes) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, UTF_16LE, UTF_16BE)
                .get();
        String charset = Objects.requireNonNullElse(in.getBOMCharsetName(), UTF_8.name());
        String text = new String(in.readAllBytes(), Charset.forName(charset));
        // Composed accents, so that an id matches between two files saved on different systems.
        return Normalizer.normalize(text, Normalizer.Form.NFC).replaceAll("\r\n?", "\n");
    }

    private static List<Row> parse(String file, String text, CsvParser parser) throws BadInputException {
        parser.beginParsing(new StringReader(text + "\n"));
        List<Row> rows = new ArrayList<>();
        long line = 1;
        for (String[] cells = parser.parseNext(); cells != null; cells = parser.parseNext()) {
            String content = String.join("", cells);
            if (content.indexOf('\uFFFD') >= 0) {
                throw problem(file, line, "this is not UTF-8 text. Save the file as \"CSV UTF-8\".");
            }
            if (content.endsWith("\n") && text.concat("\n").endsWith(cells[cells.length - 1])) {
                throw problem(file, line, "a quote opens here and never closes. Close it or remove it.");
            }
            if (!content.isBlank()) {
                rows.add(new Row(line, Arrays.stream(cells).map(String::strip).toList()));
            }
            line = parser.getContext().currentLine() + 1;
        }
        return rows;
    }

    private static CsvParserSettings settings() {
        CsvParserSettings settings = new CsvParserSettings();
        settings.setDelimiterDetectionEnabled(true, ',', ';', '\t');
        // The header alone decides: cells below it hold lists like 1;2;3 and decimal commas.
        settings.setFormatDetectorRowSampleCount(1);
        settings.getFormat().setLineSeparator("\n");
        settings.setCommentProcessingEnabled(false);
        settings.setSkipEmptyLines(false);
        settings.setNullValue("");
        settings.setEmptyValue("");
        settings.setMaxCharsPerColumn(-1);
        settings.setMaxColumns(1 << 16);
        settings.setReadInputOnSeparateThread(false);
        return settings;
    }
}
