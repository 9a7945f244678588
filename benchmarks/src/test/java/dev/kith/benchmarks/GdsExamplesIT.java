package dev.kith.benchmarks;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.sandbox.server.Installation;
import dev.kith.sandbox.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.neo4j.driver.Record;

/** The story and the page that need GDS. */
@ExtendWith(GdsServer.class)
class GdsExamplesIT {
    /** Fenced Cypher, and the table or the quoted error right below it. */
    private static final Pattern BLOCK =
            Pattern.compile("^```cypher\\n((?s:.*?))^```$((?:\\n\\n[|>].*(?:\\n[|>].*)*)?)", Pattern.MULTILINE);

    @Test
    void gdsFindsAndPredictsJobsFromKithsRoleVectors(Server server) throws IOException {
        String story = read("cypher-examples/gds-pipeline.cypher");

        assertThat(story).contains("// Expect:\n// |");
        for (String statement : statements(story)) {
            List<Record> rows = server.query(statement);
            List<String> expected = statement
                    .lines()
                    .filter(line -> line.startsWith("// |"))
                    .map(line -> line.substring(3))
                    .toList();
            if (!expected.isEmpty()) {
                assertThat(table(rows).lines().filter(line -> !line.startsWith("| ---")))
                        .as(statement)
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void thePageShowsWhatItsCypherGives(Server server) throws IOException {
        List<MatchResult> blocks = BLOCK.matcher(read("docs/gds.md")).results().toList();

        assertThat(blocks).isNotEmpty();
        for (MatchResult block : blocks) {
            List<String> statements = statements(block.group(1));
            statements.subList(0, statements.size() - 1).forEach(server::query);
            String last = statements.get(statements.size() - 1);
            String shown = block.group(2).strip();
            if (shown.startsWith(">")) {
                assertThatThrownBy(() -> server.query(last))
                        .hasMessageContaining(shown.replaceAll("\\n?> ", " ").strip());
            } else {
                assertThat(table(server.query(last))).as(last).isEqualTo(shown);
            }
        }
    }

    private static String read(String file) throws IOException {
        return Files.readString(Installation.root().resolve(file)).replace("\r\n", "\n");
    }

    private static List<String> statements(String cypher) {
        return List.of(cypher.strip().split("(?m);$"));
    }

    private static String table(List<Record> rows) {
        List<String> header = rows.get(0).keys();
        return Stream.concat(
                        Stream.of(header, Collections.nCopies(header.size(), "---")),
                        rows.stream().map(GdsExamplesIT::cells))
                .map(GdsExamplesIT::line)
                .collect(joining("\n"));
    }

    private static List<String> cells(Record row) {
        return row.values().stream()
                .map(value -> String.valueOf(value.asObject()))
                .toList();
    }

    private static String line(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |";
    }
}
