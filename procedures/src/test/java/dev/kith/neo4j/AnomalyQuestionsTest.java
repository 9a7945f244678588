package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.neo4j.call.Host;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AnomalyQuestionsTest {
    private static final String ODDEST = """
            CALL kith.anomalies($p0, $p1) YIELD node, score, kind, reason, roleScore, communityScore
            RETURN node.id AS id, score, kind, reason, roleScore, communityScore""";

    @BeforeEach
    void loadKarate() {
        Database.loadKarate();
    }

    @Test
    void theOddestComeFirstAndTargetsKeepTheirScores() {
        rows("CREATE (:Member {id: 34})");
        long available = Host.get().memory.available();
        List<Map<String, Object>> all = rows(ODDEST, Map.of(), Map.of());
        assertThat(all).hasSize(35).isSortedAccordingTo(Comparator.comparingDouble(row -> -(double) row.get("score")));
        assertThat(all)
                .anySatisfy(row -> assertThat(row).containsEntry("id", 34L).containsEntry("score", 0.0));
        assertThat(rows(ODDEST, Map.of(), Map.of("topK", 3))).isEqualTo(all.subList(0, 3));

        rows("MATCH (n:Member {id: $p0}) SET n:Suspect", all.get(5).get("id"));
        assertThat(rows(ODDEST, Map.of(), Map.of("targetLabels", "Suspect"))).containsExactly(all.get(5));
        assertThat(rows(ODDEST, Map.of(), Map.of("kind", "role", "targetLabels", "Suspect"))
                        .get(0))
                .containsEntry("kind", "role")
                .containsEntry("score", all.get(5).get("roleScore"))
                .containsEntry("communityScore", null);
        assertThat(Host.get().memory.available()).isEqualTo(available);
    }

    @Test
    void aDeletedNodeGivesUpItsPlace() {
        rows("CALL kith.graph.project('g', {orientation: 'NATURAL', relationshipWeightProperty: 'weight'})");
        List<Map<String, Object>> before = rows(ODDEST, "g", Map.of("topK", 4));
        rows("MATCH (n:Member {id: $p0}) DETACH DELETE n", before.get(0).get("id"));
        assertThat(rows(ODDEST, "g", Map.of("topK", 3))).isEqualTo(before.subList(1, 4));
    }

    @Test
    void anUnknownKindIsRefused() {
        assertRefused("CALL kith.anomalies({}, {kind: 'star'})", "'role', 'community', 'both'");
    }
}
