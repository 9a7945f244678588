package dev.kith.neo4j.gds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.neo4j.gds.StandInGraph.Arc;
import dev.kith.neo4j.gds.StandInGraph.Property;
import dev.kith.testing.EmbeddedNeo4j;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.configuration.GraphDatabaseSettings;

/** Runs {@code gdsGraph} calls on stand-ins for each class layout of GDS, and compares them with calls on the store. */
@ParameterizedClass
@ValueSource(strings = {"gds-2.26", "gds-2026.07-to-2026.10", "gds-2026.11"})
class GdsLayoutTest {
    private static final String DATABASE_NAME = "gdslayouts";

    /** By GDS's node index, which is also the {@code key} property. */
    private static final List<String> LABELS = List.of("Town", "Town", "Port", "Town", "Town", "Port", "Town");

    private static final List<Arc> ROADS = List.of(
            new Arc(0, 1, 2),
            new Arc(1, 2, 1),
            new Arc(2, 0, 3),
            new Arc(1, 3, 1),
            new Arc(3, 3, 5),
            new Arc(3, 4, 4),
            new Arc(4, 5, 1),
            new Arc(4, 6, 2));

    private static EmbeddedNeo4j neo4j;
    private static URLClassLoader loader;
    private static StandInGraph graph;

    @Parameter
    String layout;

    @BeforeAll
    static void createStoredGraph() {
        neo4j = EmbeddedNeo4j.start(
                builder -> builder.setConfig(GraphDatabaseSettings.initial_default_database, DATABASE_NAME));
        // In descending key order, so that store ids differ from GDS's node indexes.
        for (int key = LABELS.size() - 1; key >= 0; key--) {
            runQuery("CREATE (:%s {key: %d, stored: [%2$d + 0.5, 1.0]})".formatted(LABELS.get(key), key));
        }
        for (Arc road : ROADS) {
            runQuery("MATCH (a {key: %d}) MATCH (b {key: %d}) CREATE (a)-[:ROAD {weight: %s}]->(b)"
                    .formatted(road.source(), road.target(), road.weight()));
        }
    }

    @AfterAll
    static void stopDatabase() {
        neo4j.close();
    }

    @BeforeParameterizedClassInvocation
    static void installStandIns(String layout, @TempDir Path outputDirectory)
            throws IOException, ReflectiveOperationException {
        loader = StandInCompiler.compileLayout(layout, outputDirectory);
        graph = createStandInGraph();
        loader.loadClass("org.neo4j.gds.core.loading.GraphStoreCatalog")
                .getMethod("registerGraph", String.class, String.class, StandInGraph.class)
                .invoke(null, DATABASE_NAME, "roads", graph);
        GdsApi.installed = GdsApi.find(loader);
    }

    @AfterParameterizedClassInvocation
    static void removeStandIns() throws IOException {
        GdsApi.installed = null;
        loader.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "orientation: 'UNDIRECTED'",
                "relationshipWeightProperty: 'weight'",
                "nodeLabels: 'Town', nodeKeyProperty: 'key'"
            })
    void readsTheSameGraphAsTheStore(String projectionKeys) {
        String query = """
                CALL kith.embed.stream({%s}, {method: 'fastRP', embeddingDimension: 8})
                YIELD node, embedding RETURN embedding ORDER BY node.key""";

        assertThat(runQuery(query.formatted("gdsGraph: 'roads', " + projectionKeys)))
                .isNotEmpty()
                .containsExactlyElementsOf(runQuery(query.formatted(projectionKeys)));
    }

    @Test
    void readsAVectorTypedProperty() {
        String query = """
                CALL kith.embed.stream(%s, {method: 'features', featureProperties: '%s'})
                YIELD node, embedding RETURN embedding ORDER BY node.key""";

        assertThat(runQuery(query.formatted("{gdsGraph: 'roads'}", "vector")))
                .hasSameSizeAs(LABELS)
                .containsExactlyElementsOf(runQuery(query.formatted("{}", "stored")));
    }

    @Test
    void mutateAddsVectorsByGdsNodeIndex() {
        String config = "method: 'fastRP', embeddingDimension: 4";
        runQuery("CALL kith.embed.mutate({gdsGraph: 'roads'}, {%s, mutateProperty: 'result'})".formatted(config));

        assertThat(readProperty("result"))
                .containsExactlyElementsOf(runQuery(
                        "CALL kith.embed.stream({}, {%s}) YIELD node, embedding RETURN embedding ORDER BY node.key"
                                .formatted(config)));
    }

    @Test
    void mutateReplacesIdsOnTheSelectedLabels() {
        String query = "CALL kith.roles.mutate({gdsGraph: 'roads', nodeLabels: 'Town'},"
                + " {method: 'exact', mutateProperty: 'role', overwrite: true})";
        graph.properties().put("role", new Property(Set.of("Port"), _ -> 99L, false));
        runQuery(query);

        List<Object> roles = readProperty("role");
        assertThat(graph.properties().get("role").labels()).containsExactly("Town");
        assertThat(List.of(roles.get(2), roles.get(5))).containsOnly(GdsGraph.NO_INTEGER);
        // The towns form the path 0-1-3-4-6, which is symmetric.
        assertThat(roles.get(0)).isEqualTo(roles.get(6)).isNotIn(roles.get(1), roles.get(3));
        assertThat(roles.get(1)).isEqualTo(roles.get(4));
    }

    private static StandInGraph createStandInGraph() {
        List<Arc> arcs = new ArrayList<>();
        for (Arc road : ROADS) {
            if (road.source() == road.target()) {
                // SUM merges the two arcs of an undirected self-loop.
                arcs.add(new Arc(road.source(), road.target(), 2 * road.weight()));
            } else {
                arcs.addAll(List.of(road, new Arc(road.target(), road.source(), road.weight())));
            }
        }
        Map<String, Property> properties = new HashMap<>();
        properties.put("key", new Property(Set.copyOf(LABELS), node -> node, false));
        properties.put("vector", new Property(Set.copyOf(LABELS), node -> new float[] {(float) node + 0.5f, 1}, true));
        List<Long> originalIds = runQuery("MATCH (n) RETURN id(n) ORDER BY n.key").stream()
                .map(Long.class::cast)
                .toList();
        return new StandInGraph(originalIds, LABELS, properties, arcs);
    }

    private static List<Object> readProperty(String key) {
        return LongStream.range(0, LABELS.size())
                .mapToObj(graph.properties().get(key).values())
                .toList();
    }

    /** Returns the first column. */
    private static List<Object> runQuery(String query) {
        return neo4j.getDatabase()
                .executeTransactionally(
                        query,
                        Map.of(),
                        result -> result.stream()
                                .map(row -> row.get(result.columns().getFirst()))
                                .toList());
    }
}
