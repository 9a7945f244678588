package dev.kith.neo4j;

import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.row;
import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Database.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.neo4j.call.Host;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SummaryTest {
    @BeforeEach
    void load() {
        Database.loadKarate();
    }

    @Test
    void describesEachRoleAsItWasWritten() {
        Map<String, Object> summary = row("CALL kith.roles.write({}, {writeProperty: 'role', roleCount: 3})");
        List<Map<String, Object>> roles = Database.maps(summary, "roles");

        assertThat(summary).containsEntry("roleCount", value("MATCH (n) RETURN count(DISTINCT n.role)"));
        assertThat(roles).hasSize(3).allSatisfy(role -> {
            List<Object> members = column("MATCH (n {role: $p0}) RETURN n", role.get("roleId"));
            assertThat(role)
                    .containsOnlyKeys(
                            "roleId", "name", "reason", "size", "features", "nodeSense", "neighborSense", "examples")
                    .containsEntry("size", (long) members.size());
            assertThat((String) role.get("name")).isNotBlank();
            assertThat(Database.list(role, "examples")).isNotEmpty().isSubsetOf(members);
        });
    }

    @Test
    void givesTheModularityOfTheWrittenCommunities() {
        Map<String, Object> summary = row("CALL kith.communities.write({}, {writeProperty: 'community'})");
        double byCypher = (Double) value("""
                MATCH (a)--(b)
                WITH a.community AS community, count(*) / 156.0 AS volume,
                     sum(toInteger(a.community = b.community)) / 156.0 AS inside
                RETURN sum(inside - volume ^ 2)""");

        assertThat((Double) summary.get("modularity")).isCloseTo(byCypher, within(1e-9));
        assertThat(summary)
                .containsEntry("method", "leiden")
                .containsEntry("commit", "caller")
                .containsEntry("communityCount", value("MATCH (n) RETURN count(DISTINCT n.community)"));
    }

    @Test
    void namesTheColumnsOfAnEmbeddingThatHasNames() {
        Map<String, Object> summary = row("CALL kith.embed.stats({}, {method: 'orbits'})");

        assertThat(summary).containsEntry("embeddingDimension", 15L);
        assertThat(Database.list(summary, "featureNames")).hasSize(15).doesNotHaveDuplicates();
    }

    @Test
    void takesKeysInAnyCaseAndNumbersAsDriversSendThem() {
        Map<String, Object> summary = row(
                "CALL kith.embed.stats({NODELABELS: 'Member'},"
                        + " {Method: 'fastrp', KIND: 'Community', embeddingdimension: 128.0, randomseed: 7.0, concurrency: '2'})");

        assertThat(Database.map(summary, "configuration"))
                .containsEntry("method", "fastRP")
                .containsEntry("embeddingDimension", 128L)
                .containsEntry("randomSeed", 7L)
                .containsEntry("concurrency", 2L);
    }

    @Test
    void theKindPicksADefaultAndNullIsAsGoodAsAbsent() {
        assertThat(row("CALL kith.embed.stats({}, {kind: 'role', method: null})"))
                .containsEntry("method", "signature");
        assertThat(row("CALL kith.embed.stats({}, null)")).containsEntry("kind", "community");
    }

    @Test
    void theSeedReachesTheMethod() {
        String embed =
                "CALL kith.embed.stream({}, {method: 'fastRP', randomSeed: $p0}) YIELD embedding RETURN embedding";

        assertThat(column(embed, 1)).isEqualTo(column(embed, 1)).isNotEqualTo(column(embed, 2));
    }

    @Test
    void warnsOfWeightsAndDirectionThatAMethodIgnores() {
        assertThat(
                        row(
                                "CALL kith.embed.stats({relationshipWeightProperty: 'weight', orientation: 'NATURAL'}, {method: 'orbits'})"))
                .containsEntry(
                        "warnings",
                        List.of("orbits ignores relationship weights.", "orbits treats the graph as undirected."));
    }

    @Test
    void targetNodesAreNodesElementIdsOrNumbersAndAddToTargetLabels() {
        rows("MATCH (n {id: 4}) SET n:Founder");

        assertThat(column("""
                MATCH (a {id: 1}), (b {id: 2}), (c {id: 3})
                CALL kith.roles.stream({}, {targetNodes: [a, a, elementId(b), toFloat(id(c))], targetLabels: 'Founder'})
                YIELD node RETURN node.id""")).containsExactlyInAnyOrder(1L, 2L, 3L, 4L);
    }

    @Test
    void countsOnlyTheGroupsOfTargets() {
        assertThat(row("MATCH (n {id: 0}) CALL kith.communities.stats({}, {targetNodes: n})"
                        + " YIELD nodeCount, communityCount RETURN nodeCount, communityCount"))
                .isEqualTo(Map.of("nodeCount", 34L, "communityCount", 1L));
    }

    /** Such a list comes from a collect() that matched nothing. */
    @ParameterizedTest
    @ValueSource(strings = {"embed", "roles", "communities"})
    void anEmptyListOfTargetNodesWritesNothingAndSaysSo(String job) {
        Map<String, Object> summary =
                row("CALL kith." + job + ".write({}, {targetNodes: [], writeProperty: 'result'})");

        assertThat(summary).containsEntry("nodePropertiesWritten", 0L);
        assertThat(summary.get("warnings").toString()).contains("targetNodes is empty");
    }

    @ParameterizedTest
    @ValueSource(strings = {"roles", "communities"})
    void clustersStoredVectorsWithoutRelationshipsAndSkipsNodesThatHaveNone(String job) {
        rows("UNWIND [[0, 0], [0, 1], [9, 9], [9, 8], null] AS place CREATE (:Point {place: place})");

        Map<String, Object> summary = row("CALL kith." + job + ".write({nodeLabels: 'Point'},"
                + " {method: 'kmeans', k: 2, embeddingProperty: 'place', writeProperty: 'cluster'})");

        assertThat(summary).containsEntry("nodesSkipped", 1L);
        assertThat(column("MATCH (n:Point) WITH n.cluster AS cluster, collect(n.place[0]) AS xs RETURN xs"))
                .containsExactlyInAnyOrder(List.of(0L, 0L), List.of(9L, 9L), List.of());
    }

    @Test
    void aStreamThatIsCutShortFreesItsMemory() {
        long available = Host.get().memory.available();

        assertThat(value("CALL kith.embed.stream({}) YIELD embedding RETURN size(embedding) LIMIT 1"))
                .isEqualTo(128L);
        assertThat(Host.get().memory.available()).isEqualTo(available);
    }
}
