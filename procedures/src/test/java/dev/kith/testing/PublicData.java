package dev.kith.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** The public graphs and reference values, which are not part of the project. A test that lacks them is skipped. */
public final class PublicData {
    private PublicData() {}

    /** The rows of a CSV file without quoting, after its header. */
    public static List<String[]> rows(String file) {
        Path plain = Path.of(System.getProperty("kith.data", "")).resolve(file);
        Path path = Files.exists(plain) ? plain : Path.of(plain + ".gz");
        assumeTrue(Files.exists(path), () -> "Skipped: the public data set " + file + " is absent");
        try (InputStream raw = Files.newInputStream(path);
                InputStream in = path.equals(plain) ? raw : new GZIPInputStream(raw)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .skip(1)
                    .map(line -> line.split(",", -1))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static TestGraph graph(String name) {
        TestGraph graph = TestGraph.of(rows(name + "/nodes.csv").size());
        rows(name + "/edges.csv").forEach(row -> graph.link(Integer.parseInt(row[0]), Integer.parseInt(row[1])));
        return graph;
    }
}
