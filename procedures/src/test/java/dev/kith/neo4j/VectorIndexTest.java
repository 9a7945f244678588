package dev.kith.neo4j;

import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Database.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.testing.PublicData;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VectorIndexTest {
    /** The index rounds the coordinates, which ruins a vector whose length lies in a few of them. */
    @ParameterizedTest
    @ValueSource(strings = {"role", "community"})
    void anIndexWithScalarQuantizationKeepsTheSimilarities(String kind) {
        List<List<Integer>> edges = PublicData.graph("airports-usa").edges().stream()
                .map(edge -> List.of(edge.source(), edge.target()))
                .toList();
        Database.clear();
        rows("""
                UNWIND range(0, 1189) AS id CREATE (n:Airport) WITH collect(n) AS nodes
                UNWIND $p0 AS ends WITH nodes[ends[0]] AS a, nodes[ends[1]] AS b CREATE (a)-[:ROUTE]->(b)""", edges);
        rows("CALL kith.embed.write({}, {kind: $p0, writeProperty: 'vector'})", kind);
        rows(
                "CREATE VECTOR INDEX near FOR (n:Airport) ON n.vector OPTIONS {indexConfig: {`vector.quantization.type`: 'scalar'}}");
        rows("CALL db.awaitIndex('near')");
        Object worstError = value("""
                MATCH (n:Airport) MATCH (node:Airport) SEARCH node IN (VECTOR INDEX near FOR n.vector LIMIT 10) SCORE AS score
                RETURN max(abs(score - vector.similarity.cosine(n.vector, node.vector)))""");
        assertThat((Double) worstError).isLessThan(0.05);
    }
}
