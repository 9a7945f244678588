package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.map;
import static dev.kith.neo4j.Database.row;
import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Database.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.graphdb.Transaction;

class OnlyMissingTest {
    private static final String OLD_VECTORS = "MATCH (n:Member) RETURN n.vector ORDER BY n.id";

    @BeforeEach
    void load() {
        Database.loadKarate();
    }

    @ParameterizedTest
    @ValueSource(strings = {"caller", "batches"})
    void newNodesJoinTheirNeighboursAndNoOldOneMoves(String commit) {
        rows("CALL kith.embed.write({}, {embeddingDimension: 8, writeProperty: 'vector'})");
        List<Object> before = column(OLD_VECTORS);
        rows("MATCH (n {id: 16}) CREATE (n)-[:KNOWS]->(:New)-[:KNOWS]->(:New {id: 40}), (:New)-[:KNOWS]->(:New)");
        Map<String, Object> summary = row(call("commit: '" + commit + "'"));
        assertThat(summary)
                .containsEntry("method", "neighbours")
                .containsEntry("embeddingDimension", 8L)
                .containsEntry("nodePropertiesWritten", 2L)
                .containsEntry("nodesSkipped", 2L);
        assertThat(summary.get("warnings").toString()).contains("2 of 4 nodes", "no path");
        assertThat(column(OLD_VECTORS)).isEqualTo(before);
        assertThat(cosine(16, 40)).isGreaterThan(0.999);
        assertThat(row("CALL kith.embed.write({}, $p0)", map(summary, "configuration")))
                .containsEntry("nodePropertiesWritten", 0L);
    }

    @Test
    void vectorsOfAnyOriginReachTargetsThroughNodesThatHaveNone() {
        Database.clear();
        rows("""
                UNWIND range(0, 3) AS topic CREATE (p:Paper {topic: topic})
                WITH topic, p UNWIND range(0, 4) AS i
                CREATE (p)<-[:WROTE]-(:Author {id: 5 * topic + i, vector: [cos(topic), sin(topic)]})""");
        rows("MATCH (p:Paper {topic: 2}) CREATE (p)<-[:WROTE]-(:Author {id: 40})");
        assertThat(row(call("targetLabels: 'Author'"))).containsEntry("nodePropertiesWritten", 1L);
        assertThat(cosine(10, 40)).isGreaterThan(0.999);
        assertThat(value("MATCH (p:Paper) RETURN count(p.vector)")).isEqualTo(0L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"kind: 'role'", "method: 'orbits', raw: true", "method: 'sgc', featureProperties: 'x'"})
    void aMethodWithAFixedSpaceGivesWhatAFullRunWould(String keys) {
        rows("MATCH (n) SET n.x = n.id");
        rows("CALL kith.embed.write({}, {writeProperty: 'vector', " + keys + "})");
        List<Object> before = column(OLD_VECTORS);
        rows("MATCH (n {id: 16}) CREATE (n)-[:KNOWS]->(:New {x: 3})");
        assertThat(row(call(keys))).containsEntry("nodePropertiesWritten", 1L);
        assertThat(column(OLD_VECTORS)).isEqualTo(before);
        assertThat(value("MATCH (n:New) RETURN n.vector"))
                .isEqualTo(value("CALL kith.embed.stream({}, {targetLabels: 'New', " + keys
                        + "}) YIELD embedding RETURN embedding"));
    }

    @Test
    void aModelPlacesNewNodesInItsOwnSpaceOnly() {
        String train = "CALL kith.embed.train({}, {method: 'xNetMF', embeddingDimension: 8, randomSeed: $p0})"
                + " YIELD model RETURN model";
        Object model = value(train, 1);
        Object another = value(train.replace("xNetMF", "signature"), 2);
        rows("CALL kith.embed.write({}, {model: $p0, writeProperty: 'vector'})", model);
        rows("MATCH (n {id: 0}) CREATE (n)-[:KNOWS]->(:New {id: 40})");
        assertRefused(call("model: '" + another + "'"), "another space");
        assertThat(row(call("model: $p0"), model)).containsEntry("nodePropertiesWritten", 1L);
        assertThat(cosine(11, 40)).as("the other leaf of that node").isGreaterThan(0.99);
    }

    @Test
    void roleVectorsAreAveragedOnlyOnRequest() {
        rows("CALL kith.embed.write({}, {kind: 'role', embeddingDimension: 16, writeProperty: 'vector'})");
        rows("MATCH (n {id: 0}) CREATE (n)-[:KNOWS]->(:New)");
        assertRefused(call("concurrency: 1"), "do not look like a community embedding", "kind: 'role'");
        assertRefused(call("method: 'xNetMF'"), "other vectors", "another space");
        assertRefused(call("method: 'orbits'"), "holds 16", "another space");
        assertRefused(call("kind: 'role', embeddingDimension: 8"), "gives 8 values", "holds 16");
        assertThat(row(call("kind: 'role'"))).containsEntry("embeddingDimension", 16L);
        rows("MATCH (n:New) REMOVE n.vector");
        assertThat(row(call("kind: 'community'")).get("warnings").toString()).contains("do not look like");
    }

    @Test
    void mistakesAreNamed() {
        assertRefused(call("concurrency: 1"), "No node", "without onlyMissing");
        rows("MATCH (n) WHERE n.id < 30 SET n.vector = 'text'");
        assertRefused(call("concurrency: 1"), "holds 'text'");
        rows("MATCH (n) WHERE n.id < 30 SET n.vector = [0.0, 0.0]");
        assertRefused(call("concurrency: 1"), "all zero");
        assertRefused(call("method: 'node2vec'"), "method has no effect");
        assertRefused(call("embeddingDimension: 2"), "embeddingDimension has no effect");
        assertRefused(call("overwrite: true"), "overwrite has no effect");
        assertRefused("CALL kith.embed.stream({}, {onlyMissing: true})", "belongs to kith.embed.write");
        assertRefused("CALL kith.roles.write({}, {onlyMissing: true})", "belongs to kith.embed.write");
        rows("MATCH (n {id: 29}) SET n.vector = [1.0]");
        assertRefused(call("concurrency: 1"), "the same length");
    }

    @Test
    void aNamedGraphsOwnPropertyHidesNoStoredVector() {
        rows("CALL kith.embed.write({}, {embeddingDimension: 8, writeProperty: 'vector'})");
        rows("MATCH (n {id: 5}) REMOVE n.vector");
        rows("CALL kith.graph.project('g')");
        rows("CALL kith.embed.mutate('g', {embeddingDimension: 4, mutateProperty: 'vector'})");
        String call = "CALL kith.embed.write('g', {writeProperty: 'vector', onlyMissing: true})";
        assertThat((Long) row(call.replace("write(", "estimate(")).get("bytes")).isPositive();
        assertThat(row(call)).containsEntry("nodePropertiesWritten", 1L).containsEntry("embeddingDimension", 8L);
    }

    @Test
    void aVectorThatArrivesDuringTheCallIsKept() {
        rows("CALL kith.embed.write({}, {embeddingDimension: 8, writeProperty: 'vector'})");
        rows("MATCH (n {id: 5}) REMOVE n.vector");
        CompletableFuture<Map<String, Object>> summary;
        try (Transaction other = Database.service().beginTx()) {
            other.execute("MATCH (n {id: 5}) SET n.vector = [7.0]").close();
            summary = CompletableFuture.supplyAsync(() -> row(call("commit: 'caller'")));
            CompletableFuture<Map<String, Object>> started = summary;
            Database.waitUntil(() -> started.isDone()
                    || !rows("SHOW TRANSACTIONS WHERE status STARTS WITH 'Blocked'")
                            .isEmpty());
            other.commit();
        }
        assertThat(summary.join()).containsEntry("nodePropertiesWritten", 0L);
        assertThat(value("MATCH (n {id: 5}) RETURN n.vector")).isEqualTo(List.of(7.0));
    }

    private static String call(String keys) {
        return "CALL kith.embed.write({}, {writeProperty: 'vector', onlyMissing: true, " + keys + "})";
    }

    private static double cosine(int a, int b) {
        Object similarity =
                value("MATCH (a {id: $p0}), (b {id: $p1}) RETURN vector.similarity.cosine(a.vector, b.vector)", a, b);
        return 2 * ((Number) similarity).doubleValue() - 1;
    }
}
