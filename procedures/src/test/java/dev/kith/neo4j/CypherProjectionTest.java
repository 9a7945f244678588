package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.map;
import static dev.kith.neo4j.Database.row;
import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Database.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.graph.EdgeList;
import dev.kith.graph.Relationships;
import dev.kith.neo4j.call.Host;
import dev.kith.neo4j.value.StoredValues;
import dev.kith.runtime.MemoryBudget;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.graphdb.Transaction;

@Timeout(120)
class CypherProjectionTest {
    private static final String LINKS = "MATCH (a)-[r]->(b) ";
    private static final String EVERYTHING = """
            {sourceNodeLabels: labels(a), targetNodeLabels: true,
             sourceNodeProperties: a {.score, .side}, targetNodeProperties: {score: b.score, side: b.side},
             relationshipType: type(r), relationshipProperties: r {.weight, .time}}""";
    private static final String WEIGHED_AND_TIMED =
            "relationshipWeightProperty: 'weight', relationshipTimeProperty: 'time'";

    private long availableWhenEmpty;

    /** The club, with a second label and type, parallel relationships, a loop and a weight of 0. */
    @BeforeEach
    void load() {
        Database.loadKarate();
        rows("MATCH (n) SET n.score = [n.id / 2.0, 1], n.side = n.id / 17 WITH n WHERE n.id % 3 = 0 SET n:Coach");
        rows("MATCH (a)-->(b) WHERE (a.id + b.id) % 5 = 0 CREATE (b)-[:OWES {weight: 0.1 * a.id}]->(a)");
        rows("MATCH (a {id: 7}) CREATE (a)-[:OWES {weight: 2}]->(a)");
        rows(LINKS + "SET r.time = date('2024-01-01') + duration({days: (7 * a.id + b.id) % 60})");
        availableWhenEmpty = available();
    }

    @ParameterizedTest
    @ValueSource(strings = {"'UNDIRECTED'", "'NATURAL'", "'REVERSE', nodeKeyProperty: 'name'"})
    void aMethodGetsWhatAProjectionMapGivesInAnyOrderOfRows(String orientation) {
        rows("MATCH (n) SET n.name = 'n' + (n.id * 5 % 34)");
        String config = "{" + WEIGHED_AND_TIMED + ", orientation: " + orientation + "}";
        List<Object> expected = seen(config);
        for (String order : List.of("a.id, b.id", "r.time DESC, b.id")) {
            rows(
                    LINKS + "WITH * ORDER BY " + order + " RETURN kith.graph.project($p0, a, b, " + EVERYTHING + ", "
                            + config + ")",
                    order);
        }
        eraseAllButNodes();

        assertThat(seen("'a.id, b.id'")).isEqualTo(expected);
        assertThat(seen("'r.time DESC, b.id'")).isEqualTo(expected);
    }

    @Test
    void jobsAndQuestionsAnswerFromTheRowsAndNotFromTheStore() {
        List<String> calls = List.of(
                "embed.stream($p0, {method: 'ctdne', embeddingDimension: 4})",
                "embed.stream($p0, {method: 'metapath2vec', embeddingDimension: 4, targetLabels: 'Coach'})",
                "embed.stream($p0, {method: 'sgc', featureProperties: ['score', 'side']})",
                "roles.stream($p0, {method: 'exact', useLabels: true, useRelationshipTypes: true})",
                "roles.dynamics($p0, {windowCount: 2})",
                "anomalies($p0, {targetLabels: 'Coach'})",
                "evaluate.classification($p0, {labelProperty: 'side'})",
                "evaluate.classification($p0, {elements: 'relationships'})",
                "evaluate.linkPrediction($p0)");
        rows("CALL kith.graph.project('stored', {" + WEIGHED_AND_TIMED + "})");
        rows(LINKS + "RETURN kith.graph.project('rows', a, b, " + EVERYTHING + ", {" + WEIGHED_AND_TIMED + "})");
        List<Object> expected = answers(calls, "stored");
        eraseAllButNodes();

        assertThat(answers(calls, "rows")).containsExactlyElementsOf(expected);
    }

    @Test
    void derivedRelationshipsAndLabelsReplaceTheStoredOnes() {
        Map<String, Object> summary = map(row("""
                MATCH (a) WHERE a.id < 4 OPTIONAL MATCH (b {id: a.id + 2}) WHERE a.id < 2
                RETURN kith.graph.project('g', a, b, {sourceNodeLabels: 'Never' + 'Stored', relationshipType: 'NEXT',
                    relationshipProperties: {weight: b.id}}) AS g"""), "g");

        Probe.Seen seen = Probe.look("'g'");
        assertThat(seen.arcs()).containsExactlyInAnyOrder("0>2:2.0", "2>0:2.0", "1>3:3.0", "3>1:3.0");
        assertThat(seen.labels().nodesByLabel()).containsOnlyKeys("NeverStored");
        assertThat(rows("CALL kith.plot('g', {targetLabels: 'NeverStored'})")).hasSize(1);
        assertThat(summary)
                .containsEntry("graphName", "g")
                .containsEntry("nodeCount", 4L)
                .containsEntry("relationshipCount", 2L)
                .containsEntry("bytes", availableWhenEmpty - available());
        assertThat(map(row("CALL kith.graph.list()"), "projection"))
                .containsEntry("relationshipWeightProperty", "weight")
                .isEqualTo(summary.get("configuration"));
        assertRefused("CALL kith.roles.stream('g', {targetLabels: 'Coach'})", "no label 'Coach'", "NeverStored");
        assertRefused("CALL kith.relationships.embed.stream('g')", "Cypher projection", "projection map");
        assertRefused(
                "CALL kith.evaluate.regression('g', {elements: 'relationships', targetProperty: 'time'})",
                "Cypher projection");
        rows("CALL kith.graph.drop('g')");
        assertThat(available()).isEqualTo(availableWhenEmpty);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {}                                                           | 0>1 1>0 1>2 2>1
            {undirectedRelationshipTypes: ['*'], readConcurrency: 1}     | 0>1 1>0 1>2 2>1
            {undirectedRelationshipTypes: ['T0', 'T1']}                  | 0>1 1>0 1>2 2>1
            {undirectedRelationshipTypes: ['T1']}                        | 0>1 1>2 2>1
            {undirectedRelationshipTypes: [], inverseIndexedRelationshipTypes: ['*']} | 0>1 1>2
            """)
    void directionsFollowTheKeysOfGds(String config, String arcs) {
        rows(
                "MATCH (a), (b {id: a.id + 1}) WHERE a.id < 2 RETURN kith.graph.project('g', a, b, {relationshipType: 'T' + a.id}, "
                        + config + ")");

        assertThat(Probe.look("'g'").arcs()).containsExactlyInAnyOrder(arcs.split(" "));
    }

    @Test
    void aGroupingKeyGivesAGraphForEachValueAndNoTargetGivesLoneNodes() {
        assertThat(
                        column(
                                "MATCH (a) WITH a.side AS side, kith.graph.project('side ' + a.side, a) AS g RETURN g.nodeCount"))
                .containsExactly(17L, 17L);
    }

    @Test
    void projectedPropertiesOrderTheNodesAndCanBeWritten() {
        rows("""
                MATCH (a) WHERE a.id < 3
                RETURN kith.graph.project('g', a, null,
                    {sourceNodeProperties: {rank: 9 - a.id, mix: [a.id, 0.5], tags: ['x'], flags: [true], days: [date('2024-01-01')]}},
                    {nodeKeyProperty: 'rank'})""");

        assertThat(column("CALL kith.graph.nodeProperties.stream('g', 'rank') YIELD node RETURN node.id"))
                .containsExactly(2L, 1L, 0L);
        rows("CALL kith.graph.nodeProperties.write('g', ['mix', 'tags', 'flags', 'days'])");
        assertThat(
                        value(
                                "MATCH (n {id: 2}) RETURN [n.mix, n.tags, n.flags, n.days] = [[2.0, 0.5], ['x'], [true], [date('2024-01-01')]]"))
                .isEqualTo(true);
    }

    @Test
    void gapsInAFeatureAreJudgedByTheProjectedLabels() {
        rows("""
                MATCH (a {id: 1}), (b {id: 2})
                RETURN kith.graph.project('g', a, b, {sourceNodeLabels: 'A', targetNodeLabels: 'B', sourceNodeProperties: {x: 5}})""");

        Probe.Seen seen = Probe.look("'g', {featureProperties: 'x'}");
        assertThat(seen.features().columns().getFirst().absentNodes().stream().mapToObj(seen.ids()::get))
                .containsExactly(2L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'g', id(a), id(b)                                                  | the node itself
            'g', null, b                                                       | Only the target may be null
            null, a, b                                                         | The graph's name
            'g' + a.id, a, b                                                   | graph name of a Cypher projection differs
            'g', a, b, {}, {concurrency: 1 + a.id}                             | configuration of a Cypher projection differs
            'g', a, b, {sourceNodeLabel: 'A'}                                  | Did you mean 'sourceNodeLabels'?
            'g', a, b, {orientation: 'NATURAL'}                                | the fifth argument
            'g', a, b, {}, {relationshipType: 'A'}                             | the fourth argument
            'g', a, b, {}, {nodeLabels: 'Member'}                              | MATCH and WHERE
            'g', a, b, {}, {orientation: 'NATURAL', undirectedRelationshipTypes: '*'} | only one of them
            'g', a, b, {relationshipType: type(r)}, {undirectedRelationshipTypes: 'KNOW'} | Did you mean 'KNOWS'?
            'g', a, b, {relationshipType: 1}                                   | such as type(r)
            'g', a, b, {sourceNodeLabels: [1]}                                 | such as labels(x)
            'g', a, b, {sourceNodeProperties: ['id']}                          | must be a map
            'g', a, b, {sourceNodeProperties: {id: a.idd}}                     | null in every row
            'g', a, b, {sourceNodeProperties: {x: b.id}}                       | in one row and
            'g', a, b, {sourceNodeProperties: {x: [1, 'a']}}                   | a node cannot hold
            'g', a, b, {relationshipProperties: r {.time}}                     | Nothing would use 'time'
            'g', a, b, {relationshipProperties: {weight: -1}}                  | 0 or more
            'g', a, b, {relationshipProperties: CASE a.id WHEN 5 THEN {weight: 1} END} | 'weight' is missing
            'g', a, b, {relationshipProperties: CASE a.id WHEN 5 THEN {} ELSE {weight: 1} END} | 'weight' is missing
            'g', a, b, {}, {relationshipWeightProperty: 'weight'}              | in relationshipProperties
            'g', a, b, {}, {defaultWeight: 2}                                  | all would get the defaultWeight
            'g', a, b, {}, {relationshipTimeProperty: 'time'}                  | 'time' is missing
            'g', a, b, {}, {nodeKeyProperty: 'side'}                           | must be unique
            """)
    void refusesAndKeepsNothing(String arguments, String words) {
        assertRefused(LINKS + "RETURN kith.graph.project(" + arguments + ")", words);
        assertThat(rows("CALL kith.graph.list()")).isEmpty();
    }

    @Test
    void refusesNoRowsAndANameInUse() {
        assertRefused("MATCH (a {id: -1}) RETURN kith.graph.project('g', a)", "no rows");
        rows("CALL kith.graph.project('g')");
        assertRefused("MATCH (a) RETURN kith.graph.project('g', a)", "'g' already");
    }

    @Test
    void refusesWhileRowsArriveOnceTheBudgetIsSpent() {
        try (MemoryBudget.Reservation others = Host.get().memory.open()) {
            others.resize(availableWhenEmpty - 500_000);
            assertRefused(
                    LINKS + "UNWIND range(1, 2000000000) AS i RETURN kith.graph.project('g', a, b)",
                    "Not enough memory");
        }
    }

    @Test
    void freesItsMemoryWhenTheQueryFailsElsewhere() {
        assertThatThrownBy(() ->
                        rows(LINKS + "UNWIND [1, 0] AS i WITH * WHERE 1 / i > 0 RETURN kith.graph.project('g', a, b)"))
                .hasMessageContaining("/ by zero");

        Database.waitUntil(() -> available() == availableWhenEmpty);
        assertThat(rows("CALL kith.graph.list()")).isEmpty();
    }

    @Test
    void freesItsMemoryWhenAResultIsNeverAskedFor() {
        rows("MATCH (a) WITH a.side AS side, kith.graph.project('side ' + a.side, a) AS g RETURN g LIMIT 1");

        long kept = (long) value("CALL kith.graph.list() YIELD bytes RETURN sum(bytes)");
        Database.waitUntil(() -> available() == availableWhenEmpty - kept);
    }

    @Test
    void freesItsMemoryWhenTerminatedThoughTheTransactionStaysOpen() {
        try (Transaction transaction = Database.service().beginTx()) {
            CompletableFuture<Void> terminating = CompletableFuture.runAsync(() -> {
                try {
                    Database.waitUntil(() -> available() < availableWhenEmpty);
                } finally {
                    transaction.terminate();
                }
            });
            assertThatThrownBy(() -> transaction
                            .execute("MATCH (a) UNWIND range(1, 2000000000) AS i RETURN kith.graph.project('g', a)")
                            .next())
                    .hasMessageContaining("terminated");
            terminating.join();
            Database.waitUntil(() -> available() == availableWhenEmpty);
        }
    }

    @Test
    void createsProjectsAndWritesInOneQuery() {
        assertThat(value("""
                CREATE (hub:Fresh) WITH hub UNWIND range(1, 5) AS i CREATE (leaf:Fresh)
                WITH kith.graph.project('g', hub, leaf) AS g
                CALL kith.roles.write(g.graphName, {method: 'exact', writeProperty: 'role'}) YIELD nodePropertiesWritten
                RETURN nodePropertiesWritten""")).isEqualTo(6L);

        assertThat(column("MATCH (n:Fresh) WITH n.role AS role, count(*) AS size RETURN size ORDER BY size"))
                .containsExactly(1L, 5L);
        assertThat(rows("CALL kith.roles.stream('g')")).hasSize(6);
    }

    @Test
    void leavesOutANodeThatIsDeletedBeforeTheLastRow() {
        assertThat(value("""
                MATCH (a {id: 0}), (b) WHERE b.id IN [1, 2]
                FOREACH (gone IN CASE b.id WHEN 2 THEN [b] ELSE [] END | DETACH DELETE gone)
                WITH kith.graph.project('g', a, b) AS g RETURN [g.nodeCount, g.relationshipCount]""")).isEqualTo(List.of(2L, 1L));
    }

    @Test
    void aNodeThatTakesOverTheIdOfADeletedOneGetsNoOutput() {
        rows(LINKS + "RETURN kith.graph.project('g', a, b)");
        Object id = value("MATCH (n {id: 5}) WITH n, id(n) AS id DETACH DELETE n RETURN id");
        Database.waitUntil(() -> column("UNWIND range(1, 200) AS i CREATE (n:Newcomer) RETURN id(n)")
                .contains(id));

        assertThat(row("CALL kith.roles.write('g', {writeProperty: 'role'})")).containsEntry("nodesSkipped", 1L);
        assertThat(value("MATCH (n:Newcomer) RETURN count(n.role)")).isEqualTo(0L);
    }

    private static void eraseAllButNodes() {
        rows(LINKS + "DELETE r");
        rows("MATCH (n) REMOVE n:Coach SET n:Other, n.score = [0, 0], n.side = 0");
    }

    private static List<Object> answers(List<String> calls, String graph) {
        return calls.stream()
                .flatMap(call -> rows("CALL kith." + call, graph).stream())
                .flatMap(row -> new TreeMap<>(row).values().stream())
                .map(value -> value == null ? null : StoredValues.asList(value))
                .toList();
    }

    /** All of a method's input, in a form that compares by content. */
    private static List<Object> seen(String graph) {
        Probe.Seen seen = Probe.look(graph + ", {featureProperties: 'score'}");
        Relationships all = seen.relationships();
        EdgeList edges = all.edges();
        return List.of(
                seen.ids(),
                seen.arcs(),
                seen.labels(),
                Arrays.deepToString(seen.features().rows()),
                all.typeNames(),
                IntStream.range(0, edges.size())
                        .mapToObj(edge -> List.<Number>of(
                                edges.source(edge),
                                edges.target(edge),
                                edges.weight(edge),
                                all.types()[edge],
                                all.times()[edge]))
                        .toList());
    }

    private static long available() {
        return Host.get().memory.available();
    }
}
