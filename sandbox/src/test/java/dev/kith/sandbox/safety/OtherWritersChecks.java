package dev.kith.sandbox.safety;

import static dev.kith.sandbox.safety.Live.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.exceptions.Neo4jException;

/** The database changes under Kith's calls. The timeout only catches a hang. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class OtherWritersChecks {
    private final Live live = Live.shared();

    @AfterEach
    void cleanUp() {
        live.server().query("CALL kith.graph.drop('g', false)");
        live.server().query("MATCH (n:Changing) CALL (n) { DETACH DELETE n } IN TRANSACTIONS");
        assertThat(live.reservedBytes()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"caller", "batches"})
    void aNodeThatTakesOverADeletedIdGetsNoValue(String commit) {
        live.load("Changing", 1000);
        live.row("CALL kith.graph.project('g', {nodeLabels: 'Changing'})");
        live.row("CALL kith.embed.mutate('g', {kind: 'role', mutateProperty: 'kept'})");
        List<Object> freed = live.value(
                        "MATCH (n:Changing) WHERE n.id >= 400 WITH n, elementId(n) AS id DETACH DELETE n RETURN collect(id)")
                .asList();
        createUntilReused(freed);

        Record summary = live.row(
                "CALL kith.embed.write('g', {kind: 'role', writeProperty: 'fresh', commit: '%s'})".formatted(commit));
        assertThat(summary.get("nodesSkipped").asInt()).isEqualTo(600);
        live.row("CALL kith.graph.nodeProperties.write('g', 'kept', {commit: '%s'})".formatted(commit));
        assertThat(List.of(live.holdersOf("fresh"), live.holdersOf("kept"))).containsOnly(400);
        for (String stream : List.of("kith.roles.stream('g')", "kith.graph.nodeProperties.stream('g', 'kept')")) {
            assertThat(live.value("CALL " + stream + " YIELD node RETURN collect(node.heir IS NULL)")
                            .asList())
                    .hasSize(400)
                    .containsOnly(true);
        }
    }

    @Test
    void theIdsOfARolledBackProjectionGetNoValue() {
        List<Object> freed;
        try (Session session = live.server().driver().session();
                Transaction transaction = session.beginTransaction()) {
            freed = transaction
                    .run("UNWIND range(1, 500) AS i CREATE (a:Changing)-[:LINK]->(:Changing) RETURN elementId(a)")
                    .list(row -> row.get(0).asObject());
            transaction
                    .run("CALL kith.graph.project('g', {nodeLabels: 'Changing'})")
                    .consume();
            transaction.rollback();
        }
        createUntilReused(freed);
        live.row("CALL kith.communities.write('g', {writeProperty: 'fresh'})");
        assertThat(live.holdersOf("fresh")).isZero();
    }

    @Test
    void projectionsStaySoundAndWritesFinish() {
        live.load("Changing", 5000);
        AtomicBoolean done = new AtomicBoolean();
        List<CompletableFuture<Integer>> writers = Stream.of(
                        """
                        MATCH (a:Changing) WHERE rand() < 0.02
                        CREATE (a)-[:LINK]->(b:Changing {id: -1})-[:LINK]->(:Changing {id: -1})-[:LINK]->(a)""",
                        "MATCH (n:Changing {id: -1}) DETACH DELETE n",
                        "MATCH (n:Changing) WHERE n.id % 50 = 0 WITH n ORDER BY n.id DESC SET n.touched = rand()")
                .map(query ->
                        CompletableFuture.supplyAsync(() -> repeat(query, done), task -> new Thread(task).start()))
                .toList();
        try {
            for (int round = 0; round < 8; round++) {
                Record sums = live.row("""
                        CALL kith.graph.project('g', {nodeLabels: 'Changing'}) YIELD relationshipCount
                        CALL kith.embed.mutate('g', {method: 'orbits', raw: true, mutateProperty: 'o'}) YIELD nodeCount
                        CALL kith.graph.nodeProperties.stream('g', 'o') YIELD value
                        RETURN relationshipCount, sum(value[0]) AS degrees, all(count IN collect(
                          reduce(least = 0, c IN value | CASE WHEN c < least THEN c ELSE least END)) WHERE count = 0) AS sound""");
                assertThat(sums.get("sound").asBoolean())
                        .as("no orbit count is negative")
                        .isTrue();
                assertThat(sums.get("degrees").asLong())
                        .isBetween(25_000L, 2 * sums.get("relationshipCount").asLong());
                live.row("CALL kith.graph.drop('g')");
                live.row("CALL kith.embed.write({nodeLabels: 'Changing'},"
                        + " {method: 'fastRP', writeProperty: 'v%d', commit: 'batches'})".formatted(round));
                assertThat(live.value("MATCH (n:Changing) WHERE n.id >= 0 RETURN count(n.v%d)".formatted(round))
                                .asInt())
                        .isEqualTo(5000);
            }
        } finally {
            done.set(true);
        }
        assertThat(writers).allSatisfy(writer -> assertThat(writer.join()).isPositive());
    }

    /** Gives the number of commits. These writers also collide with each other, and just try again. */
    private int repeat(String query, AtomicBoolean done) {
        int commits = 0;
        while (!done.get()) {
            try {
                live.server().query(query);
                commits++;
            } catch (Neo4jException collision) {
                assertThat(collision.code()).containsAnyOf("DeadlockDetected", "EntityNotFound");
            }
        }
        return commits;
    }

    private void createUntilReused(List<Object> freed) {
        String create = """
                UNWIND range(1, 2000) AS i CREATE (n:Changing {heir: true})
                WITH n WHERE elementId(n) IN $freed RETURN count(n)""";
        eventually()
                .until(() -> live.server()
                                .query(create, Map.of("freed", freed))
                                .get(0)
                                .get(0)
                                .asInt()
                        > 0);
    }
}
