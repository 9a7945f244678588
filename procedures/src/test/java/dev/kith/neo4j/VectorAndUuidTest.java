package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The store format of the Community edition holds neither type, so the values arrive through a Cypher projection. */
class VectorAndUuidTest {
    @BeforeEach
    void loadGraph() {
        Database.loadKarate();
    }

    @ParameterizedTest
    @ValueSource(strings = {"FLOAT32", "FLOAT64", "INTEGER8", "INTEGER16", "INTEGER32", "INTEGER64"})
    void aVectorIsReadLikeAList(String coordinateType) {
        project("lists", "[#.id % 5 - 2, #.id / 3 + 1]", "{}");
        project("vectors", "vector([#.id % 5 - 2, #.id / 3 + 1], 2, " + coordinateType + ")", "{}");

        for (String query : List.of(
                "CALL kith.embed.stream($p0, {method: 'features', featureProperties: 't'}) YIELD embedding RETURN embedding",
                "CALL kith.similar($p0, {embeddingProperty: 't'}) YIELD node, similarity RETURN [node.id, similarity]",
                "CALL kith.roles.stream($p0, {method: 'featureEquivalence', featureProperties: 't'}) YIELD roleId RETURN roleId",
                "CALL kith.communities.evaluate($p0, {communityProperty: 't'}) YIELD modularity RETURN modularity")) {
            assertThat(column(query, "vectors")).as(query).isNotEmpty().isEqualTo(column(query, "lists"));
        }
        assertThat(column(
                        "CALL kith.graph.nodeProperties.stream('vectors', 't') YIELD value RETURN value IS :: VECTOR"))
                .containsOnly(true);
    }

    @Test
    void largeIntegerCoordinatesStayDistinct() {
        project("g", "vector([9007199254740992 + #.id], 1, INTEGER64)", "{}");

        assertThat(
                        column(
                                "CALL kith.communities.evaluate('g', {communityProperty: 't'}) YIELD communityCount RETURN communityCount"))
                .containsExactly(34L);
    }

    @Test
    void aVectorIsAcceptedAsAConfigurationValue() {
        String query =
                "CALL kith.embed.stream({}, {method: 'fastRP', iterationWeights: %s}) YIELD embedding RETURN embedding";

        assertThat(column(query.formatted("vector([0.5, 1], 2, FLOAT32)")))
                .isEqualTo(column(query.formatted("[0.5, 1]")));
    }

    @Test
    void vectorsOfDifferentDimensionsAreRefused() {
        project("g", "CASE #.id WHEN 5 THEN vector([1], 1, FLOAT32) ELSE vector([1, 2], 2, FLOAT32) END", "{}");

        assertRefused("CALL kith.similar('g', {embeddingProperty: 't'})", "'t'", "the same length");
    }

    @Test
    void aUuidKeyOrdersNodesLikeItsText() {
        rows("MATCH (n) SET n.key = '00000000-0000-4000-8000-0000000000' + (99 - n.id)");
        project("texts", "#.key", "{nodeKeyProperty: 't'}");
        project("uuids", "uuid(#.key)", "{nodeKeyProperty: 't'}");
        String query = "CALL kith.embed.stream($p0) YIELD node, embedding RETURN [node.id] + embedding";

        List<Object> expected = column(query, "texts");
        assertThat((List<?>) expected.getFirst()).first().isEqualTo(33L);
        assertThat(column(query, "uuids")).isEqualTo(expected);
        assertThat(
                        column(
                                "CALL kith.subgraphs.embed.stream('uuids', {subgraphProperty: 't'}) YIELD subgraph RETURN subgraph"))
                .hasSize(34)
                .hasOnlyElementsOfType(UUID.class);
    }

    /** In {@code expression}, # stands for the node. */
    private static void project(String graphName, String expression, String config) {
        rows("""
            MATCH (a)-->(b) RETURN kith.graph.project($p0, a, b,
              {sourceNodeProperties: {t: %s}, targetNodeProperties: {t: %s}}, %s)""".formatted(expression.replace("#", "a"), expression.replace("#", "b"), config), graphName);
    }
}
