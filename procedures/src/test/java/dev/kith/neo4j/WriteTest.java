package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.row;
import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Database.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.graphdb.Transaction;

class WriteTest {
    private static final String VECTOR_INDEX = "CREATE VECTOR INDEX vectors FOR (n:Member) ON n.vector"
            + " OPTIONS {indexConfig: {`vector.dimensions`: 128, `vector.quantization.type`: 'scalar'}}";

    @BeforeEach
    void load() {
        Database.loadKarate();
    }

    @ParameterizedTest
    @CsvSource({"community, caller", "role, batches"})
    void writtenVectorsAreFloatsThatAVectorIndexFinds(String kind, String commit) {
        rows(VECTOR_INDEX);
        rows("CALL db.awaitIndexes()");

        rows("CALL kith.embed.write({}, {kind: $p0, commit: $p1, writeProperty: 'vector'})", kind, commit);

        assertThat(row("MATCH (n {id: 0}) RETURN n.vector AS vector").get("vector"))
                .isInstanceOf(float[].class);
        assertThat(
                        column(
                                "MATCH (n {id: 0}) MATCH (m:Member) SEARCH m IN (VECTOR INDEX vectors FOR n.vector LIMIT 34) SCORE AS score RETURN m.id ORDER BY score DESC"))
                .hasSize(34)
                .startsWith(0L);
    }

    @Test
    void refusesAnotherDimensionUnderAVectorIndexEvenWithOverwrite() {
        rows(VECTOR_INDEX);

        assertRefused(
                "CALL kith.embed.write({}, {embeddingDimension: 16, writeProperty: 'vector', overwrite: true})",
                "'vectors'",
                "has 128 dimensions",
                "gives 16",
                "Match its dimension");
        assertRefused("CALL kith.embed.write({}, {method: 'refex', writeProperty: 'vector'})", "has 128 dimensions");
        rows("CALL kith.graph.project('g')");
        rows("CALL kith.embed.mutate('g', {embeddingDimension: 16, mutateProperty: 'vector'})");
        assertRefused("CALL kith.graph.nodeProperties.write('g', 'vector')", "has 128 dimensions");
    }

    @Test
    void anIndexOnAnotherLabelIsNoObstacle() {
        rows(VECTOR_INDEX.replace("Member", "Document"));

        assertThat(row("CALL kith.embed.write({}, {embeddingDimension: 16, writeProperty: 'vector'})"))
                .containsEntry("nodePropertiesWritten", 34L);
    }

    @Test
    void rawOrbitsAreWrittenAsIntegers() {
        rows("CALL kith.embed.write({}, {method: 'orbits', raw: true, writeProperty: 'orbits'})");

        assertThat(row("MATCH (n {id: 0}) RETURN n.orbits AS orbits").get("orbits"))
                .isInstanceOf(long[].class);
        assertThat(column("MATCH (n) RETURN n.orbits[0] = COUNT { (n)--() }")).containsOnly(true);
    }

    @Test
    void replacesAnotherTypeOfValueOnlyWithOverwrite() {
        rows("MATCH (n {id: 33}) SET n.role = 'president'");

        assertRefused(
                "CALL kith.roles.write({}, {writeProperty: 'role', commit: 'batches'})",
                "'president'",
                "overwrite: true");
        rows("CALL kith.roles.write({}, {writeProperty: 'role', overwrite: true})");
        assertThat(row("CALL kith.roles.write({}, {writeProperty: 'role'})"))
                .containsEntry("nodePropertiesWritten", 34L);
    }

    @Test
    void refusesToReplaceAUniqueKey() {
        rows("CREATE CONSTRAINT ids FOR (n:Member) REQUIRE n.id IS UNIQUE");

        assertRefused("CALL kith.communities.write({}, {writeProperty: 'id'})", "constraint 'ids'", "Choose another");
    }

    @ParameterizedTest
    @ValueSource(strings = {"caller", "batches"})
    void aNodeThatCannotBeEmbeddedIsCountedAndLosesItsOldVectorWithOverwrite(String commit) {
        rows("CREATE (:Loner {vector: [1.0]})");

        Map<String, Object> summary =
                row("CALL kith.embed.write({}, {writeProperty: 'vector', commit: $p0, overwrite: true})", commit);

        assertThat(summary).containsEntry("nodesSkipped", 1L).containsEntry("nodePropertiesWritten", 34L);
        assertThat(summary.get("warnings").toString()).contains("1 of 35 nodes", "no relationships");
        assertThat(value("MATCH (n:Loner) RETURN n.vector")).isNull();
    }

    @Test
    void touchesNoNodeButTheTargets() {
        rows("MATCH (n) SET n.vector = 'mine'");
        rows("MATCH (n {id: 0}) SET n:Founder REMOVE n.vector");

        rows("CALL kith.embed.write({}, {writeProperty: 'vector', targetLabels: 'Founder'})");

        assertThat(value("MATCH (n {vector: 'mine'}) RETURN count(n)")).isEqualTo(33L);
        assertThat(value("MATCH (n:Founder) RETURN size(n.vector)")).isEqualTo(128L);
    }

    @Test
    void aWriteInTheCallersTransactionIsUndoneWithIt() {
        try (Transaction transaction = Database.service().beginTx()) {
            assertThat(transaction
                            .execute("CALL kith.embed.write({}, {writeProperty: 'vector'})")
                            .next())
                    .containsEntry("nodePropertiesWritten", 34L);
            transaction.rollback();
        }

        assertThat(value("MATCH (n) RETURN count(n.vector)")).isEqualTo(0L);
    }

    @Test
    void batchesLeaveTheCallersNewNodesToItsTransaction() {
        assertThat(value("""
                CREATE (:Member)-[:KNOWS]->(:Member) WITH 1 AS done
                CALL kith.communities.write({}, {writeProperty: 'community', commit: 'batches'})
                YIELD warnings RETURN warnings[0]""")).asString().contains("2 nodes", "caller's transaction");
        assertThat(value("MATCH (n) RETURN count(n.community)")).isEqualTo(36L);
    }
}
