package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.list;
import static dev.kith.neo4j.Database.maps;
import static dev.kith.neo4j.Database.row;
import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Database.value;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.kith.neo4j.call.Host;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CommunityQuestionsTest {
    private static final String LOCAL = """
            MATCH (seed:Member {id: 0})
            CALL kith.communities.local($p0, {sourceNodes: [seed, elementId(seed)]})
            YIELD nodes, scores, size, volume, cut, conductance, warnings
            RETURN [node IN nodes | node.id] AS ids, scores, size, volume, cut, conductance, warnings""";

    @BeforeEach
    void loadKarate() {
        Database.loadKarate();
    }

    @Test
    void theLocalCommunityIsTheSameFromAnyKindOfGraph() {
        rows("CALL kith.graph.project('g')");
        long available = Host.get().memory.available();
        for (Object graph : List.of("g", Map.of(), Map.of("orientation", "REVERSE"))) {
            Map<String, Object> found = row(LOCAL, graph);
            assertThat(list(found, "ids"))
                    .startsWith(0L)
                    .containsExactlyInAnyOrder(0L, 1L, 2L, 3L, 4L, 5L, 6L, 7L, 10L, 11L, 12L, 13L, 16L, 17L, 19L, 21L);
            assertThat(found)
                    .containsEntry("cut", 10.0)
                    .containsEntry("volume", 76.0)
                    .containsEntry("conductance", 10.0 / 76);
        }
        assertThat(Host.get().memory.available()).isEqualTo(available);
    }

    @Test
    void deletedNodesAreLeftOutAndIsolatedOnesStandAlone() {
        rows("CALL kith.graph.project('g')");
        rows("MATCH (n:Member {id: 4}) DETACH DELETE n");
        Map<String, Object> found = row(LOCAL, "g");
        assertThat(list(found, "ids")).hasSize(15).doesNotContain(4L).hasSameSizeAs(list(found, "scores"));

        rows("MATCH (:Member {id: 0})-[r]-() DELETE r");
        Map<String, Object> alone = row(LOCAL, Map.of());
        assertThat(alone).containsEntry("ids", List.of(0L)).containsEntry("conductance", null);
        assertThat(list(alone, "warnings")).singleElement().asString().contains("no relationships");
    }

    @Test
    void aLocalCallOnANamedGraphAllocatesNothingPerNodeOfTheRest() {
        int others = 20_000;
        String project = "CALL kith.graph.project($p0, {relationshipWeightProperty: 'weight', nodeKeyProperty: 'id'})";
        rows(project, "small");
        // These keys put the seed behind all the others, where even a bit for each node before it would show.
        rows("UNWIND range(1, $p0) AS i CREATE (:Other {id: -i})", others);
        rows(project, "large");
        Object seed = value("MATCH (n:Member {id: 0}) RETURN elementId(n)");

        long[] extra = LongStream.range(0, 21)
                .map(pair -> allocation("large", seed) - allocation("small", seed))
                .sorted()
                .toArray();
        // The median leaves out planning, and calls during which code was compiled.
        assertThat(extra[10]).isLessThan(others / 16);
    }

    @Test
    void evaluationAddsUpWhatCypherCounts() {
        rows("MATCH (n) SET n.kind = ['a', [1, 2], date('2020-01-01'), null][n.id % 4]");
        Map<String, Object> evaluation = row(
                "CALL kith.communities.evaluate({relationshipWeightProperty: 'weight', orientation: 'NATURAL'}, {communityProperty: 'kind'})");
        assertThat(evaluation).containsEntry("communityCount", 3L).containsEntry("nodesSkipped", 8L);
        assertThat(list(evaluation, "warnings")).singleElement().asString().contains("undirected");
        assertThat(maps(evaluation, "communities"))
                .hasSize(3)
                .allSatisfy(
                        community -> assertThat(community).containsAllEntriesOf(row("""
                        MATCH (a)-[r]-(b) WHERE a.kind = $p0
                        RETURN count(DISTINCT a) AS size, toFloat(sum(r.weight)) AS volume,
                          toFloat(sum(CASE WHEN b.kind = $p0 THEN 0 ELSE r.weight END)) AS cut""", community.get("community"))));
    }

    @Test
    void evaluationAndTheSummaryGraphAgreeWithTheMethod() {
        rows("CALL kith.graph.project('g', {relationshipWeightProperty: 'weight'})");
        long available = Host.get().memory.available();
        rows("CALL kith.communities.evaluate('g', {communityProperty: 'id'})");
        assertThat(Host.get().memory.available()).isEqualTo(available);

        Object modularity =
                row("CALL kith.communities.mutate('g', {mutateProperty: 'c'})").get("modularity");
        Map<String, Object> evaluation = row("CALL kith.communities.evaluate('g', {communityProperty: 'c'})");
        assertThat(evaluation).containsEntry("modularity", modularity);
        assertThat(maps(row("CALL kith.communities.graph('g', {communityProperty: 'c', limit: 2})"), "groups"))
                .usingRecursiveComparison()
                .ignoringFields("name", "stayProbability", "stayBound")
                .isEqualTo(maps(evaluation, "communities").subList(0, 2));
    }

    @Test
    void whatIsUndefinedIsNull() {
        rows("MATCH (n) SET n.kind = 'all'");
        rows("CREATE ({kind: 'alone'})");
        List<Map<String, Object>> communities =
                maps(row("CALL kith.communities.evaluate({}, {communityProperty: 'kind'})"), "communities");
        assertThat(communities.get(0)).containsEntry("conductance", null).containsEntry("stayProbability", 1.0);
        assertThat(communities.get(1)).containsEntry("conductance", null).containsEntry("stayProbability", null);
    }

    @Test
    void mistakesAreNamed() {
        rows("CALL kith.graph.project('directed', {orientation: 'NATURAL'})");
        String local = "MATCH (n) WITH collect(n) AS all CALL kith.communities.local(%s) YIELD size RETURN size";
        assertRefused(local.formatted("'directed', {sourceNodes: all[0]}"), "is directed", "'UNDIRECTED'");
        assertRefused(local.formatted("{}"), "sourceNodes is required");
        assertRefused(local.formatted("{}, {sourceNodes: []}"), "sourceNodes is empty");
        assertRefused(local.formatted("{}, {sourceNodes: -1}"), "does not hold the source", "sourceNodes");
        assertRefused(local.formatted("{}, {sourceNodes: all, maxSize: 3}"), "maxSize is 3", "34 source nodes");
        assertRefused(local.formatted("{}, {sourceNodes: all, time: 3}"), "time", "'heatKernel'");
        assertRefused(
                local.formatted("{}, {sourceNodes: all, method: 'heatKernel', dampingFactor: 0.5}"),
                "dampingFactor",
                "'pageRank'");
        assertRefused("CALL kith.communities.evaluate({})", "communityProperty is required");
        assertRefused("CALL kith.communities.graph({}, {communityProperty: 'noSuchThing'})", "no property");
    }

    private static long allocation(String graph, Object seed) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        rows(
                "CALL kith.communities.local($p0, {sourceNodes: $p1, tolerance: 0.01}) YIELD size RETURN size",
                graph,
                seed);
        return threads.getCurrentThreadAllocatedBytes() - before;
    }
}
