package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Database.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.neo4j.call.Host;
import dev.kith.registry.SubgraphRegistry;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SubgraphProceduresTest {
    private static final String COUNTS = """
            CALL kith.subgraphs.embed.stream($p0, $p1) YIELD subgraph, nodeCount, relationshipCount, exampleNode
            RETURN [subgraph, nodeCount, relationshipCount, exampleNode.id]""";

    @BeforeEach
    void createATriangleAPairAndALoner() {
        Database.clear();
        rows("""
                CREATE (a {id: 0, part: 1, class: 'x'})-[:R]->({id: 1, part: 1.0})-[:R]->({id: 2, part: 'b', class: 'y'})-[:R]->(a),
                  ({id: 3, part: date('2020-01-01')})-[:R]->({id: 4}), (z {id: 5, part: 'b'})-[:R]->(z)""");
        rows("CALL kith.graph.project('g', {nodeKeyProperty: 'id'})");
    }

    @Test
    void everyMethodGivesARowForEachComponentOrValue() {
        long available = Host.get().memory.available();
        for (String method : SubgraphRegistry.EMBED.names()) {
            assertThat(column(COUNTS, "g", Map.of("method", method)))
                    .containsExactly(List.of(0L, 3L, 3L, 0L), List.of(1L, 2L, 1L, 3L), List.of(2L, 1L, 1L, 5L));
        }
        assertThat(column(
                        COUNTS,
                        Map.of("nodeKeyProperty", "id", "orientation", "NATURAL"),
                        Map.of("subgraphProperty", "part")))
                .containsExactly(
                        List.of(1L, 2L, 1L, 0L),
                        List.of("b", 2L, 1L, 2L),
                        List.of(LocalDate.of(2020, 1, 1), 1L, 0L, 3L));
        assertThat(Host.get().memory.available()).isEqualTo(available);
    }

    @Test
    void aDeletedNodeIsNoExampleAndADeletedSubgraphHasNoRow() {
        rows("MATCH (n) WHERE n.id IN [0, 5] DETACH DELETE n");
        assertThat(column(COUNTS, "g", Map.of())).containsExactly(List.of(0L, 3L, 3L, 1L), List.of(1L, 2L, 1L, 3L));
    }

    @Test
    void theEstimateCoversAVectorForEachNode() {
        assertThat((long) value(
                        "CALL kith.subgraphs.embed.estimate('g', {subgraphProperty: 'part', featureProperties: 'id',"
                                + " embeddingDimension: 4096, nodeDimension: 1}) YIELD bytes RETURN bytes"))
                .isGreaterThan(6 * 4 * 4096);
    }

    @Test
    void refusesWhatItWouldIgnoreOrCannotLearnFrom() {

        rows("MATCH (n) SET n.one = 1");
        Map.of(
                        "method: 'orbits', typeProperty: 'part'",
                                "It belongs to rgm, sub2vec, patchySan, sequenceAutoencoder",
                        "subgraphPropety: 'part'", "subgraphProperty",
                        "subgraphProperty: 'prat'", "part",
                        "targetLabels: 'A'", "Every subgraph gets a row",
                        "writeProperty: 'v'", "It only streams",
                        "method: 'patchySan', labelProperty: 'class'", "is both 'x' and 'y' in the subgraph 0",
                        "method: 'patchySan', subgraphProperty: 'class', labelProperty: 'one'",
                                "from 2 to 1000 classes")
                .forEach((keys, words) ->
                        assertRefused("CALL kith.subgraphs.embed.stream('g', {%s})".formatted(keys), words));
    }
}
