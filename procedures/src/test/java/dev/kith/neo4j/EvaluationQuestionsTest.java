package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.list;
import static dev.kith.neo4j.Database.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.analysis.evaluation.Advice;
import dev.kith.neo4j.call.Host;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EvaluationQuestionsTest {
    private static final String CLASSIFY = "CALL kith.evaluate.classification($p0, $p1)";

    @BeforeEach
    void loadKarate() {
        Database.loadKarate();
        rows("""
                MATCH (n:Member)
                SET n.side = CASE WHEN n.id IN [0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13, 16, 17, 19, 21] THEN 0 ELSE 1 END,
                  n.noise = [n.id % 3, n.id % 5], n.twice = 2 * n.id + 1""");
        rows("MATCH (a)-[r]->(b) SET r.time = a.id + b.id, r.inside = CASE WHEN a.side = b.side THEN a.side END");
    }

    @Test
    void labelsOfAnyTypeGiveTheSameScores() {
        rows(
                "MATCH (n) WHERE n.id > 1 SET n.a = n.side, n.b = n.side = 1, n.c = toString(n.side), n.d = [1.0 * n.side]");
        rows("CALL kith.graph.project('g')");
        long available = Host.get().memory.available();
        List<Map<String, Object>> expected = rows(CLASSIFY, Map.of(), Map.of("labelProperty", "a"));

        assertThat(expected).extracting(row -> row.get("method")).containsExactly("vicinity", "degree", "majority");
        assertThat(expected.get(0)).containsEntry("examples", 32L).containsEntry("baseline", false);
        assertThat((double) expected.get(0).get("score")).isGreaterThan(0.9);
        for (String property : List.of("b", "c", "d")) {
            assertThat(rows(CLASSIFY, "g", Map.of("labelProperty", property, "concurrency", 1)))
                    .isEqualTo(expected);
        }
        assertThat(Host.get().memory.available()).isEqualTo(available);
    }

    @Test
    void storedVectorsMayHaveGapsAndNeedNoRelationships() {
        rows("MATCH (n) WHERE n.id > 0 SET n.vector = [n.id, 1]");
        rows("MATCH ()-[r]->() DELETE r");
        List<Map<String, Object>> found =
                rows("CALL kith.evaluate.regression({}, {targetProperty: 'twice', embeddingProperty: 'vector'})");

        assertThat(found).extracting(row -> row.get("method")).containsExactly("vector", "mean");
        assertThat((double) found.get(0).get("score")).isGreaterThan(0.99);
        assertThat(list(found.get(0), "warnings")).singleElement().asString().startsWith("1 of the 34 examples");
    }

    @Test
    void relationshipsArePredictedByPropertyOrType() {
        Map<String, Object> inside = rows(
                        CLASSIFY, Map.of(), Map.of("elements", "relationships", "labelProperty", "inside"))
                .get(0);
        assertThat(inside).containsEntry("examples", 68L);
        assertThat((double) inside.get("score")).isGreaterThan(0.9);

        assertThat((double) rows("""
                CALL kith.evaluate.regression({}, {elements: 'relationships', targetProperty: 'time',
                  embedding: {method: 'features', featureProperties: 'twice'}})""").get(0).get("score")).isGreaterThan(0.99);

        assertRefused("CALL kith.evaluate.classification({}, {elements: 'relationships'})", "type is the same on all");
        rows("MATCH (a)-[r {inside: 0}]->(b) CREATE (a)-[:TRAINS]->(b) DELETE r");
        assertThat((double) rows(CLASSIFY, Map.of(), Map.of("elements", "relationships"))
                        .get(0)
                        .get("score"))
                .isGreaterThan(0.8);
    }

    @Test
    void linksAreSplitByTimeIfThereIsOne() {
        String predict = "CALL kith.evaluate.linkPrediction($p0, $p1) YIELD split RETURN DISTINCT split";
        rows("MATCH (a)-[r]->(b) SET r.time = (7 * a.id + 13 * b.id) % 31");
        Map<String, Object> timed = Map.of("relationshipTimeProperty", "time", "relationshipWeightProperty", "weight");
        Map<String, Object> temporal = Map.of("method", "ctdne", "embeddingDimension", 4);

        assertThat(column(predict, Map.of("orientation", "NATURAL"), Map.of("kind", "role")))
                .containsExactly("random");
        assertThat(column(predict, timed, Map.of("embedding", temporal))).containsExactly("time");
        assertThat(column(predict, timed, Map.of("embedding", temporal, "split", "random")))
                .containsExactly("random");
        rows("MATCH ()-[r]->() SET r.time = r.time % 2");
        assertRefused("CALL kith.evaluate.linkPrediction({relationshipTimeProperty: 'time'})", "split: 'random'");
    }

    @Test
    void aRecommendedConfigurationRunsAndGivesItsScore() {
        List<Map<String, Object>> ranked =
                rows("CALL kith.recommend({}, {labelProperty: 'side', featureProperties: 'noise', randomSeed: 7})");
        assertThat(ranked).hasSize(9);
        assertThat(ranked.get(0)).containsEntry("kind", "community").containsEntry("metric", "microF1");
        for (Map<String, Object> row : ranked) {
            if (row.get("method").equals("majority")) {
                assertThat(row.get("configuration")).isEqualTo(Map.of("method", "degree", "randomSeed", 7L));
            } else {
                rows(
                        "WITH $p0 AS c CALL kith.embed.write({}, c{.*, writeProperty: 'v', overwrite: true}) YIELD kind RETURN kind",
                        row.get("configuration"));
                Map<String, Object> again = Map.of("labelProperty", "side", "embeddingProperty", "v", "randomSeed", 7);
                assertThat((double) rows(CLASSIFY, Map.of(), again).get(0).get("score"))
                        .isCloseTo((double) row.get("score"), within(0.01));
            }
        }
    }

    @Test
    void adviceForEveryTaskRuns() {
        Map<String, Object> timed = Map.of("relationshipTimeProperty", "time");
        String estimate = """
                CALL kith.recommend($p0, $p1) YIELD method, configuration
                CALL kith.embed.estimate($p0, configuration) YIELD bytes RETURN method""";
        for (String task :
                Advice.TASK.accepts().replace("one of ", "").replace("'", "").split(", ", -1)) {
            assertThat(column(estimate, timed, Map.of("task", task))).isNotEmpty();
        }
        assertThat(column(estimate, Map.of(), Map.of())).containsExactly("vicinity", "signature");
        assertThat(column(estimate, timed, Map.of("task", "linkprediction", "featureProperties", "noise")))
                .containsExactly("vicinity", "ctdne", "sgc", "concat");
    }

    @Test
    void leaksAndUnusableValuesAreRefused() {
        rows("MATCH (n) SET n.text = 'x', n.rare = CASE WHEN n.id < 4 THEN n.id % 2 END");
        String classify = "CALL kith.evaluate.classification({}, {labelProperty: ";
        assertRefused(classify + "'side', embeddingProperty: 'side'})", "told the answers");
        assertRefused(
                classify
                        + "'side', embedding: {method: 'concat', parts: [{method: 'sgc', featureProperties: 'side'}]}})",
                "told the answers");
        assertRefused(
                "CALL kith.recommend({}, {labelProperty: 'side', featureProperties: 'side'})", "told the answers");
        assertRefused(
                "CALL kith.evaluate.regression({relationshipWeightProperty: 'weight'}, {elements: 'relationships', targetProperty: 'weight'})",
                "out of the projection");
        assertRefused("CALL kith.evaluate.linkPrediction({}, {embeddingProperty: 'noise'})", "have seen the links");
        assertRefused("CALL kith.evaluate.linkPrediction({}, {split: 'time'})", "relationshipTimeProperty");
        assertRefused(classify + "'sied'})", "Did you mean 'side'");
        assertRefused(classify + "'text'})", "the same on all");
        assertRefused(classify + "'id'})", "different on every");
        assertRefused(classify + "'rare'})", "Only 4 nodes");
        assertRefused("CALL kith.evaluate.regression({}, {targetProperty: 'text'})", "toFloat");
        assertRefused("CALL kith.recommend({}, {labelProperty: 'side', task: 'alignment'})", "Leave one");
        assertRefused("CALL kith.recommend({}, {repeats: 2})", "no effect without labelProperty");
    }
}
