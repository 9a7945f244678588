package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.row;
import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Database.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.neo4j.call.Host;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CatalogTest {
    private long availableWhenEmpty;

    @BeforeEach
    void load() {
        Database.loadKarate();
        availableWhenEmpty = Host.get().memory.available();
        rows("CALL kith.graph.project('club', {nodeLabels: 'Member', nodeProperties: 'id'})");
    }

    @Test
    void listsAGraphWithAProjectionThatCanBePassedInAgain() {
        Map<String, Object> listed = row("CALL kith.graph.list()");

        assertThat(listed)
                .containsEntry("graphName", "club")
                .containsEntry("nodeCount", 34L)
                .containsEntry("relationshipCount", 78L)
                .containsEntry("nodeProperties", List.of("id"))
                .containsEntry("bytes", availableWhenEmpty - Host.get().memory.available());
        assertThat(row("CALL kith.graph.project('copy', $p0)", listed.get("projection")))
                .containsEntry("relationshipCount", 78L)
                .containsEntry("bytes", listed.get("bytes"));
    }

    @Test
    void droppingFreesTheNameAndTheMemory() {
        assertRefused("CALL kith.graph.project('club')", "'club' already", "kith.graph.drop");
        rows("CALL kith.embed.mutate('club', {mutateProperty: 'vector'})");

        assertThat(row("CALL kith.graph.drop('club')")).containsEntry("nodeProperties", List.of("id", "vector"));
        assertThat(Host.get().memory.available()).isEqualTo(availableWhenEmpty);
        assertThat(rows("CALL kith.graph.drop('club', false)")).isEmpty();
        assertRefused("CALL kith.graph.drop('club')", "no graph named 'club'");
        assertThat(row("CALL kith.graph.project('club')")).containsEntry("nodeCount", 34L);
    }

    @Test
    void aLaterCallReadsWhatMutateLeftAheadOfTheStore() {
        rows("CALL kith.embed.write('club', {writeProperty: 'stored'})");
        rows("CALL kith.embed.mutate('club', {mutateProperty: 'vector'})");
        rows("MATCH (n) SET n.vector = 'not this one'");
        String cluster = "CALL kith.communities.stream('club', {method: 'kmeans', k: 3, embeddingProperty: $p0})";

        assertThat(rows(cluster, "vector")).hasSize(34).isEqualTo(rows(cluster, "stored"));
    }

    @Test
    void mutateReplacesOnlyWithOverwriteAndHoldsNoMoreMemoryThen() {
        rows("CALL kith.embed.mutate('club', {mutateProperty: 'vector'})");
        long available = Host.get().memory.available();

        assertRefused(
                "CALL kith.embed.mutate('club', {mutateProperty: 'vector'})", "'vector' already", "overwrite: true");
        rows("CALL kith.embed.mutate('club', {mutateProperty: 'vector', overwrite: true})");
        assertThat(Host.get().memory.available()).isEqualTo(available);
    }

    @Test
    void writesAndDropsNodeProperties() {
        long available = Host.get().memory.available();
        rows("CALL kith.embed.mutate('club', {mutateProperty: 'vector'})");
        rows("CALL kith.roles.mutate('club', {mutateProperty: 'role'})");

        assertThat(row("CALL kith.graph.nodeProperties.write('club', ['vector', 'role'])"))
                .containsEntry("nodePropertiesWritten", 68L);
        assertThat(
                        column(
                                "CALL kith.graph.nodeProperties.stream('club', ['vector', 'role']) YIELD node, property, value RETURN node[property] = value"))
                .hasSize(68)
                .containsOnly(true);
        rows("CALL kith.graph.nodeProperties.drop('club', ['vector', 'role'])");
        assertThat(row("CALL kith.graph.list()")).containsEntry("nodeProperties", List.of("id"));
        assertThat(Host.get().memory.available()).isEqualTo(available);
    }

    @Test
    void aPropertyMadeForTargetsLeavesOtherNodesAsTheyAre() {
        rows("MATCH (n) SET n.role = -1 WITH n WHERE n.id < 3 SET n:Founder");
        rows("CALL kith.roles.mutate('club', {mutateProperty: 'role', targetLabels: 'Founder'})");

        rows("CALL kith.graph.nodeProperties.write('club', ['role', 'id'], {overwrite: true})");

        assertThat(rows("CALL kith.graph.nodeProperties.stream('club', 'role')"))
                .hasSize(3);
        assertThat(value("MATCH (n {role: -1}) RETURN count(n)")).isEqualTo(31L);
    }

    @Test
    void aPropertyThatIsNullOnAllItsTargetsRemovesTheirOldValuesOnlyWithOverwrite() {
        rows("CREATE (:Loner {vector: [1.0]})");
        rows("CALL kith.graph.project('all')");
        rows("CALL kith.embed.mutate('all', {mutateProperty: 'vector', targetLabels: 'Loner'})");

        assertRefused("CALL kith.graph.nodeProperties.write('all', 'vector')", "would remove it", "overwrite: true");
        assertThat(row("CALL kith.graph.nodeProperties.write('all', 'vector', {overwrite: true})"))
                .containsEntry("nodesSkipped", 1L);
        assertThat(value("MATCH (n:Loner) RETURN n.vector")).isNull();
    }

    @Test
    void writesBackLoadedPropertiesOfAnyTypeButOverOtherValuesOnlyWithOverwrite() {
        rows(
                "MATCH (n) SET n.paid = true, n.joined = date('2020-01-01'), n.score = CASE n.id WHEN 5 THEN 0.5 ELSE 1 END");
        rows("CALL kith.graph.project('kept', {nodeProperties: ['paid', 'joined', 'score']})");
        rows("CALL kith.graph.nodeProperties.write('kept', ['paid', 'joined', 'score'])");
        rows("MATCH (n) SET n.paid = false");
        assertRefused("CALL kith.graph.nodeProperties.write('kept', 'paid')", "holds false", "overwrite: true");
        rows("CALL kith.graph.nodeProperties.write('kept', ['paid', 'joined', 'score'], {overwrite: true})");

        assertThat(column("MATCH (n) RETURN n.paid")).containsOnly(true);
        rows("MATCH (n) SET n.paid = date('2021-01-01')");
        assertRefused("CALL kith.graph.nodeProperties.write('kept', 'paid')", "2021-01-01", "overwrite: true");
    }

    @Test
    void skipsANodeDeletedSinceTheProjection() {
        rows("MATCH (n {id: 5}) DETACH DELETE n");

        assertThat(rows("CALL kith.roles.stream('club')")).hasSize(33);
        assertThat(row("CALL kith.roles.write('club', {writeProperty: 'role'})"))
                .containsEntry("nodesSkipped", 1L)
                .containsEntry("nodePropertiesWritten", 33L);
    }
}
