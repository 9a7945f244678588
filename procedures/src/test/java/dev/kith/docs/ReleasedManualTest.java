package dev.kith.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.testing.EmbeddedNeo4j;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.neo4j.configuration.GraphDatabaseSettings;

/**
 * Runs the Cypher of each release's manual as its callers do, in Cypher 5. Below a block stand the columns that it must
 * give, or part of its error. Never edit those files: a call that breaks needs an upgrade step in the changelog.
 */
class ReleasedManualTest {
    private static EmbeddedNeo4j neo4j;

    @BeforeAll
    static void startDatabase() {
        neo4j = EmbeddedNeo4j.start(builder -> builder.setConfig(
                        GraphDatabaseSettings.initial_default_database, "released")
                .setConfig(GraphDatabaseSettings.default_language, GraphDatabaseSettings.CypherVersion.Cypher5));
    }

    @AfterAll
    static void stopDatabase() {
        neo4j.close();
    }

    static List<Page> listPages() throws IOException {
        try (Stream<Path> files = Files.walk(Page.ROOT.resolve("procedures/src/test/resources/released-manual"))) {
            return files.filter(Files::isRegularFile).sorted().map(Page::new).toList();
        }
    }

    @ParameterizedTest
    @MethodSource("listPages")
    void everyBlockStillRuns(Page page) {
        neo4j.clear();
        assertThat(page.blocks("cypher")).isNotEmpty().allSatisfy(ReleasedManualTest::checkBlock);
    }

    private static void checkBlock(Page.Block block) {
        List<String> statements = List.of(block.code().strip().split("(?m);$"));
        statements.subList(0, statements.size() - 1).forEach(ReleasedManualTest::runStatement);
        String expected = String.join("\n", block.below());
        if (expected.startsWith(">")) {
            assertThatThrownBy(() -> runStatement(statements.getLast()))
                    .hasMessageContaining(expected.replaceAll("\\n?> ", " ").strip());
        } else {
            assertThat(runStatement(statements.getLast())).startsWith(expected);
        }
    }

    /** Returns the header of the result's table. */
    private static String runStatement(String statement) {
        return neo4j.getDatabase().executeTransactionally(statement, Map.of(), result -> {
            assertThat(result.stream().count() > 0)
                    .as(statement)
                    .isEqualTo(!result.columns().isEmpty());
            return Markdown.table(result.columns(), Stream.empty());
        });
    }
}
