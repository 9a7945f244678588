package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.row;
import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Database.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A number is never read as a date, and rounding never merges two node values or two times. */
class LargeNumbersTest {
    /** A refex model with a scale for epoch milliseconds, trained on the events of the test that applies it. */
    private static final String EPOCH_MODEL =
            "kith:1:AAAAGGNvbmZpZy5mZWF0dXJlUHJvcGVydGllc1QAAAABAAAAAmF0AAAAD2NvbmZpZy5tYXhEZXB0aFQAAAABAAAAATEAA"
                    + "AAJZGlyZWN0aW9uVAAAAAEAAAAKdW5kaXJlY3RlZAAAAAhmZWF0dXJlc1QAAAABAAAAHHdpdGggMSBmZWF0dXJlIHZhbHVlcyBhI"
                    + "G5vZGUAAAALZ2VuZXJhdGlvbjFJAAAAAgAAAAEAAAAGAAAAA2pvYlQAAAABAAAABWVtYmVkAAAABm1ldGhvZFQAAAABAAAABXJlZ"
                    + "mV4AAAABHNlZWRUAAAAAQAAAAI0MgAAAAZ0aW1lczBUAAAAAwAAAAYxMDAwLjAAAAAFMS43RTkAAAAFMjQwLjAAAAAHd2VpZ2h0c"
                    + "1QAAAABAAAACnVud2VpZ2h0ZWQ=:59f5c914";

    /** A path of 20 nodes. */
    @BeforeEach
    void loadPath() {
        Database.clear();
        rows("UNWIND range(0, 19) AS id CREATE (:N {id: id})");
        rows("MATCH (a), (b) WHERE b.id = a.id + 1 CREATE (a)-[:R {id: a.id}]->(b)");
    }

    @Test
    void revenuesStayRevenues() {
        Database.clear();
        rows("UNWIND range(0,7) AS i CREATE (:F {revenue:200000000+i*100000000})-[:R]->(:F {revenue:300000000})");
        assertThat(column("""
                        CALL kith.embed.stream({}, {method: 'features', featureProperties: 'revenue'})
                        YIELD embedding RETURN DISTINCT embedding[0] AS revenue ORDER BY revenue""")).containsExactly(2e8f, 3e8f, 4e8f, 5e8f, 6e8f, 7e8f, 8e8f, 9e8f);
    }

    @ParameterizedTest
    @ValueSource(strings = {"'features'", "'smoothing', scaleFeatures: false"})
    void unscaledOutputIncludesTheOrigin(String method) {
        rows("MATCH (n) SET n.x = -1700000000000 - n.id");
        assertThat(value("CALL kith.embed.stream({}, {featureProperties: 'x', method: " + method
                        + "}) YIELD embedding RETURN max(abs(embedding[0] / -1.7e12 - 1)) < 1e-6"))
                .isEqualTo(true);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "40000000 + i",
                "CASE i WHEN 0 THEN 0 ELSE 40000000 + i END",
                "9223372036854775807 - i",
                "(1 - i % 2 * 2) * (1700000000000000000 + i)",
                "i % 2 + 1.0 + i * 1e-15",
                "[1, i % 2 * 9007199254740992 + i]",
                "[k IN range(0, 39) | CASE k WHEN 7 THEN 0.1 + i * 1e-15 ELSE 0.3 END]",
                "datetime('2024-01-01T00:00Z') + duration({years: i % 2, nanoseconds: i})"
            })
    void featureEquivalenceComparesExactValues(String expression) {
        String countRoles = "CALL kith.roles.stream({}, {method: 'featureEquivalence', %s: 'x'})"
                + " YIELD roleId RETURN count(DISTINCT roleId)";
        rows("MATCH (n) WITH n, n.id AS i SET n.x = " + expression);
        assertThat(value(countRoles.formatted("featureProperties"))).isEqualTo(20L);
        assertThat(value(countRoles.formatted("embeddingProperty"))).isEqualTo(20L);
        rows("MATCH (n) WITH n, n.id / 2 AS i SET n.x = " + expression);
        assertThat(value(countRoles.formatted("featureProperties"))).isEqualTo(10L);
    }

    @Test
    void anIntegerEqualsTheSameFloat() {
        rows("MATCH (n) SET n.x = CASE n.id % 2 WHEN 0 THEN 40000001 ELSE 40000001.0 END, n.role = 0");
        String verify = "CALL kith.roles.verify({}, {roleProperty: 'role', equivalence: 'featureEquivalence',"
                + " featureProperties: 'x'}) YIELD holds, reason RETURN holds, reason";
        assertThat(row(verify)).containsEntry("holds", true);
        rows("MATCH (n {id: 5}) SET n.x = 40000000");
        assertThat(row(verify)).containsEntry("reason", "The feature 'x' differs by 1.0 between the nodes.");
    }

    @Test
    void xNetMfTellsLargeCategoriesApart() {
        rows("MATCH (n) SET n.x = CASE n.id WHEN 0 THEN 0 ELSE 1700000000000000000 + n.id END");
        assertThat(value("CALL kith.embed.stream({}, {method: 'xNetMF', featureProperties: 'x'})"
                        + " YIELD embedding RETURN count(DISTINCT embedding)"))
                .isEqualTo(20L);
    }

    @Test
    void evaluationKeepsTheDifferencesOfFeaturesTargetsAndLabels() {
        rows("MATCH (n) SET n.x = 1700000000000 + n.id, n.y = 1700000000000000000 + n.id,"
                + " n.class = 1700000000000000000 + n.id / 10");
        String embedding = ", embedding: {method: 'features', featureProperties: 'x'}})"
                + " YIELD method, score WHERE method = 'features' RETURN score";
        assertThat((double) value("CALL kith.evaluate.regression({}, {targetProperty: 'y'" + embedding))
                .isGreaterThan(0.95);
        assertThat((double) value("CALL kith.evaluate.classification({}, {labelProperty: 'class'" + embedding))
                .isGreaterThan(0.8);
    }

    @Test
    void concatKeepsTheDifferencesOfFeatures() {
        rows("MATCH (n) SET n.x = 1700000000000 + n.id");
        assertThat(value("CALL kith.embed.stream({}, {method: 'concat', parts: [{method: 'features',"
                        + " featureProperties: 'x'}]}) YIELD embedding RETURN count(DISTINCT embedding)"))
                .isEqualTo(20L);
    }

    @Test
    void aModelKeepsItsOrigin() {
        rows("MATCH (n) SET n.x = 1700000000000 + n.id");
        var trained = row("CALL kith.embed.train({}, {method: 'refex', maxDepth: 0, featureProperties: 'x'})");
        assertThat(Database.list(trained, "featureNames")).endsWith("x - 1700000000000");
        rows("MATCH (n) SET n.x = n.x + 100");
        assertThat(column(
                        "CALL kith.embed.stream({}, {model: $p0}) YIELD node, embedding"
                                + " RETURN toInteger(round(exp(embedding[3]) - 1)) ORDER BY node.id LIMIT 2",
                        trained.get("model")))
                .containsExactly(100L, 101L);
    }

    @Test
    void aStoredModelKeepsItsEpochScaleAndItsZeros() {
        Database.clear();
        rows("""
                CREATE (:Event {id: 0, at: 1700000000000})-[:R]->(:Event {id: 1, at: 1700000060000})
                  -[:R]->(:Venue {id: 2})-[:R]->(:Event {id: 3, at: 1700000240000})""");
        assertThat(column(
                        "CALL kith.embed.stream({}, {model: $p0}) YIELD node, embedding"
                                + " RETURN [k IN [3, 5] | round(exp(embedding[k]) - 1, 4)] ORDER BY node.id",
                        EPOCH_MODEL))
                .containsExactly(List.of(0.0, 0.25), List.of(0.25, 0.0), List.of(0.0, 1.25), List.of(1.0, 0.0));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1700000000000000000 + %s",
                "9223372036854775788 + %s",
                "datetime('2024-01-01T00:00Z') + duration({nanoseconds: %s})"
            })
    void aWindowSelectsExactlyAndTimesKeepTheirDifferences(String time) {
        rows("MATCH ()-[r]->() SET r.at = " + time.formatted("r.id"));
        String projection = "{nodeKeyProperty: 'id', orientation: 'NATURAL', relationshipTimeProperty: 'at'";
        assertThat(Probe.look(projection + ", from: " + time.formatted(5) + ", until: " + time.formatted(10) + "}")
                        .arcs())
                .containsExactly("5>6", "6>7", "7>8", "8>9", "9>10");

        rows("MATCH (a)-[r]->(b) RETURN kith.graph.project('g', a, b, {relationshipProperties: r {.at}}, " + projection
                + "})");
        for (String graph : List.of(projection + "}", "'g'")) {
            double[] times = Probe.look(graph).relationships().times();
            double unit = time.startsWith("datetime") ? 1e9 : 1;
            assertThat(IntStream.range(0, 19).mapToLong(i -> Math.round((times[i] - times[0]) * unit)))
                    .isEqualTo(IntStream.range(0, 19).asLongStream().boxed().toList());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ctdne", "node2bits"})
    void temporalMethodsDoNotDependOnTheOriginOfTimes(String method) {
        rows("MATCH ()-[r]->() SET r.at = 1700000000000000000 + r.id");
        String embed = "CALL kith.embed.stream({relationshipTimeProperty: '%s'}, {method: '" + method
                + "'}) YIELD embedding RETURN embedding";
        assertThat(column(embed.formatted("at"))).isEqualTo(column(embed.formatted("id")));
    }

    @Test
    void aNumberThatMeetsADateIsRefusedWithItsReplacement() {
        rows("MATCH ()-[r]->() SET r.number = 1709294400000, r.date = date('2024-03-01'),"
                + " r.mixed = CASE r.id WHEN 3 THEN 1709294400 ELSE date('2024-03-01') END");
        String call = "CALL test.probe({relationshipTimeProperty: %s})";
        assertRefused(
                call.formatted("'number', from: date('2024-03-01')"),
                "1709294400000",
                "Replace 2024-03-01 with 1709251200 if the numbers are epoch seconds, or 1709251200000 if");
        assertRefused(
                call.formatted("'date', until: 1709294400"), "2024-03-01", "datetime({epochSeconds: 1709294400})");
        assertRefused(call.formatted("'date', from: date('2020-01-01'), until: 1709294400"), "Replace 1709294400 with");
        assertRefused(call.formatted("'mixed'"), "'mixed' holds both dates and numbers", "2024-03-01 and 1709294400");
        assertRefused(
                "MATCH (a)-[r]->(b) RETURN kith.graph.project('g', a, b, {relationshipProperties: r {.mixed}},"
                        + " {relationshipTimeProperty: 'mixed'})",
                "'mixed' holds both dates and numbers");
    }
}
