package dev.kith.sandbox.safety;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.sandbox.server.Installation;
import dev.kith.sandbox.server.Server;
import dev.kith.sandbox.server.ServerBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.neo4j.driver.Value;

/** A real server with a small heap and two graphs, and the ways in which tests watch and disturb its calls. */
record Live(Server server) {
    static final String PASSWORD = "test-password";
    static final int BIG = 100_000;
    static final int SMALL = 2_000;

    /** A call that would train for days. */
    static final String ENDLESS =
            "CALL kith.embed.stats({nodeLabels: 'Small'}, {method: 'node2vec', walksPerNode: 10000, iterations: 1000})";

    /** Large enough to be written in batches by default. */
    static final String WRITE_BIG =
            "CALL kith.embed.write({nodeLabels: 'Big'}, {method: 'fastRP', writeProperty: 'vector'})";

    /** Only to catch a hang; the benchmark measures how soon a call stops. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static Live shared;

    /** The server of all tests that need no restart. It ends with this JVM. */
    static synchronized Live shared() {
        if (shared == null) {
            shared = start(builder().authentication(PASSWORD));
            shared.load("Big", BIG);
            shared.load("Small", SMALL);
        }
        return shared;
    }

    /** Running out of memory ends this server, and so fails the test. */
    static ServerBuilder builder() {
        return Server.builder()
                .heap("512m")
                .setting("db.transaction.monitor.check.interval", "100ms")
                .jvmFlags(List.of("-XX:+ExitOnOutOfMemoryError"));
    }

    /** For a server that does little but start, which the optimizing compiler only slows. */
    static ServerBuilder shortLived() {
        return builder().jvmFlags(List.of("-XX:TieredStopAtLevel=1"));
    }

    static Live start(ServerBuilder builder) {
        try {
            return new Live(builder.start());
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    static ConditionFactory eventually() {
        return Awaitility.await().atMost(PATIENCE).pollInterval(Duration.ofMillis(20));
    }

    /** Nodes numbered by {@code id}, each with three relationships to others. */
    void load(String label, int size) {
        server.query("CREATE INDEX IF NOT EXISTS FOR (n:%s) ON n.id".formatted(label));
        server.query("CALL db.awaitIndexes()");
        server.query("UNWIND range(0, %d) AS id CALL (id) { CREATE (:%s {id: id, class: id %% 3}) } IN TRANSACTIONS"
                .formatted(size - 1, label));
        server.query("""
                MATCH (a:%1$s) CALL (a) {
                  UNWIND [a.id + 1, a.id * 31 + 7, a.id / 3] AS id MATCH (b:%1$s {id: id %% %2$d}) CREATE (a)-[:LINK {time: (a.id * 7 + id) %% 100}]->(b)
                } IN TRANSACTIONS""".formatted(label, size));
    }

    /** A call of the method in a row of kith.methods, with the inputs that it needs and {@code moreKeys}. */
    static String call(Record method, String mode, String label, String moreKeys) {
        List<String> needs = method.get("needs").asList(Value::asString);
        return "CALL kith.%s.%s({nodeLabels: '%s'%s}, {method: '%s'%s%s%s})"
                .formatted(
                        method.get("job").asString(),
                        mode,
                        label,
                        needs.contains("relationshipTimeProperty") ? ", relationshipTimeProperty: 'time'" : "",
                        method.get("method").asString(),
                        needs.contains("featureProperties") ? ", featureProperties: ['id', 'class']" : "",
                        needs.contains("labelProperty") ? ", labelProperty: 'class'" : "",
                        moreKeys);
    }

    Record row(String cypher) {
        List<Record> rows = server.query(cypher);
        assertThat(rows).hasSize(1);
        return rows.get(0);
    }

    Value value(String cypher) {
        return row(cypher).get(0);
    }

    int holdersOf(String property) {
        return value("MATCH (n) RETURN count(n.%s)".formatted(property)).asInt();
    }

    void remove(String property) {
        server.query(
                "MATCH (n) WHERE n.%1$s IS NOT NULL CALL (n) { REMOVE n.%1$s } IN TRANSACTIONS".formatted(property));
    }

    long reservedBytes() {
        return value("CALL kith.version() YIELD maxBytes, availableBytes RETURN maxBytes - availableBytes")
                .asLong();
    }

    CompletableFuture<List<Record>> begin(String cypher) {
        return CompletableFuture.supplyAsync(() -> server.query(cypher), task -> new Thread(task).start());
    }

    /** Locks the nodes {@code n} that a clause matches, until the session is closed. */
    Session lock(String match) {
        Session session = server.driver().session();
        session.beginTransaction().run(match + " SET n.locked = true").consume();
        return session;
    }

    /** Waits for a call whose status matches, and gives the id of its transaction. */
    String awaitStatus(String pattern) {
        String query = "SHOW TRANSACTIONS YIELD transactionId, statusDetails WHERE statusDetails =~ $pattern";
        return eventually()
                .until(() -> server.query(query, Map.of("pattern", pattern)), rows -> !rows.isEmpty())
                .get(0)
                .get("transactionId")
                .asString();
    }

    void terminate(String transactionId) {
        server.query("TERMINATE TRANSACTION $id", Map.of("id", transactionId));
    }

    static void assertFails(Future<?> call, String words) {
        assertThatThrownBy(() -> call.get(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .hasMessageContaining(words);
    }

    /** No memory is reserved, and no thread is in Kith's code. */
    void assertIdle() {
        eventually().untilAsserted(() -> assertThat(reservedBytes()).isZero());
        assertThat(threadDump()).contains("Thread.State").doesNotContainPattern("at dev\\.kith\\.(?!sandbox)");
    }

    String threadDump() {
        try {
            String jcmd = Installation.java().resolveSibling("jcmd").toString();
            Process process = new ProcessBuilder(jcmd, String.valueOf(server.pid()), "Thread.print").start();
            return new String(process.getInputStream().readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void assertStartedWithoutWarnings() {
        assertThat(List.of(server.userLog(), server.debugLog()))
                .allSatisfy(
                        log -> assertThat(log).content().isNotEmpty().doesNotContainPattern("(WARN|ERROR).*dev.kith"));
    }
}
