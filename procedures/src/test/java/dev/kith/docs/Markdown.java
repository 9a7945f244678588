package dev.kith.docs;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Writes the pieces of a page. */
final class Markdown {
    private Markdown() {}

    static String table(List<String> header, Stream<List<String>> rows) {
        return Stream.concat(Stream.of(header, Collections.nCopies(header.size(), "---")), rows)
                .map(cells ->
                        cells.stream().map(cell -> cell.replace("|", "\\|")).collect(joining(" | ", "| ", " |")))
                .collect(joining("\n"));
    }

    static String code(Object text) {
        return "`" + text + "`";
    }
}
