package dev.kith.neo4j;

import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The unit of the relationship weights changes no analysis, and weights are reported in the caller's unit. */
class WeightUnitProceduresTest {
    /** Each is a relationship property that holds {@code weight} times a factor. */
    private static final Map<String, Double> FACTORS = Map.of("half", 0.5, "milli", 0.001, "kilo", 1000.0);

    @BeforeAll
    static void loadGraph() {
        Database.loadKarate();
        rows("MATCH (n) SET n.team = n.id / 17, n.age = 20 + n.id % 7");
        rows("MATCH (a)-[r]->(b) SET r.time = (a.id + b.id) % 4, r.reference = r.weight");
        FACTORS.forEach((property, factor) -> rows("MATCH ()-[r]->() SET r[$p0] = r.weight * $p1", property, factor));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                """
                CALL kith.roles.stats($p0) YIELD roles UNWIND roles AS r
                RETURN split(r.name, ' (')[0], r.size, r.examples, r.nodeSense, [f IN r.features | f.feature]""",
                """
                CALL kith.relationships.roles.stats($p0) YIELD roles UNWIND roles AS r
                RETURN r.name, r.size, r.reason, r.examples, [f IN r.features | f.feature]""",
                """
                CALL kith.roles.dynamics(
                  {relationshipWeightProperty: $p0.relationshipWeightProperty, relationshipTimeProperty: 'time'},
                  {windowSize: 2})
                YIELD switchers, roles RETURN switchers, [r IN roles | r.size]""",
                """
                CALL kith.roles.dynamics.stream(
                  {relationshipWeightProperty: $p0.relationshipWeightProperty, relationshipTimeProperty: 'time'},
                  {windowSize: 2})
                YIELD node, changeScore, window RETURN *""",
                "CALL kith.anomalies($p0) YIELD node, roleScore, communityScore RETURN *",
                "CALL kith.align($p0, {relationshipWeightProperty: 'reference'}, {method: 'node2bits', topK: 2})",
                "CALL kith.align($p0, {relationshipWeightProperty: 'reference'}, {embedding: {method: 'ember'}})",
                "CALL kith.similar($p0, {embedding: {method: 'refex'}, topK: 2})",
                "CALL kith.diagnose($p0, {embedding: {method: 'refex'}}) YIELD communityScore, roleScore RETURN *",
                """
                MATCH (n {id: 5}) CALL kith.communities.local($p0, {sourceNodes: [n]})
                YIELD nodes, scores, conductance RETURN nodes, scores, round(conductance, 12)""",
                """
                CALL kith.communities.evaluate($p0, {communityProperty: 'team'}) YIELD modularity, communities
                RETURN modularity, [c IN communities | [c.stayProbability, round(c.conductance, 12)]]""",
                "CALL kith.evaluate.classification($p0, {labelProperty: 'team', kind: 'community'}) YIELD score RETURN *",
                """
                CALL kith.evaluate.regression($p0, {targetProperty: 'age', embedding: {method: 'refex'}})
                YIELD score RETURN *""",
                "CALL kith.evaluate.linkPrediction($p0, {embedding: {method: 'refex'}}) YIELD method, score RETURN *",
                "CALL kith.roles.stream($p0, {method: 'exact', useRelationshipTypes: true}) YIELD roleId RETURN *"
            })
    void scalingWeightsChangesNoResult(String query) {
        List<Map<String, Object>> expected = rows(query, createProjection("weight"));

        assertThat(expected).isNotEmpty();
        FACTORS.keySet()
                .forEach(property -> assertThat(rows(query, createProjection(property)))
                        .as(property)
                        .isEqualTo(expected));
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
                CALL kith.roles.stats($p0) YIELD roles UNWIND roles AS r UNWIND r.features AS f
                FILTER f.feature = 'meanWeight' UNWIND [f.value, f.overall] AS weight RETURN weight""", """
                CALL kith.relationships.roles.stats($p0) YIELD roles UNWIND roles AS r UNWIND r.features AS f
                FILTER f.feature = 'weight' UNWIND [f.value, f.overall] AS weight RETURN weight""", """
                MATCH (n {id: 5}) CALL kith.communities.local($p0, {sourceNodes: [n]}) YIELD volume, cut
                UNWIND [volume, cut] AS weight RETURN weight""", """
                CALL kith.communities.evaluate($p0, {communityProperty: 'team'}) YIELD communities
                UNWIND communities AS c UNWIND [c.volume, c.cut] AS weight RETURN weight""", """
                CALL kith.communities.graph($p0, {communityProperty: 'team'}) YIELD links
                UNWIND links AS link RETURN link.weight"""})
    void weightsAreReportedInTheCallersUnit(String query) {
        List<Double> expected = column(query, createProjection("weight")).stream()
                .map(weight -> 1000 * (double) weight)
                .toList();

        assertThat(column(query, createProjection("kilo"))).isNotEmpty().isEqualTo(expected);
    }

    @Test
    void reasonsQuoteWeightsInTheCallersUnit() {
        rows("MATCH (a)-[r]->(b) SET r.amount = CASE WHEN b.id = 11 THEN 700 ELSE 0.25 END");
        // The key fixes the node order, which decides the witness pair.
        Map<String, Object> projection = Map.of("relationshipWeightProperty", "amount", "nodeKeyProperty", "id");

        assertThat(column("CALL kith.anomalies($p0) YIELD reason RETURN reason", projection))
                .anySatisfy(reason -> assertThat(reason).asString().contains("weigh 700 on average (usual: 0.25)"));
        assertThat(column("CALL kith.roles.stats($p0) YIELD roles UNWIND roles AS r RETURN r.reason", projection))
                .anySatisfy(reason -> assertThat(reason).asString().contains("mean weight 700"));
        assertThat(column(
                        "CALL kith.roles.verify($p0, {roleProperty: 'team', equivalence: 'exact'}) YIELD reason RETURN *",
                        projection))
                .singleElement()
                .asString()
                .contains("weight 702.75 in");
    }

    private static Map<String, Object> createProjection(String weightProperty) {
        return Map.of("relationshipWeightProperty", weightProperty);
    }
}
