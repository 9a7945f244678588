package dev.kith.neo4j;

import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Probe.look;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.neo4j.Probe.Seen;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.Transaction;

/** What else the store holds decides the route, and must decide nothing more. */
class RelationshipScanTest {
    private static final String PROJECTION = "{nodeLabels: ['A', 'B'], relationshipTypes: ['R', 'S'],"
            + " nodeKeyProperty: 'id', orientation: 'NATURAL', relationshipWeightProperty: 'weight'}";

    @Property(tries = 5, seed = "1", shrinking = ShrinkingMode.OFF)
    void everyRouteGivesWhatCypherMatches(@ForAll long seed) {
        createMultigraph(new Random(seed));
        List<Object> expected = column("MATCH (a:A|B)-[r:R|S]->(b:A|B) WITH a, b, toFloat(sum(r.weight)) AS weight"
                + " RETURN a.id + '>' + b.id + ':' + weight ORDER BY a.id, b.id");
        List<Object> ids = column("MATCH (:A|B)-[r:R|S]->(:A|B) RETURN id(r)");

        Seen wholeStore = look(PROJECTION);
        rows("MATCH (n:A {id: 0}) UNWIND range(1, 500) AS i CREATE (n)-[:OTHER]->(n)");
        Seen byType = look(PROJECTION);
        rows("CREATE (n) WITH n UNWIND range(1, 5000) AS i CREATE (n)-[:R]->(n)");
        Seen byNode = look(PROJECTION);

        assertThat(wholeStore.calls()).contains("getAllRelationships");
        assertThat(byType.calls()).contains("findRelationships");
        assertThat(byNode.calls()).doesNotContain("getAllRelationships", "findRelationships");
        assertThat(Arrays.stream(wholeStore.relationships().ids()).<Object>mapToObj(id -> id))
                .containsExactlyInAnyOrderElementsOf(ids);
        assertThat(List.of(wholeStore, byType, byNode)).allSatisfy(seen -> {
            assertThat(seen.arcs()).isEqualTo(expected);
            assertThat(seen.relationships().ids())
                    .isEqualTo(wholeStore.relationships().ids());
        });
    }

    @Test
    void needsNoLookupIndex() {
        createMultigraph(new Random(1));
        rows("MATCH (n:A {id: 0}) UNWIND range(1, 500) AS i CREATE (n)-[:OTHER]->(n)");
        List<String> expected = look(PROJECTION).arcs();
        List<Map<String, Object>> indexes = rows("SHOW LOOKUP INDEXES YIELD name, createStatement");
        try {
            indexes.forEach(index -> rows("DROP INDEX " + index.get("name")));

            assertThat(look(PROJECTION).arcs()).isEqualTo(expected);
        } finally {
            indexes.forEach(index -> rows((String) index.get("createStatement")));
            rows("CALL db.awaitIndexes()");
        }
    }

    /** With loops, parallel relationships, nodes of both labels, and nodes and types that are not selected. */
    private static void createMultigraph(Random random) {
        Database.clear();
        List<List<String>> labels = List.of(List.of("A"), List.of("B"), List.of("A", "B"), List.of("C"));
        try (Transaction transaction = Database.service().beginTx()) {
            Node[] nodes = new Node[12];
            for (int id = nodes.length - 1; id >= 0; id--) {
                nodes[id] = transaction.createNode(
                        labels.get(id % 4).stream().map(Label::label).toArray(Label[]::new));
                nodes[id].setProperty("id", id);
            }
            for (int i = 0; i < 120; i++) {
                RelationshipType type =
                        RelationshipType.withName(List.of("R", "S", "OTHER").get(i % 3));
                nodes[random.nextInt(12)]
                        .createRelationshipTo(nodes[random.nextInt(12)], type)
                        .setProperty("weight", 1 + random.nextInt(5));
            }
            transaction.commit();
        }
    }
}
