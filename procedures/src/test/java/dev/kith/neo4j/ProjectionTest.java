package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.row;
import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Database.value;
import static dev.kith.neo4j.Probe.look;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.graph.Relationships;
import dev.kith.neo4j.Probe.Seen;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.Transaction;

class ProjectionTest {
    @BeforeEach
    void load() {
        Database.clear();
        rows("""
                CREATE (a:Person {id: 'a', age: 30, tastes: [1.0, 2.0], active: true, born: date('1970-01-02')}),
                       (b:Person:Boss {id: 'b', age: 40.5, tastes: [3, 4], active: false, born: date('1970-01-01')}),
                       (c:Firm {id: 'c'}), (d {id: 'd'}),
                       (a)-[:KNOWS {weight: 1, year: 2001, day: date('2001-06-01')}]->(b),
                       (a)-[:KNOWS {weight: 2.5, year: 2002, day: date('2002-06-01')}]->(b),
                       (b)-[:LIKES {weight: 4, year: 2003, day: date('2003-06-01')}]->(a),
                       (b)-[:OWNS {year: 2004, day: date('2004-06-01')}]->(c),
                       (c)-[:OWNS {weight: 8, year: 2005, day: date('2005-06-01')}]->(c),
                       (c)-[:OWNS {weight: 0, year: 2006, day: date('2006-06-01')}]->(d)""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {}                                                               | a>b b>a b>c c>b c>c c>d d>c
            {nodeLabels: '*', relationshipTypes: ['KNOWS', '*'], concurrency: 1} | a>b b>a b>c c>b c>c c>d d>c
            {nodeLabels: null, orientation: 'NATURAL'}                       | a>b b>a b>c c>c c>d
            {ORIENTATION: 'reverse'}                                         | b>a a>b c>b c>c d>c
            {nodeLabels: 'Person'}                                           | a>b b>a
            {nodeLabels: ['Boss', 'Firm', 'Boss']}                           | b>c c>b c>c
            {relationshipTypes: 'LIKES', orientation: 'NATURAL'}             | b>a
            {nodeLabels: ['Person', 'Boss'], relationshipWeightProperty: 'weight'} | a>b:7.5 b>a:7.5
            {nodeLabels: 'Person', relationshipWeightProperty: 'weight', orientation: 'NATURAL'} | a>b:3.5 b>a:4.0
            {relationshipTypes: ['KNOWS', 'KNOWS'], relationshipWeightProperty: 'weight'} | a>b:3.5 b>a:3.5
            {relationshipTypes: 'OWNS', relationshipWeightProperty: 'weight', defaultWeight: 3} | b>c:3.0 c>b:3.0 c>c:8.0
            {relationshipTypes: 'OWNS', relationshipWeightProperty: 'weight', defaultWeight: 0} | c>c:8.0
            {relationshipTimeProperty: 'year', from: 2005}                   | c>c c>d d>c
            {relationshipTimeProperty: 'year', until: 2003, orientation: 'NATURAL'} | a>b
            {relationshipTimeProperty: 'day', from: date('2003-06-01'), until: date('2005-06-01'), orientation: 'NATURAL'} | b>a b>c
            {relationshipTimeProperty: 'year', until: 2002, relationshipWeightProperty: 'weight'} | a>b:1.0 b>a:1.0
            """)
    void givesTheSameArcsForOneCallAndUnderAName(String projection, String arcs) {
        rows("CALL kith.graph.project('g', " + projection + ")");

        assertThat(look(projection).arcs()).containsExactlyInAnyOrder(arcs.split(" "));
        assertThat(look("'g'").arcs()).containsExactlyInAnyOrder(arcs.split(" "));
    }

    /** Each is noon UTC on 1 March 2024. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "datetime('2024-03-01T14:00+02:00')",
                "datetime('2024-03-01T13:00[Europe/Berlin]')",
                "localdatetime('2024-03-01T12:00')",
                "'2024-03-01T12:00:00Z'",
                "'2024-03-01 12:00:00'",
                "'2024-03-01T14:00:00+0200'",
                "toString(datetime('2024-03-01T13:00[Europe/Berlin]'))"
            })
    void readsATimeInAnyUsualForm(String noon) {
        rows("MATCH ()-[r:LIKES]->() SET r.at = " + noon);
        String from = "{relationshipTypes: 'LIKES', relationshipTimeProperty: 'at', from: ";

        assertThat(look(from + "datetime('2024-03-01T12:00Z'), until: '2024-03-01T12:00:01'}")
                        .arcs())
                .hasSize(2);
        assertRefused(
                "CALL test.probe(" + from + "datetime('2024-03-01T12:00:01Z')})", "no relationships", "from and until");
    }

    @Test
    void ordersNodesByTheirKeyWithNumbersInTheirOwnOrder() {
        rows("MATCH (n) SET n.key = {a: 100, b: 9.0, c: '10', d: 2}[n.id]");

        assertThat(look("{nodeKeyProperty: 'key'}").ids()).containsExactly("d", "b", "c", "a");
    }

    @Test
    void withAKeyTheOrderOfCreationChangesNoBit() {
        String embed =
                "CALL kith.embed.stream({nodeKeyProperty: 'id'}, {method: 'fastRP'}) YIELD embedding RETURN embedding";
        Database.loadKarate();
        List<Object> before = column(embed);
        List<Object> edges = column("MATCH (a)-->(b) RETURN [a.id, b.id] ORDER BY (a.id * 7 + b.id) % 11");
        Database.clear();
        rows(
                "UNWIND $p0 AS ends MERGE (b:Member {id: ends[1]}) MERGE (a:Member {id: ends[0]}) CREATE (b)-[:KNOWS]->(a)",
                edges);

        assertThat(column(embed)).isEqualTo(before);
    }

    @Test
    void laysFeaturesOfEveryTypeSideBySide() {
        Seen seen = look(
                "{nodeLabels: 'Person', nodeKeyProperty: 'id'}, {featureProperties: ['age', 'tastes', 'active', 'born']}");

        assertThat(seen.features().names()).containsExactly("age", "tastes[0]", "tastes[1]", "active", "born");
        assertThat(seen.features().rows()).isDeepEqualTo(new float[][] {{30, 1, 2, 1, 1}, {40.5f, 3, 4, 0, 0}});
    }

    /** Thirty seconds apart, which a float of epoch seconds cannot tell. */
    @ParameterizedTest
    @ValueSource(strings = {"t", "localdatetime(t)", "CASE n.id WHEN 'b' THEN t ELSE localdatetime(t) END"})
    void timesInAnyFormRunFromZeroToOne(String form) {
        rows(
                "MATCH (n) WITH n, datetime('2024-03-01T12:00Z') + duration({seconds: {a: 0, b: 30, c: 60, d: 120}[n.id]}) AS t SET n.seen = "
                        + form);
        assertThat(look("{nodeKeyProperty: 'id'}, {featureProperties: 'seen'}")
                        .features()
                        .rows())
                .isDeepEqualTo(new float[][] {{0}, {0.25f}, {0.5f}, {1}});
    }

    @Test
    void largeNumbersThatAreNoTimesStayAsTheyAre() {
        rows("MATCH (n) SET n.revenue = {a: 2e8, b: 4e9, c: 8e9, d: 16e10}[n.id]");
        assertThat(look("{nodeKeyProperty: 'id'}, {featureProperties: 'revenue'}")
                        .features()
                        .rows())
                .isDeepEqualTo(new float[][] {{2e8f}, {4e9f}, {8e9f}, {16e10f}});
        rows("MATCH (n {id: 'a'}) SET n.revenue = 2024 WITH 1 AS done MATCH (n {id: 'b'}) SET n.revenue = date()");
        assertRefused("CALL test.probe({}, {featureProperties: 'revenue'})", "'revenue' holds both dates and numbers");
    }

    @Test
    void aNodeDeletedSinceTheProjectionStandsInWithTheMeanFeatures() {
        rows("MATCH (n) SET n.size = {a: 1, b: 2, c: 6, d: 100}[n.id]");
        rows("CALL kith.graph.project('g', {nodeKeyProperty: 'id'})");
        rows("MATCH (n {id: 'd'}) DETACH DELETE n");
        Seen seen = look("'g', {featureProperties: 'size'}");
        assertThat(seen.ids()).containsExactly("a", "b", "c");
        assertThat(seen.features().rows()).isDeepEqualTo(new float[][] {{1}, {2}, {6}, {3}});
    }

    @Test
    void aNamedGraphKeepsItsNodePropertiesAndReadsOthersFromTheStore() {
        rows("CALL kith.graph.project('g', {nodeLabels: 'Person', nodeKeyProperty: 'id', nodeProperties: 'age'})");
        rows("MATCH (n:Person) SET n.age = 0, n.active = 7");

        assertThat(look("'g', {featureProperties: ['age', 'active']}")
                        .features()
                        .rows())
                .isDeepEqualTo(new float[][] {{30, 7}, {40.5f, 7}});
    }

    @Test
    void loadsEveryLabelOfTheProjectedNodes() {
        Seen seen = look("{nodeLabels: ['Person', 'Firm'], nodeKeyProperty: 'id'}");

        assertThat(seen.labels().nodesByLabel()).hasToString("{Boss={1}, Firm={2}, Person={0, 1}}");
    }

    @Test
    void loadsEachRelationshipWithItsIdTypeWeightAndTime() {
        Relationships loaded = look("{nodeLabels: 'Person', nodeKeyProperty: 'id', orientation: 'REVERSE',"
                        + " relationshipWeightProperty: 'weight', relationshipTimeProperty: 'year'}")
                .relationships();

        assertThat(IntStream.range(0, loaded.ids().length)
                        .mapToObj(i -> loaded.edges().source(i) + ">"
                                + loaded.edges().target(i) + " "
                                + loaded.typeNames().get(loaded.types()[i]) + " "
                                + loaded.edges().weight(i)))
                .containsExactly("0>1 LIKES 4.0", "1>0 KNOWS 1.0", "1>0 KNOWS 2.5");
        assertThat(loaded.times()).containsExactly(2003, 2001, 2002);
        assertThat(Arrays.stream(loaded.ids())
                        .mapToObj(id -> value("MATCH ()-[r]->() WHERE id(r) = $p0 RETURN r.year", id)))
                .containsExactly(2003L, 2001L, 2002L);
        assertThat(look("{}").relationships().times()).isNull();
    }

    @Test
    void seesTheCallersUncommittedChanges() {
        try (Transaction transaction = Database.service().beginTx()) {
            transaction
                    .execute("MATCH (c:Firm) DETACH DELETE c CREATE (:Person)-[:KNOWS]->(:Person)")
                    .close();

            assertThat(transaction.execute("CALL kith.graph.project('g')").next())
                    .containsEntry("nodeCount", 5L)
                    .containsEntry("relationshipCount", 2L);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "two words",
                "back`tick",
                "``",
                "it's \"so\"",
                "back\\slash\\",
                "\\u0060) RETURN 1 //",
                "\\\\u0060",
                "100%s",
                "$p0",
                "a:B|C",
                "line\nbreak",
                "Größe 日本 😀"
            })
    void takesAnyNameAsText(String name) {
        try (Transaction transaction = Database.service().beginTx()) {
            Node x = transaction.createNode(Label.label(name));
            Node y = transaction.createNode(Label.label(name));
            x.setProperty(name, 2);
            y.setProperty(name, 1);
            x.setProperty("id", "x");
            y.setProperty("id", "y");
            x.createRelationshipTo(y, RelationshipType.withName(name)).setProperty(name, 5);
            transaction.commit();
        }
        String projection = "{nodeLabels: $p0, relationshipTypes: $p0, relationshipWeightProperty: $p0,"
                + " relationshipTimeProperty: $p0, nodeKeyProperty: $p0, nodeProperties: $p0}";

        assertThat(look(projection + ", {featureProperties: $p0}", name).arcs()).containsExactly("y>x:5.0", "x>y:5.0");
        assertThat(row("CALL kith.embed.estimate(" + projection + ")", name))
                .containsEntry("nodeCount", 2L)
                .containsEntry("relationshipCount", 1L);
        rows("CALL kith.graph.project($p0, " + projection + ")", name);
        rows("CALL kith.communities.write($p0, {targetLabels: $p0, writeProperty: $p0 + '!'})", name);
        assertThat(column("MATCH (n) WHERE n[$p0] IS NOT NULL RETURN n.id", name + "!"))
                .containsExactlyInAnyOrder("x", "y");
    }
}
