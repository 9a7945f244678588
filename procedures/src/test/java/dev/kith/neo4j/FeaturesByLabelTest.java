package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Database.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.graph.Features;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FeaturesByLabelTest {
    private static final String CALL = "CALL kith.embed.stats(%s, {method: 'sgc', featureProperties: 'words'})";

    @BeforeEach
    void load() {
        Database.clear();
        rows("""
                CREATE (:Author {id: 0, words: [1, 2]})-[:WROTE]->(p:Paper {id: 1, day: date('2020-01-01')}),
                       (a:Author {id: 2, words: [3, 4]})-[:WROTE]->(p),
                       (a)-[:WROTE]->(:Paper {id: 3, day: date('2021-01-01')})""");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{nodeKeyProperty: 'id'}", "'g'"})
    void aPropertyOfAnotherLabelIsAbsent(String graph) {
        rows("CALL kith.graph.project('g', {nodeKeyProperty: 'id', nodeProperties: ['words', 'day']})");
        Features features =
                Probe.look(graph + ", {featureProperties: ['words', 'day']}").features();
        assertThat(features.rows()).isDeepEqualTo(new float[][] {{1, 2, 0.5f}, {2, 3, 0}, {3, 4, 0.5f}, {2, 3, 1}});
        assertThat(features.columns())
                .map(column -> column.absentNodes().toString())
                .containsExactly("{1, 3}", "{1, 3}", "{0, 2}");
        assertThat(warnings(graph)).isEqualTo(List.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "'g'"})
    void aGapWithinALabelIsNamed(String graph) {
        rows("MATCH (n {id: 2}) REMOVE n.words");
        rows("CALL kith.graph.project('g', {nodeProperties: 'words'})");
        assertRefused(CALL.formatted(graph), "'words'", "id " + value("MATCH (n {id: 2}) RETURN id(n)"), "is missing");
    }

    @Test
    void aGapBehindASecondLabelIsAWarning() {
        rows("MATCH (n {id: 2}) SET n:New REMOVE n.words");
        assertThat(warnings("{}")).asString().contains(":Author:New", "'words'", "treated as absent");
    }

    private static Object warnings(String graph) {
        return value(CALL.formatted(graph) + " YIELD warnings RETURN warnings");
    }
}
