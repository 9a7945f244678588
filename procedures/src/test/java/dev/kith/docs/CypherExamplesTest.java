package dev.kith.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.testing.EmbeddedNeo4j;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.neo4j.gqlstatus.NotificationClassification;
import org.neo4j.graphdb.GqlStatusObject;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Result;

/** Runs each page's Cypher as a reader would: in order, on an empty database. */
class CypherExamplesTest {
    /** The benchmarks module has a server with GDS, and runs this page there. */
    private static final Page NEEDS_GDS = Page.of("docs/gds.md");

    static Stream<Page> pages() throws IOException {
        return Page.all().stream()
                .filter(page ->
                        !page.equals(NEEDS_GDS) && !page.blocks("cypher").isEmpty());
    }

    @ParameterizedTest
    @MethodSource("pages")
    void examplesGiveWhatThePageShows(Page page) {
        try (EmbeddedNeo4j neo4j = EmbeddedNeo4j.start()) {
            page.blocks("cypher").forEach(block -> check(block, neo4j.getDatabase()));
        }
    }

    private static void check(Page.Block block, GraphDatabaseService database) {
        List<String> statements = List.of(block.code().strip().split("(?m);$"));
        statements.subList(0, statements.size() - 1).forEach(statement -> run(statement, database));
        String last = statements.get(statements.size() - 1);
        String shown = String.join("\n", block.below());
        if (shown.startsWith(">")) {
            assertThatThrownBy(() -> run(last, database), "%s", last)
                    .hasMessageContaining(shown.replaceAll("\\n?> ", " ").strip());
        } else {
            String table = run(last, database);
            if (!shown.isEmpty()) {
                assertThat(table).as(last).isEqualTo(shown);
            }
        }
    }

    static String run(String statement, GraphDatabaseService database) {
        return database.executeTransactionally(statement, Map.of(), result -> table(statement, result));
    }

    private static String table(String statement, Result result) {
        List<String> columns = result.columns();
        List<List<String>> rows = result.stream()
                .map(row -> columns.stream()
                        .map(column -> String.valueOf(row.get(column)))
                        .toList())
                .toList();
        assertThat(result.getGqlStatusObjects())
                .as("the deprecations of %s", statement)
                .filteredOn(status -> status.getClassification() == NotificationClassification.DEPRECATION)
                .extracting(GqlStatusObject::statusDescription)
                .isEmpty();
        if (!columns.isEmpty()) {
            assertThat(rows).as("the rows of %s", statement).isNotEmpty();
        }
        return Markdown.table(columns, rows.stream());
    }
}
