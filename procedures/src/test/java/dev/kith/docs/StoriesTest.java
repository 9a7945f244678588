package dev.kith.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.testing.EmbeddedNeo4j;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs the stories in cypher-examples. The table in the comment above a statement is the result that it must give. */
class StoriesTest {
    private static final String RESTART = "// Restart Neo4j here.";

    /** The one that needs GDS runs in the benchmarks' server. */
    private static List<Page> stories() throws IOException {
        try (Stream<Path> files = Files.list(Page.ROOT.resolve("cypher-examples"))) {
            return files.filter(file -> file.toString().endsWith(".cypher"))
                    .sorted()
                    .map(Page::new)
                    .filter(story -> !story.text().contains("CALL gds."))
                    .toList();
        }
    }

    /** All in one database, as a reader may run them. */
    @Test
    void eachStoryGivesWhatItExpects() throws IOException {
        List<Page> stories = stories();
        assertThat(stories).hasSizeGreaterThan(8).allSatisfy(story -> {
            assertThat(story.text()).contains("// Expect:\n// |");
            assertThat(Page.of("cypher-examples/README.md").text())
                    .contains("(" + story.path().getFileName() + ")");
        });
        String all = stories.stream().map(Page::text).collect(Collectors.joining("\n"));
        try (EmbeddedNeo4j neo4j = EmbeddedNeo4j.start()) {
            for (String session : all.split(RESTART, -1)) {
                for (String statement : session.strip().split("(?m);$", -1)) {
                    check(statement, neo4j);
                }
                neo4j.restart();
            }
        }
    }

    private static void check(String statement, EmbeddedNeo4j neo4j) {
        if (statement.lines().allMatch(line -> line.isBlank() || line.startsWith("//"))) {
            return;
        }
        List<String> expected = statement
                .lines()
                .filter(line -> line.startsWith("// |"))
                .map(line -> line.substring(3))
                .toList();
        String table = CypherExamplesTest.run(statement, neo4j.getDatabase());
        if (!expected.isEmpty()) {
            assertThat(table.lines().filter(line -> !line.startsWith("| ---")))
                    .as(statement)
                    .isEqualTo(expected);
        }
    }
}
