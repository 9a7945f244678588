package dev.kith.neo4j;

import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Database.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A property that a label lacks is absent there, and is not 0. */
class AbsentFeaturesTest {
    @BeforeEach
    void loadStaff() {
        Database.clear();
        rows("UNWIND range(1,5) AS i CREATE (:Employee {id: i, salary:50000+i*1000})-[:K]->(:Contractor {id: 10 + i})");
    }

    @Test
    void anEmployeeAmongContractorsKeepsTheSalary() {
        assertThat(column("CALL kith.embed.stream({}, {method: 'smoothing', featureProperties: 'salary',"
                        + " scaleFeatures: false}) YIELD node, embedding WHERE node:Employee"
                        + " RETURN embedding[0] ORDER BY node.id"))
                .containsExactly(51e3f, 52e3f, 53e3f, 54e3f, 55e3f);
    }

    /** One decimal is the last that a float of this size is sure of. */
    @ParameterizedTest
    @ValueSource(strings = {"smoothing", "sgc", "heatKernel", "pageRank"})
    void theOnlyValueInReachIsTheAverage(String method) {
        assertThat(
                        column(
                                "CALL kith.embed.stream({}, {method: '" + method + "', featureProperties: 'salary',"
                                        + " scaleFeatures: false}) YIELD node, embedding RETURN round(embedding[0], 1) ORDER BY node.id"))
                .containsExactly(51e3, 52e3, 53e3, 54e3, 55e3, 51e3, 52e3, 53e3, 54e3, 55e3);
    }

    @Test
    void theRangeOfAFeatureIsThatOfItsPresentValues() {
        assertThat(column("CALL kith.embed.stream({}, {method: 'smoothing', featureProperties: 'salary',"
                        + " targetLabels: 'Employee'}) YIELD node, embedding"
                        + " RETURN round(embedding[0], 4) ORDER BY node.id"))
                .containsExactly(0.0, 0.25, 0.5, 0.75, 1.0);
    }

    @Test
    void aColumnOutOfReachIsTheMeanAndANodeOutOfReachIsNull() {
        rows("CREATE (:Contractor {id: 20})-[:K]->(:Office {id: 21, floor: 3})");
        String embed = "CALL kith.embed.stream({}, {method: 'sgc', featureProperties: $p0, scaleFeatures: false})"
                + " YIELD node, embedding WHERE node.id = 20 RETURN embedding";
        assertThat(value(embed, "salary")).isNull();
        assertThat(value(embed, List.of("salary", "floor"))).isEqualTo(List.of(53e3f, 3f));
    }

    @Test
    void featureEquivalenceTellsAnAbsentValueFromZeroAndFromTheMean() {
        rows("MATCH (n:Employee) SET n.salary = n.id - 3");
        assertThat(value("CALL kith.roles.stream({}, {method: 'featureEquivalence', featureProperties: 'salary'})"
                        + " YIELD roleId RETURN count(DISTINCT roleId)"))
                .isEqualTo(6L);
    }

    @Test
    void aModelKeepsTheMeanThatReplacesAnAbsentValue() {
        Object model = value("CALL kith.embed.train({}, {method: 'refex', maxDepth: 0, featureProperties: 'salary'})"
                + " YIELD model RETURN model");
        rows("MATCH (n:Employee) SET n.salary = 7");
        assertThat(value(
                        "CALL kith.embed.stream({}, {model: $p0}) YIELD node, embedding WHERE node.id = 11"
                                + " RETURN round(exp(embedding[3]) - 1)",
                        model))
                .isEqualTo(53e3);
    }
}
