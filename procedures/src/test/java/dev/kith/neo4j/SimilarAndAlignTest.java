package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.row;
import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Database.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.neo4j.call.Host;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.neo4j.graphdb.Result;
import org.neo4j.graphdb.Transaction;

class SimilarAndAlignTest {
    private static final Map<String, Object> MEMBERS = Map.of("nodeLabels", "Member");
    private static final Map<String, Object> COPIES = Map.of("nodeLabels", "Copy");
    private static final String BOTH = "{nodeLabels: 'Member'}, {nodeLabels: 'Copy'}";
    private static final String SIMILAR = """
            MATCH (n:Member {id: 33})
            CALL kith.similar($p0, {sourceNodes: n, topK: 2, kind: $p1, embeddingProperty: $p2, targetLabels: $p3})
            YIELD node RETURN node.id""";
    private static final String ALIGN = """
            CALL kith.align($p0, $p1, $p2) YIELD source, target, score
            RETURN count(*) AS pairs, count(DISTINCT target) AS targets, min(score) AS least,
              count(CASE WHEN source.id = target.id THEN 1 END) AS right""";

    @BeforeEach
    void loadKarateTwice() {
        Database.loadKarate();
        rows("MATCH (m:Member) WITH m ORDER BY m.id * 7 % 34 CREATE (:Copy {id: m.id})");
        rows("MATCH (a:Member)-->(b), (c:Copy {id: a.id}), (d:Copy {id: b.id}) CREATE (c)-[:KNOWS]->(d)");
    }

    @Test
    void similarGoesByRoleUnlessToldOtherwiseAndKeepsToTheCandidates() {
        assertThat(column(SIMILAR, MEMBERS, null, null, null)).containsExactlyInAnyOrder(0L, 32L);
        assertThat(column(SIMILAR, MEMBERS, "community", null, null)).hasSize(2).doesNotContain(0L, 33L);
        assertThat(column(SIMILAR, Map.of(), null, null, "Copy")).startsWith(33L);
        assertThat(value("CALL kith.similar({}, {topK: 3}) YIELD node RETURN count(*)"))
                .isEqualTo(3 * 68L);
    }

    @Test
    void similarSkipsNodesThatAreDeletedOrLackTheProperty() {
        rows("MATCH (m:Member) WHERE m.id <> 31 SET m.size = [m.id]");
        rows("CALL kith.graph.project('g', {nodeProperties: 'size'})");
        rows("MATCH (m:Member {id: 32}) DETACH DELETE m");

        assertThat(column(SIMILAR, "g", null, "size", null)).containsExactly(30L, 29L);
        assertRefused(
                "MATCH (n:Member {id: 31}) CALL kith.similar('g', {sourceNodes: n, embeddingProperty: 'size'}) YIELD node RETURN node",
                "No source node has a vector");
        assertRefused(
                "MATCH (n:Member {id: 0}) CALL kith.similar('g', {sourceNodes: n, embeddingProperty: 'size', similarityMetric: 'cosine'}) YIELD node RETURN node",
                "zeros are none");
    }

    @Test
    void memoryStaysReservedUntilTheRowsAreRead() {
        long available = Host.get().memory.available();
        for (String call : List.of("similar({})", "align(" + BOTH + ")")) {
            try (Transaction transaction = Database.service().beginTx();
                    Result result = transaction.execute("CALL kith." + call + " YIELD source RETURN source")) {
                result.next();
                assertThat(Host.get().memory.available()).isLessThan(available);
            }
            assertThat(Host.get().memory.available()).isEqualTo(available);
        }
    }

    @Test
    void alignTakesEitherKindOfGraphAndFreesItsMemory() {
        rows("CALL kith.graph.project('members', $p0)", MEMBERS);
        rows("CALL kith.graph.project('copies', $p0)", COPIES);
        long available = Host.get().memory.available();
        for (Object a : List.of("members", MEMBERS)) {
            for (Object b : List.of("copies", COPIES)) {
                assertThat(row(ALIGN, a, b, Map.of()))
                        .containsEntry("pairs", 34L)
                        .containsEntry("targets", 34L)
                        .containsEntry("least", 1.0);
            }
        }
        assertThat(Host.get().memory.available()).isEqualTo(available);

        rows("MATCH (c:Copy {id: 0}) DETACH DELETE c");
        assertThat(row(ALIGN, "members", "copies", Map.of())).containsEntry("pairs", 33L);
    }

    @Test
    void alignComparesPropertiesOnOneScale() {
        rows("MATCH (n) SET n.born = date('2000-01-01') + duration({days: n.id}), n.key = n.id");
        rows("MATCH (c:Copy) SET c.key = toFloat(c.id)");
        rows("CREATE (:Copy {id: 99, born: date('2001-01-01')})");

        for (Map<String, ?> config :
                List.of(Map.of("featureProperties", "born"), Map.of("categoryProperties", "key"))) {
            assertThat(row(ALIGN, MEMBERS, COPIES, config))
                    .containsEntry("right", 34L)
                    .containsEntry("least", 1.0);
        }
    }

    @Test
    void knownPairsAreKeptEvenAgainstTheEvidence() {
        assertThat(value("""
                        MATCH (a:Member {id: 0}), (b:Copy {id: 9})
                        CALL kith.align($p0, $p1, {knownPairs: [[a, b], [elementId(a), b]], topK: 3}) YIELD source, target
                        WHERE source = a RETURN target.id""", MEMBERS, COPIES)).isEqualTo(9L);
    }

    @Test
    void inOneGraphNode2BitsFindsTheOtherIdentityAndNotTheNodeItself() {
        rows("MATCH (n) SET n:Person, n.age = 2 ^ n.id REMOVE n:Member:Copy");
        Map<String, Object> config = Map.of("method", "node2bits", "topK", 1, "featureProperties", "age");

        assertThat(row(ALIGN, Map.of(), Map.of(), config))
                .containsEntry("pairs", 68L)
                .containsEntry("right", 68L);
        assertThat(rows(
                        "CALL kith.align({}, {}, $p0) YIELD source, target WHERE source = target RETURN source",
                        config))
                .isEmpty();
    }

    @Test
    void alignNamesWhatIsWrong() {
        rows("MATCH (n) SET n.list = CASE WHEN n:Copy THEN [1] ELSE [1, 2] END");
        String call = "MATCH (a:Member {id: 0}), (b:Copy {id: 0}), (c:Copy {id: 1}) CALL kith.align(" + BOTH
                + ", {%s}) YIELD score RETURN score";

        assertRefused(call.formatted("knownPairs: [a, b]"), "[source, target] pairs");
        assertRefused(call.formatted("knownPairs: [[b, a]]"), "first graph does not hold");
        assertRefused(call.formatted("knownPairs: [[a, b], [a, c]]"), "two counterparts");
        assertRefused(call.formatted("bandBits: 8"), "method: 'node2bits'");
        assertRefused(call.formatted("method: 'node2bits', knownPairs: []"), "method: 'regal'");
        assertRefused(call.formatted("embedding: {method: 'node2vec'}"), "cannot be compared between graphs");
        assertRefused(call.formatted("attributeGamma: 2"), "no effect");
        assertRefused(call.formatted("featureProperties: 'list'"), "2 values in the first graph and 1 in the second");
        assertRefused("CALL kith.align({}, null)", "second argument");
        assertRefused("CALL kith.align({}, {orientation: 'NATURAL'}, {method: 'node2bits'})", "Project both alike");
    }
}
