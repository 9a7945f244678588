package dev.kith.neo4j;

import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Database.value;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Embeddings with no key but {@code method}, on the small graphs that a new user tries first. */
class DefaultSettingsTest {
    @BeforeEach
    void clearDatabase() {
        Database.clear();
    }

    @ParameterizedTest
    @ValueSource(strings = {"spectral", "netMF", "proNE", "cmf", "hope", "graRep"})
    void factorizationsFindTeamsAmongFewerNodesThanDimensions(String method) {
        rows("UNWIND range(0, 95) AS id CREATE (:Person {id: id, team: id / 12})");
        rows("""
                MATCH (a:Person), (b:Person)
                WHERE a.id < b.id AND (a.team = b.team OR a.id % 12 = 0 AND b.id = a.id + 12)
                CREATE (a)-[:KNOWS]->(b)""");
        String similarity = """
                CALL kith.similar({}, {topK: 5, embedding: {method: $p0}}) YIELD source, node
                RETURN avg(toInteger(source.team = node.team))""";
        String classification = """
                CALL kith.evaluate.classification({}, {labelProperty: 'team', embedding: {method: $p0}})
                YIELD score, baseline WHERE NOT baseline RETURN score""";

        assertThat((double) value(similarity, method)).isGreaterThan(0.99);
        assertThat((double) value(classification, method)).isGreaterThan(0.99);
    }

    @ParameterizedTest
    @ValueSource(strings = {"node2vec", "deepWalk"})
    void walksFindGroupsInADirectedPurchaseGraph(String method) {
        rows("UNWIND range(0, 19) AS g UNWIND range(0, 4) AS i CREATE (:Customer {g: g}), (:Product {g: g})");
        rows("MATCH (c:Customer), (p:Product) WHERE c.g = p.g CREATE (c)-[:BOUGHT]->(p)");
        String similarity = """
                CALL kith.similar({orientation: 'NATURAL'}, {topK: 1, embedding: {method: $p0}}) YIELD source, node
                RETURN avg(toInteger(source.g = node.g))""";

        assertThat((double) value(similarity, method)).isGreaterThan(0.99);
    }

    @Test
    void honeGivesTheNodesOfTwoTrianglesOneVector() {
        rows("UNWIND range(1, 2) AS i CREATE (a)-[:KNOWS]->()-[:KNOWS]->()-[:KNOWS]->(a)");
        assertThat(Database.column("CALL kith.embed.stream({}, {method: 'hone'}) YIELD embedding RETURN embedding"))
                .hasSize(6)
                .doesNotContainNull()
                .satisfies(vectors -> assertThat(vectors.stream().distinct()).hasSize(1));
    }
}
