package dev.kith.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.sandbox.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Record;
import org.neo4j.driver.Session;
import org.neo4j.driver.Value;

/** {@code gdsGraph} with the real GDS. The twin of a GDS graph is Kith's own projection of the same data. */
@ExtendWith(GdsServer.class)
class GdsBridgeIT {
    private static final String VECTORS = """
            CALL kith.embed.stream(%s, {method: 'hope', embeddingDimension: 8})
            YIELD node, embedding RETURN node.key, embedding""";

    private static Server server;

    /** With parallel and opposite relationships, self-loops, weights of 0, a missing weight and the lone node 40. */
    @BeforeAll
    static void create(Server shared) {
        server = shared;
        server.query("""
                UNWIND range(0, 40) AS i
                CREATE (n:Place {key: 100 - i, i: i, size: i % 7, name: 'place ' + i})
                FOREACH (yes IN CASE WHEN i % 4 = 0 THEN [1] ELSE [] END | SET n:Port REMOVE n:Place)""");
        server.query("""
                UNWIND range(0, 199) AS i
                MATCH (a:Place|Port {i: i % 40}), (b:Place|Port {i: (i * i / 3 + i / 7) % 40})
                FOREACH (yes IN CASE WHEN i % 3 > 0 THEN [1] ELSE [] END | CREATE (a)-[:ROAD {w: i % 5}]->(b))
                FOREACH (yes IN CASE WHEN i % 3 = 0 THEN [1] ELSE [] END | CREATE (a)-[:RAIL {w: 1 + i % 4}]->(b))""");
        server.query("""
                MATCH (a:Place {i: 1}), (b:Place {i: 2})
                CREATE (a)-[:ROAD {w: 3}]->(a), (a)-[:ROAD {w: 8}]->(a), (b)-[:ROAD {w: 6}]->(b), (a)-[:ROAD {w: 2}]->(b),
                  (a)-[:ROAD {w: 1}]->(b), (b)-[:ROAD {w: 4}]->(a), (a)-[:RAIL]->(b), (b)-[:FERRY {w: -1}]->(a),
                  (a)-[:PATH {w: 5}]->(a), (a)-[:PATH {w: 1}]->(b), (b)-[:PATH {w: 2}]->(:Place {key: 7, size: 1})""");
        project("natural", "['ROAD', 'RAIL']");
        project("undirected", "{ROAD: {orientation: 'UNDIRECTED'}, RAIL: {orientation: 'UNDIRECTED'}}");
        project("mixed", "{ROAD: {orientation: 'UNDIRECTED'}, RAIL: {}}");
        project("summed", "{ROAD: {orientation: 'UNDIRECTED', aggregation: 'SUM'}}");
        project("heaviest", "{PATH: {orientation: 'UNDIRECTED', aggregation: 'MAX'}}");
        project("negative", "'FERRY'");
        server.query("""
                MATCH (a:Place|Port) OPTIONAL MATCH (a)-[r:ROAD]->(b) WITH * ORDER BY a.key
                RETURN gds.graph.project('cypher', a, b, {relationshipProperties: r {.w}},
                  {undirectedRelationshipTypes: ['*']})""");
        server.query("CALL gds.graph.generate('generated', 3000, 4, {relationshipSeed: 1})");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            natural    | concurrency: 1
            natural    | orientation: 'NATURAL'
            natural    | orientation: 'REVERSE', relationshipWeightProperty: 'w', defaultWeight: 2
            natural    | relationshipWeightProperty: 'w', defaultWeight: 2
            natural    | nodeLabels: 'Place', relationshipTypes: 'ROAD', relationshipWeightProperty: 'w'
            natural    | nodeKeyProperty: 'key'
            undirected | concurrency: 2
            undirected | relationshipWeightProperty: 'w', defaultWeight: 2
            undirected | nodeLabels: 'Place', relationshipWeightProperty: 'w', defaultWeight: 0
            mixed      | relationshipWeightProperty: 'w', defaultWeight: 2
            mixed      | relationshipTypes: 'RAIL', orientation: 'NATURAL'
            summed     | relationshipTypes: 'ROAD', relationshipWeightProperty: 'w'
            heaviest   | relationshipTypes: 'PATH', relationshipWeightProperty: 'w'
            """)
    void givesTheSameBitsAsTheStore(String graph, String keys) {
        assertThat(server.query(VECTORS.formatted("{gdsGraph: '%s', %s}".formatted(graph, keys))))
                .isNotEmpty()
                .isEqualTo(server.query(VECTORS.formatted(twin(keys))));
    }

    @Test
    void readsACypherProjectionInAnyOrderOfNodes() {
        assertThat(server.query(VECTORS.formatted("{gdsGraph: 'cypher', relationshipWeightProperty: 'w'}")))
                .isEqualTo(server.query(
                        VECTORS.formatted(twin("relationshipTypes: 'ROAD', relationshipWeightProperty: 'w'"))));
    }

    @Test
    void anUndirectedTypeLeadsBothWaysAmongDirectedOnes() {
        server.query("""
                MATCH (a:Place|Port) OPTIONAL MATCH (a)-[r:ROAD|RAIL]-(b) WHERE r:ROAD OR startNode(r) = a
                RETURN gds.graph.project('spelledOut', a, b)""");

        assertThat(server.query(VECTORS.formatted("{gdsGraph: 'mixed', orientation: 'NATURAL'}")))
                .isEqualTo(server.query(VECTORS.formatted("{gdsGraph: 'spelledOut', orientation: 'NATURAL'}")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            roles.stream(%s, {method: 'regular', useRelationshipTypes: true, useLabels: true})
            embed.stream(%s, {method: 'multiLens'})
            embed.stream(%s, {method: 'sgc', featureProperties: 'size', targetLabels: 'Port'})
            roles.stream(%s, {method: 'exact', seedProperty: 'name'})
            roles.stats(%s, {method: 'exact'}) YIELD roles RETURN roles
            similar(%s, {kind: 'role', topK: 2})
            anomalies(%s)
            communities.evaluate(%s, {communityProperty: 'size'}) YIELD modularity RETURN modularity
            evaluate.linkPrediction(%s) YIELD score RETURN score
            """)
    void jobsAndQuestionsAnswerAsFromTheStore(String call) {
        assertThat(server.query("CALL kith." + call.formatted("{gdsGraph: 'undirected'}")))
                .isNotEmpty()
                .isEqualTo(server.query("CALL kith." + call.formatted(twin("concurrency: 2"))));
    }

    @Test
    void readsAndChecksALargerGraphInParallel() {
        server.query("""
                UNWIND range(0, 24999) AS i CREATE (n:Bead {key: i})
                WITH collect(n) AS beads UNWIND range(0, 49999) AS i
                WITH beads[i % 25000] AS a, beads[i * i / 7 % 25000] AS b, i
                CREATE (a)-[:THREAD {w: 1 + i % 3}]->(b)""");
        server.query("CALL gds.graph.project('beads', 'Bead', {THREAD: {orientation: 'UNDIRECTED', properties: 'w'}})");
        String keys = ", relationshipWeightProperty: 'w', concurrency: 2}";

        assertThat(server.query(VECTORS.formatted("{gdsGraph: 'beads'" + keys)))
                .hasSize(25_000)
                .isEqualTo(server.query(VECTORS.formatted("{nodeLabels: 'Bead'" + keys)));
    }

    @Test
    void findsGdsPropertiesBeforeStoredOnes() {
        project("shadow", "'ROAD'");
        server.query("CALL gds.degree.mutate('shadow', {mutateProperty: 'i'})");

        assertThat(server.query("""
                        CALL kith.embed.stream({gdsGraph: 'shadow'}, {method: 'features', featureProperties: 'i'})
                        YIELD node, embedding RETURN embedding[0] = COUNT { (node)-[:ROAD]->() } AS isDegree"""))
                .hasSize(42)
                .allMatch(row -> row.get("isDegree").asBoolean());
    }

    @Test
    void mutateAddsVectorsToTheSelectedLabelsAndZerosWhereThereIsNone() {
        project("places", "'ROAD'");
        String graph = "{gdsGraph: 'places', nodeLabels: 'Place'}";
        Record summary = only("CALL kith.embed.mutate(%s, {method: 'hope', embeddingDimension: 8, mutateProperty: 'v'})"
                .formatted(graph));

        assertThat(summary.get("warnings").asList(Value::asString)).anyMatch(text -> text.contains("all zeros"));
        assertThat(server.query("""
                        CALL gds.graph.nodeProperty.stream('places', 'v') YIELD nodeId, propertyValue
                        RETURN gds.util.asNode(nodeId).key AS key, propertyValue AS v ORDER BY key""")).isEqualTo(server.query("""
                        CALL kith.embed.stream(%s, {method: 'hope', embeddingDimension: 8}) YIELD node, embedding
                        RETURN node.key AS key, coalesce(embedding, [i IN range(1, 8) | 0.0]) AS v
                        ORDER BY key""".formatted(graph)));
        assertThat(server.query("CALL gds.knn.stream('places', {nodeLabels: ['Place'], nodeProperties: 'v'})"))
                .isNotEmpty();
        assertThat(server.query("CALL gds.kmeans.stream('places', {nodeLabels: ['Place'], nodeProperty: 'v', k: 2})"))
                .hasSize(summary.get("nodeCount").asInt());
    }

    @Test
    void mutateAddsIdsAndSharesAndReplacesOnlyWhenAsked() {
        project("groups", "'ROAD'");
        String mutate = "CALL kith.roles.mutate({gdsGraph: 'groups'},"
                + " {mutateProperty: 'role', membershipProperty: 'shares', %s})";
        server.query(mutate.formatted("roleCount: 2"));
        assertRefused(mutate.formatted("roleCount: 3"), "has a property 'role' already", "overwrite: true");
        server.query(mutate.formatted("roleCount: 3, targetLabels: 'Place', overwrite: true"));

        Record port = only(valuesOf("Port {i: 4}"));
        assertThat(port.get("role").asLong()).isEqualTo(Long.MIN_VALUE);
        assertThat(port.get("shares").asList()).containsExactly(0.0, 0.0, 0.0);
        assertThat(only(valuesOf("Place {i: 1}")).get("role").asLong()).isBetween(0L, 2L);
        assertThat(only("CALL kith.communities.evaluate({gdsGraph: 'groups'}, {communityProperty: 'role'})")
                        .get("nodesSkipped")
                        .asInt())
                .as("Kith reads the mark as no value")
                .isGreaterThanOrEqualTo(11);
    }

    @Test
    void worksOnAGraphThatTheStoreNeverHeld() {
        server.query(
                "CALL kith.embed.mutate({gdsGraph: 'generated'}, {method: 'orbits', raw: true, mutateProperty: 'o'})");
        server.query("CALL kith.embed.mutate({gdsGraph: 'generated'}, {method: 'fastRP', mutateProperty: 'v'})");
        Record roles =
                only("CALL kith.roles.stats({gdsGraph: 'generated'}, {method: 'kmeans', embeddingProperty: 'o'})");

        assertThat(roles.get("roles").asList(role -> role.get("examples").size()))
                .containsOnly(0);
        assertThat(server.query("CALL kith.diagnose({gdsGraph: 'generated'}, {embeddingProperty: 'v'})"))
                .hasSize(1);
        assertThat(only("CALL kith.embed.estimate({gdsGraph: 'generated'})")
                        .get("bytes")
                        .asLong())
                .isGreaterThan(3000 * 128 * 4);
    }

    @Test
    @Timeout(60)
    void aRecycledIdGetsNothing() throws InterruptedException {
        server.query("""
                CREATE (a:Cell {key: 1})-[:WIRE]->(:Cell {key: 2})-[:WIRE]->(:Cell {key: 3})-[:WIRE]->(a)
                  -[:WIRE]->(:Cell {key: 4})""");
        server.query("CALL gds.graph.project('stale', 'Cell', 'WIRE', {nodeProperties: 'key'})");
        Map<String, Object> freed = only("MATCH (n:Cell {key: 4}) WITH n, elementId(n) AS id DETACH DELETE n RETURN id")
                .asMap();
        while (server.query("MATCH (n:Cell) WHERE elementId(n) = $id RETURN n", freed)
                .isEmpty()) {
            Thread.sleep(200);
            server.query("UNWIND range(1, 20) AS i CREATE (:Cell {key: 5})");
        }

        assertRefused(
                "CALL kith.embed.stream({gdsGraph: 'stale'})", "cannot tell which stored node", "nodeKeyProperty");
        assertRefused("CALL kith.similar({gdsGraph: 'stale'}, {kind: 'role'})", "cannot tell which", "mutate");
        String keyed = "{gdsGraph: 'stale', nodeKeyProperty: 'key'}";
        assertThat(server.query("CALL kith.embed.stream(%s) YIELD node RETURN node.key".formatted(keyed)))
                .map(row -> row.get(0).asInt())
                .containsExactly(1, 2, 3);
        Record written = only("CALL kith.communities.write(%s, {writeProperty: 'group'})".formatted(keyed));
        assertThat(written.get("nodesSkipped").asInt()).isOne();
        assertThat(server.query("MATCH (n:Cell) WHERE n.group IS NOT NULL RETURN n.key"))
                .map(row -> row.get(0).asInt())
                .containsExactlyInAnyOrder(1, 2, 3);
    }

    @Test
    void onlyMissingLooksAtTheStore() {
        project("partly", "['ROAD', 'RAIL']");
        String graph = "{gdsGraph: 'partly', nodeKeyProperty: 'key'}";
        server.query("CALL kith.embed.mutate(%s, {mutateProperty: 'near'})".formatted(graph));
        server.query("CALL kith.embed.write(%s, {writeProperty: 'near', targetLabels: 'Place'})".formatted(graph));

        assertThat(only("CALL kith.embed.write(%s, {writeProperty: 'near', onlyMissing: true})".formatted(graph))
                        .get("nodePropertiesWritten")
                        .asInt())
                .as("the ports that have relationships")
                .isEqualTo(10);
    }

    @Test
    void eachUserReachesOnlyTheirOwnGraphs() {
        server.query("CREATE USER guest SET PASSWORD 'guest-password' CHANGE NOT REQUIRED");
        try (Driver driver = server.connectAs("guest", "guest-password");
                Session guest = driver.session()) {
            guest.run("CALL gds.graph.project('guests', 'Port', 'ROAD')").consume();

            assertThat(guest.run("CALL kith.communities.stats({gdsGraph: 'guests'})")
                            .single()
                            .get("nodeCount")
                            .asInt())
                    .isEqualTo(11);
            assertThatThrownBy(() -> guest.run("CALL kith.communities.stats({gdsGraph: 'natural'})")
                            .consume())
                    .hasMessageContaining("You have no GDS graph named 'natural'")
                    .hasMessageEndingWith("The graphs are: guests. To make one, call gds.graph.project.");
        }
        assertRefused("CALL kith.communities.stats({gdsGraph: 'guests'})", "no GDS graph named", "gds.graph.project");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            embed.stats({gdsGraph: 'naturall'})                                   | no GDS graph named       | Did you mean 'natural'?
            embed.stats({gdsGraph: 'natural', nodeLabels: 'Plaec'})               | has no label 'Plaec'     | Did you mean 'Place'?
            embed.stats({gdsGraph: 'natural', relationshipTypes: 'FERRY'})        | no relationship type     | RAIL, ROAD
            embed.stats({gdsGraph: 'cypher', nodeLabels: 'Place'})                | not tell labels apart    | gds.graph.project
            embed.stats({gdsGraph: 'undirected', orientation: 'NATURAL'})         | without their direction  | as NATURAL
            embed.stats({gdsGraph: 'natural', relationshipWeightProperty: 'km'})  | have no property 'km'    | gds.graph.project
            embed.stats({gdsGraph: 'natural', relationshipWeightProperty: 'w'})   | is missing               | defaultWeight
            embed.stats({gdsGraph: 'negative', relationshipWeightProperty: 'w'})  | is -1.0                  | 0 or more
            embed.stats({gdsGraph: 'natural', relationshipTimeProperty: 'w'})     | does not apply           | Leave gdsGraph out
            embed.stats({gdsGraph: 'natural', nodeProperties: 'size'})            | has no effect            | Leave it out
            embed.stats({gdsGraph: 'natural', nodeKeyProperty: 'name'})           | no node property 'name'  | gds.graph.project
            embed.stats({gdsGraph: 'natural', nodeKeyProperty: 'size'})           | two nodes have the value | Use another
            embed.write({gdsGraph: 'natural'}, {writeProperty: 'v'})              | by id alone              | gds.graph.nodeProperties.write
            embed.stream({gdsGraph: 'generated'})                                 | cannot tell which        | gds.graph.nodeProperties.stream
            embed.stats({gdsGraph: 'generated'}, {method: 'sgc', featureProperties: 'size'}) | cannot tell which | nodeKeyProperty
            relationships.embed.stream({gdsGraph: 'natural'})                     | which stored relationships | Leave gdsGraph out
            evaluate.regression({gdsGraph: 'natural'}, {elements: 'relationships', targetProperty: 'w'}) | which stored relationships | Leave gdsGraph out
            graph.project('copy', {gdsGraph: 'natural'})                          | needs no second name     | first argument
            """)
    void refuses(String call, String cause, String fix) {
        assertRefused("CALL kith." + call, cause, fix);
    }

    @Test
    void startsWithoutAWarningOfKith() throws IOException {
        assertThat(Files.readAllLines(server.debugLog()))
                .noneMatch(line -> line.matches(".* (WARN|ERROR) .*dev.kith.*"));
    }

    private static void project(String name, String relationships) {
        server.query("""
                CALL gds.graph.project('%s', ['Place', 'Port'], %s,
                  {nodeProperties: ['key', 'size'], relationshipProperties: 'w'})""".formatted(name, relationships));
    }

    /** What selects the same from the store. */
    private static String twin(String keys) {
        return "{" + (keys.contains("nodeLabels") ? "" : "nodeLabels: ['Place', 'Port'], ")
                + (keys.contains("relationshipTypes") ? "" : "relationshipTypes: ['ROAD', 'RAIL'], ") + keys + "}";
    }

    private static String valuesOf(String node) {
        return """
                MATCH (n:%s)
                CALL gds.graph.nodeProperty.stream('groups', 'role') YIELD nodeId, propertyValue
                WHERE gds.util.asNode(nodeId) = n
                RETURN propertyValue AS role, gds.util.nodeProperty('groups', nodeId, 'shares') AS shares""".formatted(node);
    }

    private static void assertRefused(String cypher, String cause, String fix) {
        assertThatThrownBy(() -> server.query(cypher)).hasMessageContainingAll(cause, fix);
    }

    private static Record only(String cypher) {
        return server.query(cypher).get(0);
    }
}
