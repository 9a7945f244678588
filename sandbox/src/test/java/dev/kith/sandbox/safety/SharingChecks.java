package dev.kith.sandbox.safety;

import static dev.kith.sandbox.safety.Live.ENDLESS;
import static dev.kith.sandbox.safety.Live.assertFails;
import static dev.kith.sandbox.safety.Live.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;

/** Kith shares a heap of 512 MB, the cores and the database with others. The timeout only catches a hang. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class SharingChecks {
    private final Live live = Live.shared();

    @AfterEach
    void nothingIsLeft() {
        live.server().query("CALL kith.graph.drop('mine', false)");
        live.assertIdle();
    }

    @Test
    void anOversizedCallIsRefusedWithTheFigures() {
        String call = "CALL kith.embed.%s({nodeLabels: 'Big'}, {method: 'fastRP', embeddingDimension: 4096})";
        assertThat(live.row(call.formatted("estimate")).get("bytes").asLong()).isGreaterThan(1L << 31);
        assertThatThrownBy(() -> live.row(call.formatted("stats")))
                .hasMessageMatching(".*needs [\\d.]+ GiB, and [\\d.]+ MiB of Kith's [\\d.]+ MiB is available.*");
    }

    @Test
    void namedGraphsFillTheBudgetAndNotTheHeap() {
        live.row("CALL kith.graph.project('mine', {nodeLabels: 'Big'})");
        assertThatThrownBy(() -> live.server().query("""
                        UNWIND range(1, 100) AS i
                        CALL kith.embed.mutate('mine', {method: 'fastRP', embeddingDimension: 32, mutateProperty: 'v' + i})
                        YIELD nodeCount RETURN count(*)""")).hasMessageContainingAll("Not enough memory", "drop a graph");
    }

    @Test
    void valuesFarLargerThanTheFirstOneDoNotOverrunTheHeap() {
        live.server().query("""
                MATCH (n:Small) CALL (n) { SET n.text = CASE n.id WHEN 0 THEN '' ELSE $text END } IN TRANSACTIONS OF 100 ROWS""", Map.of("text", "x".repeat(70_000)));
        assertThatThrownBy(() ->
                        live.row("CALL kith.graph.project('mine', {nodeLabels: 'Small', nodeProperties: 'text'})"))
                .hasMessageContaining("Not enough memory");
        live.server().query("MATCH (n:Small) CALL (n) { REMOVE n.text } IN TRANSACTIONS OF 100 ROWS");
    }

    @Test
    void aWriteTooLargeForTheCallersTransactionNamesTheWayOut() {
        assertThatThrownBy(() -> live.row(Live.WRITE_BIG.replace("'vector'", "'vector', commit: 'caller'")))
                .hasMessageContainingAll("Not enough memory", "commit: 'batches'");
    }

    /** The result fits Kith's budget, and the changes alone stop at Neo4j's limit; the two together exceed the heap. */
    @Test
    void aStreamFollowedBySetIsRefusedByNeo4j() {
        assertThatThrownBy(() -> live.server().query("""
                        CALL kith.relationships.embed.stream({nodeLabels: 'Big'}, {method: 'hadamard', embeddingDimension: 104})
                        YIELD relationship, embedding SET relationship.v = embedding""")).hasMessageContaining("dbms.memory.transaction.total.max");
    }

    @Test
    void sixteenCallsAtOnceFinishOrAreRefused() {
        List<String> calls = List.of(
                "embed.stats({nodeLabels: 'Big'}, {method: 'fastRP', embeddingDimension: 48})",
                "embed.write({nodeLabels: 'Big'}, {kind: 'role', embeddingDimension: 32, writeProperty: 'crowded'})",
                "roles.stats({nodeLabels: 'Big'})",
                "communities.stats({nodeLabels: 'Big'})");
        List<CompletableFuture<String>> outcomes = IntStream.range(0, 16)
                .mapToObj(i -> live.begin("CALL kith." + calls.get(i % 4))
                        .handle((rows, failure) -> failure == null ? "finished" : failure.getMessage()))
                .toList();
        assertThat(outcomes.stream().map(CompletableFuture::join))
                .contains("finished")
                .allSatisfy(outcome -> assertThat(outcome).containsAnyOf("finished", "Not enough memory"));
        live.remove("crowded");
    }

    @Test
    void longCallsShareBoundedThreadsShowProgressAndLetOthersThrough() {
        List<CompletableFuture<List<Record>>> calls =
                IntStream.range(0, 8).mapToObj(i -> live.begin(ENDLESS)).toList();
        String training = "SHOW TRANSACTIONS YIELD transactionId, statusDetails"
                + " WHERE statusDetails =~ 'kith.embed.stats: training \\\\d+%'";
        List<Record> running = eventually().until(() -> live.server().query(training), rows -> rows.size() == 8);

        int maxThreads = live.row("CALL kith.version()").get("maxThreads").asInt();
        assertThat(live.threadDump().lines().filter(line -> line.startsWith("\"kith-worker")))
                .hasSizeBetween(1, maxThreads);
        assertThat(live.value("MATCH (:Big {id: 1})-->(n) RETURN count(n)").asInt())
                .isEqualTo(3);
        assertThat(live.row("CALL kith.communities.stats({nodeLabels: 'Small'})")
                        .get("nodeCount")
                        .asInt())
                .isEqualTo(Live.SMALL);
        eventually().until(() -> Files.readString(live.server().userLog()).contains("kith.embed.stats: training"));

        running.forEach(row -> live.terminate(row.get("transactionId").asString()));
        calls.forEach(call -> assertFails(call, "terminated"));
    }

    @Test
    void aUserCanNeitherSeeNorUseNorDropAnothersGraph() {
        live.row("CALL kith.graph.project('mine', {nodeLabels: 'Small', nodeProperties: 'id'})");
        live.server().query("CREATE USER guest SET PASSWORD 'guest-password' CHANGE NOT REQUIRED");
        try (Driver driver = live.server().connectAs("guest", "guest-password");
                Session guest = driver.session()) {
            assertThat(guest.run("CALL kith.graph.list()").list()).isEmpty();
            for (String call : List.of(
                    "embed.stream('mine')",
                    "roles.estimate('mine')",
                    "graph.nodeProperties.stream('mine', 'id')",
                    "graph.nodeProperties.drop('mine', 'id')",
                    "graph.drop('mine')")) {
                assertThatThrownBy(() -> guest.run("CALL kith." + call).list())
                        .hasMessageContainingAll("no graph named 'mine'", "There are no graphs");
            }
            guest.run("CALL kith.graph.project('mine', {nodeLabels: 'Big'})").consume();
            guest.run("CALL kith.graph.drop('mine')").consume();
        }
        assertThat(live.row("CALL kith.graph.list()").get("nodeCount").asInt()).isEqualTo(Live.SMALL);
    }

    @Test
    void allButWriteWorkInAReadTransaction() {
        try (Session session = live.server().driver().session()) {
            List<Integer> rowCounts = session.executeRead(transaction -> List.of(
                            "graph.project('mine', {nodeLabels: 'Big'})",
                            "communities.mutate('mine', {mutateProperty: 'community'})",
                            "roles.stats('mine', {featureProperties: 'id'})",
                            "embed.stream({nodeLabels: 'Small'})")
                    .stream()
                    .map(call -> transaction.run("CALL kith." + call).list().size())
                    .toList());
            assertThat(rowCounts).containsExactly(1, 1, 1, Live.SMALL);
            assertThatThrownBy(() -> session.executeRead(
                            transaction -> transaction.run(Live.WRITE_BIG).list()))
                    .hasMessageContaining("read access mode");
        }
        assertThat(live.holdersOf("vector")).isZero();
    }
}
