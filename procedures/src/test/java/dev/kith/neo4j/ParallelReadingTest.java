package dev.kith.neo4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kith.neo4j.Probe.Seen;
import dev.kith.neo4j.call.Host;
import dev.kith.testing.EmbeddedNeo4j;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.Transaction;

/** The twin of a parallel route is the caller's own reading. Most relationship ids of the store are unused. */
class ParallelReadingTest {
    private static final String LARGE_PART =
            "{relationshipTypes: 'R', relationshipWeightProperty: 'weight', defaultWeight: 9}";
    private static final String SMALL_PART = "{nodeLabels: 'A', orientation: 'REVERSE'}";

    private static EmbeddedNeo4j neo4j;

    @BeforeAll
    static void create() {
        assumeTrue(Host.get().cores.limit() > 1);
        neo4j = EmbeddedNeo4j.start(
                builder -> builder.setConfig(GraphDatabaseSettings.initial_default_database, "parallel"));
        column("""
                UNWIND range(0, 19999) AS id CREATE (n:A {id: id})
                WITH collect(n) AS nodes UNWIND range(0, 2999) AS i
                WITH nodes[i * i % 20000] AS a, nodes[i * 7 % 20000] AS b, i
                CREATE (a)-[:R {weight: 1 + i % 5}]->(b) RETURN count(*)""");
        column("CREATE (:B {id: -1}), (:B {id: -2}) RETURN 1");
        // The ids of a transaction that is rolled back stay unused.
        try (Transaction discarded = neo4j.getDatabase().beginTx()) {
            Node node = discarded.createNode();
            for (int first = 0; first < 80_000; first += 20_000) {
                for (int i = 0; i < 30_000; i++) {
                    node.createRelationshipTo(node, RelationshipType.withName("R"));
                }
                column("MATCH (a:B {id: -1}), (b:B {id: -2}) UNWIND range(1, 20000) AS i CREATE (a)-[:R {at: i + "
                        + first + "}]->(b) RETURN count(*)");
            }
        }
        column("MATCH (a:B {id: -1}), (b:A {id: 5}) CREATE (a)-[:OTHER]->(b) RETURN count(*)");
        column("MATCH (:A)-[r]->() WITH r LIMIT 10 DELETE r RETURN count(*)");
    }

    @AfterAll
    static void stop() {
        if (neo4j != null) {
            neo4j.close();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", LARGE_PART, SMALL_PART})
    void givesWhatTheCallerReadsAlone(String projection) {
        Seen parallel = look("", projection);
        Seen alone = look("CREATE (n) DELETE n WITH 1 AS holdsLocks", projection);

        assertThat(parallel.calls()).doesNotContain("getAllRelationships", "findRelationships");
        assertThat(parallel.arcs()).isEqualTo(alone.arcs());
        assertThat(parallel.labels()).isEqualTo(alone.labels());
        assertArrayEquals(alone.relationships().ids(), parallel.relationships().ids());
    }

    @Test
    void seesTheCallersOwnChanges() {
        String change = "MATCH (a:A {id: 1}), (b:A {id: 2}) CREATE (a)-[:R]->(b) WITH 1 AS changed";

        assertThat(look(change, "{}").arcs()).contains("1>2");
    }

    @Test
    void readsEachRelationshipOfAStoreWithLargeGapsOnce() {
        Seen seen = look("", "{nodeLabels: 'B', relationshipTimeProperty: 'at'}");

        assertThat(seen.calls()).doesNotContain("getAllRelationships", "findRelationships");
        long[] expectedIds = column("MATCH (:B)-[r]->(:B) RETURN id(r) ORDER BY r.at").stream()
                .mapToLong(Long.class::cast)
                .toArray();
        assertArrayEquals(expectedIds, seen.relationships().ids());
        assertThat(Arrays.stream(expectedIds).max().orElseThrow()).isGreaterThan(2L * expectedIds.length);
    }

    @Test
    void namesARelationshipThatLacksItsWeight() {
        assertThatThrownBy(() -> look("", "{nodeLabels: 'B', relationshipWeightProperty: 'weight'}"))
                .hasMessageContaining("The weight 'weight' is missing on the relationship with elementId");
    }

    @Test
    void scansInParallelWithoutTheIndexOfTypes() {
        String index = "SHOW LOOKUP INDEXES YIELD name, entityType WHERE entityType = 'RELATIONSHIP' RETURN name";
        column("DROP INDEX " + column(index).get(0));
        try {
            assertThat(look("", "{}").calls()).doesNotContain("getAllRelationships");
        } finally {
            column("CREATE LOOKUP INDEX FOR ()-[r]-() ON EACH type(r)");
            column("CALL db.awaitIndexes()");
        }
    }

    /** What the clauses before the probe change is rolled back. */
    private static Seen look(String clauses, String projection) {
        try (Transaction transaction = neo4j.getDatabase().beginTx()) {
            String query = clauses + " CALL test.probe(" + projection + ") YIELD node RETURN node.id AS id";
            return Probe.look(
                    () -> transaction.execute(query).columnAs("id").stream().toList());
        }
    }

    private static List<Object> column(String query) {
        return neo4j.getDatabase()
                .executeTransactionally(
                        query,
                        Map.of(),
                        result -> result.stream()
                                .map(row -> row.values().iterator().next())
                                .toList());
    }
}
