package dev.kith.neo4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.neo4j.call.Host;
import dev.kith.neo4j.value.StoredValues;
import dev.kith.runtime.KithException;
import dev.kith.testing.EmbeddedNeo4j;
import dev.kith.testing.Graphs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.graphdb.GraphDatabaseService;

/** The one database that all tests of the procedures share. It opens no port. */
final class Database {
    private static final EmbeddedNeo4j NEO4J = EmbeddedNeo4j.start(builder -> builder
            // Kith tells databases apart by name, and other tests start and stop one called neo4j in this JVM.
            .setConfig(GraphDatabaseSettings.initial_default_database, "procedures"));

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(NEO4J::close));
    }

    private Database() {}

    static GraphDatabaseService service() {
        return NEO4J.getDatabase();
    }

    static void clear() {
        NEO4J.clear();
    }

    /** Only the karate club: 34 of {@code (:Member {id})} and 78 of {@code [:KNOWS {weight}]}. */
    static void loadKarate() {
        clear();
        List<List<Integer>> edges = Graphs.karate().edges().stream()
                .map(edge -> List.of(edge.source(), edge.target()))
                .toList();
        rows("UNWIND range(0, 33) AS id CREATE (:Member {id: id})");
        rows(
                "UNWIND $p0 AS ends MATCH (a:Member {id: ends[0]}), (b:Member {id: ends[1]})"
                        + " CREATE (a)-[:KNOWS {weight: 1 + (a.id + b.id) % 3}]->(b)",
                edges);
    }

    /** Runs a query in a transaction of its own. The parameters are named p0, p1 and so on. */
    static List<Map<String, Object>> rows(String query, Object... parameters) {
        Map<String, Object> named = new HashMap<>();
        for (Object parameter : parameters) {
            named.put("p" + named.size(), parameter);
        }
        return service()
                .executeTransactionally(query, named, result -> result.stream().toList());
    }

    static Map<String, Object> row(String query, Object... parameters) {
        List<Map<String, Object>> rows = rows(query, parameters);
        assertThat(rows).hasSize(1);
        return rows.get(0);
    }

    /** The first column, with arrays as lists so that they compare by content. */
    static List<Object> column(String query, Object... parameters) {
        return rows(query, parameters).stream()
                .map(row -> row.values().iterator().next())
                .map(value -> value == null ? null : StoredValues.asList(value))
                .toList();
    }

    static Object value(String query, Object... parameters) {
        List<Object> values = column(query, parameters);
        assertThat(values).hasSize(1);
        return values.get(0);
    }

    @SuppressWarnings("unchecked")
    static Map<String, Object> map(Map<String, Object> row, String column) {
        return (Map<String, Object>) row.get(column);
    }

    @SuppressWarnings("unchecked")
    static List<Map<String, Object>> maps(Map<String, Object> row, String column) {
        return (List<Map<String, Object>>) row.get(column);
    }

    static List<Object> list(Map<String, Object> row, String column) {
        return List.copyOf((List<?>) row.get(column));
    }

    /** Polls for the effect of another thread. The timeout only catches a hang. */
    static void waitUntil(BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
        while (!condition.getAsBoolean()) {
            assertThat(System.nanoTime() - deadline)
                    .as("nanoseconds past the timeout")
                    .isNegative();
            LockSupport.parkNanos(10_000_000);
        }
    }

    /** Asserts that Kith itself refuses, in these words, and that no property changes and no memory stays reserved. */
    static void assertRefused(String query, String... words) {
        String everything =
                "CALL () { MATCH (x) RETURN x UNION ALL MATCH ()-[x]->() RETURN x } RETURN properties(x) ORDER BY elementId(x)";
        List<Object> before = column(everything);
        long available = Host.get().memory.available();

        assertThatThrownBy(() -> rows(query))
                .hasRootCauseInstanceOf(KithException.class)
                .hasMessageContainingAll(words);

        assertThat(column(everything))
                .usingRecursiveComparison()
                .withEqualsForType(Double::equals, Double.class)
                .isEqualTo(before);
        assertThat(Host.get().memory.available()).isEqualTo(available);
    }
}
