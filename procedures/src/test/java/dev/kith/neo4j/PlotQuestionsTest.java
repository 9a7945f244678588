package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.list;
import static dev.kith.neo4j.Database.row;
import static dev.kith.neo4j.Database.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.analysis.plot.Drawn;
import dev.kith.neo4j.call.Host;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PlotQuestionsTest {
    @BeforeEach
    void loadKarate() {
        Database.loadKarate();
    }

    @Test
    void everyWayToNameTheVectorsGivesOnePicture() {
        rows("CALL kith.embed.write({}, {kind: 'role', writeProperty: 'vector'})");
        rows("CALL kith.embed.write({}, {method: 'layout', kind: 'role', writeProperty: 'fresh'})");
        rows("CALL kith.embed.write({}, {method: 'layout', embeddingProperty: 'vector', writeProperty: 'xy'})");
        long available = Host.get().memory.available();
        Map<String, Object> plot = row("CALL kith.plot({}, {kind: 'role', concurrency: 1})");

        assertThat(Drawn.parse(plot.get("svg")).marks()).hasSize(34);
        for (String property : new String[] {"vector", "fresh", "xy"}) {
            assertThat(row("CALL kith.plot({}, {embeddingProperty: $p0})", property))
                    .isEqualTo(plot);
        }
        assertThat(row("CALL kith.plot({}, {embedding: {method: 'signature'}})"))
                .isEqualTo(plot);
        assertThat(Host.get().memory.available()).isEqualTo(available);
    }

    @Test
    void onlyTargetsThatExistAndHaveAVectorAreDrawn() {
        rows("MATCH (n) WHERE n.id < 5 SET n:Shown, n.tags = ['a', 'b'][n.id % 2..]");
        rows("CREATE (:Shown {id: 40})");
        rows("CALL kith.graph.project('g')");
        rows("MATCH (n {id: 2}) DETACH DELETE n");
        Map<String, Object> plot =
                row("CALL kith.plot('g', {targetLabels: 'Shown', captionProperty: 'id', colorProperty: 'tags'})");
        Drawn drawn = Drawn.parse(plot.get("svg"));

        assertThat(plot).containsEntry("nodesDrawn", 4L).containsEntry("nodesSkipped", 1L);
        assertThat(list(plot, "warnings")).containsExactly("1 node has no vector and is not drawn.");
        assertThat(drawn.texts("//title")).containsExactlyInAnyOrder("0", "1", "3", "4");
        assertThat(drawn.legend()).endsWith("4", "b");
    }

    @Test
    void aNamedGraphsOwnPropertyGivesTheColours() {
        rows("CALL kith.graph.project('g', {nodeKeyProperty: 'id'})");
        rows("CALL kith.communities.mutate('g', {mutateProperty: 'community'})");
        Drawn drawn = Drawn.parse(row("CALL kith.plot('g', {colorProperty: 'community', drawRelationships: true})")
                .get("svg"));

        assertThat(drawn.legend()).containsExactly("community", "12", "0", "11", "1", "6", "2", "5", "3");
        assertThat(drawn.all("//line")).hasSize(78);
    }

    @Test
    void mistakesAreNamed() {
        rows("MATCH (n) SET n.name = 'Member ' + n.id CREATE (:Loner)");

        assertRefused("CALL kith.plot({}, {colorProperty: 'nme'})", "Did you mean 'name'");
        assertRefused("CALL kith.plot({}, {colourProperty: 'name'})", "Did you mean 'colorProperty'");
        assertRefused("CALL kith.plot({}, {colorScale: 'log'})", "without colorProperty");
        assertRefused("CALL kith.plot({}, {colorProperty: 'name', colorScale: 'linear'})", "needs numbers");
        assertRefused("CALL kith.plot({}, {targetLabels: 'Loner'})", "None of the nodes");
        assertRefused("CALL kith.embed.stats({}, {method: 'layout', kind: 'role', embeddingProperty: 'id'})", "one of");
    }
}
