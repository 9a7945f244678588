package dev.kith.docs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown file of the manual. */
record Page(Path path) {
    static final Path ROOT = Path.of(System.getProperty("kith.root", ".."));

    private static final Pattern BLOCK =
            Pattern.compile("^ *```(\\w*)\\n((?s:.*?))^ *```$(?:\\n((?:\\n[|>].*)+))?", Pattern.MULTILINE);

    /** Fenced code, and the lines of the table or quotation right below it. */
    record Block(String code, List<String> below) {}

    static Page of(String name) {
        return new Page(ROOT.resolve(name));
    }

    static List<Page> all() throws IOException {
        try (Stream<Path> top = Files.list(ROOT);
                Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
            return Stream.concat(top, docs)
                    .filter(path -> path.toString().endsWith(".md"))
                    .sorted()
                    .map(Page::new)
                    .toList();
        }
    }

    String text() {
        try {
            return Files.readString(path).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Block> blocks(String language) {
        return BLOCK.matcher(text())
                .results()
                .filter(match -> match.group(1).equalsIgnoreCase(language))
                .map(match -> new Block(
                        match.group(2),
                        match.group(3) == null
                                ? List.of()
                                : match.group(3).strip().lines().toList()))
                .toList();
    }

    @Override
    public String toString() {
        return ROOT.relativize(path).toString();
    }
}
