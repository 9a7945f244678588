package dev.kith.neo4j;

import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every warning reaches the caller. */
class WarningsTest {
    @BeforeAll
    static void loadGraph() {
        Database.loadKarate();
        rows("MATCH (a)-[r]->(b) SET r.time = CASE WHEN a.id < b.id - 9 THEN 100 ELSE 0 END, a.part = a.id % 2");
        rows("CREATE (:Loner)");
    }

    @Test
    void everyProcedureYieldsWarnings() {
        assertThat(column("""
                        SHOW PROCEDURES YIELD name, returnDescription WHERE name STARTS WITH 'kith.'
                        RETURN 'warnings' IN [column IN returnDescription | column.name]""")).hasSizeGreaterThan(50).containsOnly(true);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            embed.stream({})                                                       | The result is null for 1 of 35 nodes
            embed.stream($p0, {method: 'orbits'})                                  | orbits ignores relationship weights
            roles.stream({}, {roleCount: 60})                                      | The structure gives only
            communities.stream({orientation: 'NATURAL'})                           | leiden treats the graph as undirected
            relationships.embed.stream($p0)                                        | ignores relationship weights
            subgraphs.embed.stream($p0, {method: 'orbits'})                        | orbits ignores relationship weights
            similar({}, {kind: 'community'})                                       | have no vector
            align($p0, $p0)                                                        | without direction and weights
            roles.dynamics.stream({relationshipTimeProperty: 'time'}, {windowCount: 4}) | No relationship lies in 2 of the 4 windows
            """)
    void aStreamCarriesThemOnItsFirstRow(String call, String expectedWarning) {
        List<Object> warnings = column(
                "CALL kith." + call + " YIELD warnings RETURN warnings",
                Map.of("relationshipWeightProperty", "weight"));

        assertThat(warnings.getFirst()).asString().contains(expectedWarning);
        assertThat(warnings.subList(1, warnings.size())).containsOnly(List.of());
    }
}
