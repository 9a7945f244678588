package dev.kith.sandbox.safety;

import static dev.kith.sandbox.safety.Live.BIG;
import static dev.kith.sandbox.safety.Live.SMALL;
import static dev.kith.sandbox.safety.Live.WRITE_BIG;
import static dev.kith.sandbox.safety.Live.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.neo4j.driver.Transaction;

/** A write neither hangs nor loses anything. The timeout only catches a hang. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class WritingChecks {
    private final Live live = Live.shared();

    @AfterEach
    void cleanUp() {
        live.server().query("MATCH (n:New) DETACH DELETE n");
        live.remove("vector");
        assertThat(live.reservedBytes()).isZero();
    }

    /** No node has {@code x} before the query, so reading it shows that the call sees the change. */
    @ParameterizedTest
    @CsvSource({"Small, 2000, auto", "Small, 2000, batches", "Big, 100000, auto", "Big, 100000, batches"})
    void afterASetInTheSameQuery(String label, int size, String commit) {
        Record summary = live.row("""
                MATCH (n:%1$s) SET n.x = 7 WITH count(*) AS c
                CALL kith.embed.write({nodeLabels: '%1$s'},
                  {method: 'fastRP', embeddingDimension: 8, featureProperties: 'x', propertyRatio: 0.5,
                   writeProperty: 'vector', commit: '%2$s'})
                YIELD nodePropertiesWritten RETURN nodePropertiesWritten""".formatted(label, commit));
        assertThat(summary.get(0).asInt()).isEqualTo(size);
        assertThat(live.holdersOf("vector")).isEqualTo(size);
        live.remove("x");
    }

    @ParameterizedTest
    @CsvSource({"Small, 2000, auto", "Big, 100000, auto", "Big, 100000, batches"})
    void afterACreateInTheSameQuery(String label, int size, String commit) {
        live.row("""
                MATCH (old:%1$s {id: 5}) CREATE (old)-[:LINK]->(:%1$s:New)-[:LINK]->(:%1$s:New) WITH 1 AS done
                CALL kith.embed.write({nodeLabels: '%1$s'},
                  {method: 'fastRP', embeddingDimension: 16, writeProperty: 'vector', commit: '%2$s'})
                YIELD nodeCount RETURN nodeCount""".formatted(label, commit));
        assertThat(live.holdersOf("vector")).isEqualTo(size + 2);
    }

    /** Neither the vectors nor their transaction would fit this heap at once. */
    @Test
    void aLargeWriteAfterAChangeToOneNode() {
        live.row("MATCH (n:Big {id: 50000}) SET n.x = 1 WITH n "
                + WRITE_BIG.replace("'vector'", "'vector', commit: 'batches'")
                + " YIELD commit RETURN commit");
        assertThat(live.holdersOf("vector")).isEqualTo(BIG);
        live.remove("x");
    }

    @ParameterizedTest
    @CsvSource({"Small, 2000, auto", "Big, 100000, caller"})
    void rollsBackWithItsCaller(String label, int size, String commit) {
        try (Session session = live.server().driver().session();
                Transaction transaction = session.beginTransaction()) {
            Record summary = transaction.run("""
                            CALL kith.embed.write({nodeLabels: '%s'},
                              {method: 'fastRP', embeddingDimension: 16, writeProperty: 'vector', commit: '%s'})""".formatted(label, commit)).single();
            assertThat(summary.get("commit").asString()).isEqualTo("caller");
            assertThat(summary.get("nodePropertiesWritten").asInt()).isEqualTo(size);
            transaction.rollback();
        }
        assertThat(live.holdersOf("vector")).isZero();
    }

    @Test
    void waitsForAThirdPartysLockAndSkipsTheNodeThatItDeletes() {
        // The highest key puts the node in the last batch, whichever store id it gets.
        live.server().query("MATCH (n:Big {id: 5}) CREATE (n)-[:LINK]->(:Big:New {id: %d})".formatted(BIG));
        CompletableFuture<List<Record>> call;
        try (Session session = live.server().driver().session();
                Transaction deleting = session.beginTransaction()) {
            deleting.run("MATCH (n:New) DETACH DELETE n").consume();
            call = live.begin(WRITE_BIG.replace("'Big'", "'Big', nodeKeyProperty: 'id'"));
            eventually().until(() -> live.holdersOf("vector") > BIG / 2);
            assertThat(call).isNotDone();
            deleting.commit();
        }
        Record summary = call.join().get(0);
        assertThat(summary.get("commit").asString()).isEqualTo("batches");
        assertThat(summary.get("nodesSkipped").asInt()).isEqualTo(1);
        assertThat(summary.get("nodePropertiesWritten").asInt()).isEqualTo(BIG).isEqualTo(live.holdersOf("vector"));
    }

    @Test
    void aFailedBatchSaysHowFarItCameAndARerunFinishes() {
        live.server().query("MATCH (n:Big) WHERE n.id IN [80000, 80001] SET n:Keyed");
        live.server().query("CREATE CONSTRAINT keyed FOR (n:Keyed) REQUIRE n.vector IS UNIQUE");
        String write = "CALL kith.roles.write({nodeLabels: 'Big', nodeKeyProperty: 'id'},"
                + " {roleCount: 1, writeProperty: 'vector', commit: 'batches', overwrite: true})";
        Throwable failure = catchThrowable(() -> live.row(write));
        live.server().query("DROP CONSTRAINT keyed");
        assertThat(live.holdersOf("vector")).isBetween(1, BIG - 1);
        assertThat(failure)
                .hasMessageContainingAll(
                        String.format(Locale.ROOT, "after %,d of 100,000 nodes", live.holdersOf("vector")),
                        "Run the same call again",
                        "already exists");
        live.row(write);
        assertThat(live.holdersOf("vector")).isEqualTo(BIG);
    }

    /** The method is one that never ends, so each refusal comes before computing. */
    @Test
    void refusesBeforeComputing() {
        String write = Live.ENDLESS.replace("stats", "write").replace("1000})", "1000, writeProperty: '%s'})");
        live.server().query("MATCH (n:Small {id: 1999}) SET n.name = 'Ada'");
        assertThatThrownBy(() -> live.row(write.formatted("name"))).hasMessageContainingAll("'Ada'", "overwrite");
        live.server()
                .query(
                        "CREATE VECTOR INDEX narrow FOR (n:Small) ON n.narrow OPTIONS {indexConfig: {`vector.dimensions`: 8, `vector.quantization.type`: 'scalar'}}");
        assertThatThrownBy(() -> live.row(write.formatted("narrow"))).hasMessageContaining("has 8 dimensions");
        assertThatThrownBy(() -> live.row(
                        "CALL kith.roles.write({nodeLabels: 'Small'}, {featureProperties: 'id', writeProperty: 'id'})"))
                .hasMessageContaining("its own input");
    }

    @Test
    void aVectorIndexFindsWhatWasWrittenUnderTheCallersLocks() {
        live.server().query("""
                CREATE VECTOR INDEX nearest FOR (n:Small) ON n.vector
                OPTIONS {indexConfig: {`vector.dimensions`: 128, `vector.quantization.type`: 'scalar'}}""");
        try {
            live.server().query("CALL db.awaitIndexes()");
            live.row("""
                    MATCH (n:Small) SET n.x = 1 WITH count(*) AS nodeCount
                    CALL kith.embed.write({nodeLabels: 'Small', nodeKeyProperty: 'id'}, {writeProperty: 'vector', commit: 'batches'})
                    YIELD commit RETURN commit""");
            assertThat(live.value("""
                    MATCH (source:Small {id: 7})
                    MATCH (n:Small) SEARCH n IN (VECTOR INDEX nearest FOR source.vector LIMIT 100)
                    RETURN collect(n.id)""").asList()).hasSize(100).contains(7L);
        } finally {
            live.server().query("DROP INDEX nearest");
            live.remove("x");
        }
    }

    @Test
    void everyMethodWritesEveryNode() {
        live.server().query("""
                UNWIND range(0, 76, 4) AS id
                CREATE (a:New {id: id, class: 0})-[:LINK {time: id}]->(:New {id: id + 1, class: 1})
                  -[:LINK {time: id + 1}]->(:New {id: id + 2, class: 0})-[:LINK {time: id + 2}]->(a)
                  -[:LINK {time: id + 3}]->(:New {id: id + 3, class: 1})""");
        List<Record> methods =
                live.server().query("CALL kith.methods() YIELD job, method, needs WHERE NOT job CONTAINS '.' RETURN *");

        assertThat(methods).isNotEmpty().allSatisfy(method -> {
            live.server().query("MATCH (n:New) REMOVE n.result");
            live.row(Live.call(method, "write", "New", ", writeProperty: 'result'"));
            assertThat(live.value("MATCH (n:New) RETURN count(n.result)").asInt())
                    .isEqualTo(80);
        });
    }

    @Test
    void aRerunLeavesNoVectorOnANodeThatItSkips() {
        String write =
                "CALL kith.embed.write({nodeLabels: 'Small'}, {writeProperty: 'vector', commit: 'batches', overwrite: true})";
        live.server().query("MATCH (n:Small {id: 5}) CREATE (n)-[:LINK]->(:Small:New)");
        live.row(write);
        assertThat(live.holdersOf("vector")).isEqualTo(SMALL + 1);
        live.server().query("MATCH (:New)-[link]-() DELETE link");
        assertThat(live.row(write).get("nodesSkipped").asInt()).isEqualTo(1);
        assertThat(live.value("MATCH (n:New) RETURN n.vector").isNull()).isTrue();
    }
}
