package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.row;
import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Database.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.neo4j.call.Host;
import dev.kith.registry.RelationshipRegistry;
import dev.kith.runtime.MemoryBudget;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.Transaction;

class RelationshipsTest {
    private static final String EMBED = "CALL kith.relationships.embed.";
    private static final String VECTOR_INDEX = "CREATE VECTOR INDEX vectors FOR ()-[r:KNOWS]-() ON r.vector"
            + " OPTIONS {indexConfig: {`vector.dimensions`: 16, `vector.similarity_function`: 'cosine'}}";

    static Stream<Arguments> methods() {
        return RelationshipRegistry.ALL.stream()
                .flatMap(family -> family.names().stream().map(name -> Arguments.of(family.job(), name)));
    }

    @BeforeEach
    void load() {
        Database.loadKarate();
    }

    @ParameterizedTest
    @MethodSource("methods")
    void everyModeAgreesParallelRelationshipsShareAndALoopIsSkipped(String job, String method) {
        rows("MATCH (a {id: 0}), (b {id: 1}) CREATE (b)-[:LIKES]->(a), (a)-[:LIKES]->(a)");
        long available = Host.get().memory.available();
        String call = "CALL kith." + job;
        String main = Map.of("relationships.embed", "embedding", "relationships.roles", "roleId")
                .getOrDefault(job, "communityId");

        assertThat(row(call + ".write({}, {method: $p0, writeProperty: 'result'})", method))
                .containsEntry("relationshipCount", 80L)
                .containsEntry("relationshipsSkipped", 1L)
                .containsEntry("relationshipPropertiesWritten", 79L);
        assertThat(column(
                        call + ".stream({}, {method: $p0}) YIELD relationship AS r, " + main + " AS x"
                                + " RETURN coalesce(x = r.result, startNode(r) = endNode(r) AND x IS NULL)",
                        method))
                .hasSize(80)
                .containsOnly(true);
        assertThat(value("MATCH ({id: 0})-[r]-({id: 1}) RETURN count(DISTINCT r.result)"))
                .isEqualTo(1L);
        Map<String, Object> stats = row(call + ".stats({}, {method: $p0})", method);
        assertThat(stats.get("warnings").toString()).contains("1 of 80 relationships", "self-loops");
        assertThat(row(call + ".estimate({}, $p0)", stats.get("configuration")))
                .containsEntry("relationshipCount", 80L);
        assertThat(Host.get().memory.available()).isEqualTo(available);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UNDIRECTED", "NATURAL", "REVERSE"})
    void eachRelationshipGetsItsOwnCounts(String orientation) {
        assertThat(column(EMBED + """
                stream({orientation: $p0}, {raw: true}) YIELD relationship, embedding
                WITH startNode(relationship) AS a, endNode(relationship) AS b, embedding
                RETURN embedding[1] = COUNT { (a)--()--(b) }""", orientation)).hasSize(78).containsOnly(true);
    }

    @Test
    void operatorsUseStoredMutatedOrFreshNodeVectorsAlike() {
        String config = "{kind: 'role', embeddingDimension: 16, ";
        rows("CALL kith.graph.project('g')");
        rows("CALL kith.embed.mutate('g', " + config + "mutateProperty: 'held'})");
        rows("CALL kith.embed.write('g', " + config + "writeProperty: 'vector'})");
        String vectors = " YIELD embedding RETURN embedding";

        assertThat(column(EMBED + "stream({}, " + config + "method: 'l1'})" + vectors))
                .isEqualTo(column(EMBED + "stream({}, {method: 'l1', embeddingProperty: 'vector'})" + vectors))
                .isEqualTo(column(EMBED + "stream('g', {method: 'l1', embeddingProperty: 'held'})" + vectors));
        rows("MATCH (n {id: 11}) REMOVE n.vector");
        assertThat(row(EMBED + "write({}, {method: 'mean', embeddingProperty: 'vector', writeProperty: 'vector'})"))
                .containsEntry("relationshipsSkipped", 1L);
    }

    @Test
    void rolesAreExplainedAndCommunitiesAreThoseOfTheNodes() {
        rows("CALL kith.communities.write({}, {writeProperty: 'community'})");
        rows(
                "CALL kith.relationships.communities.write({}, {writeProperty: 'community', membershipProperty: 'shares'})");
        assertThat(
                        column(
                                "MATCH (a)-[r]->(b) RETURN r.community IN [a.community, b.community] AND r.shares[r.community] >= 0.5"))
                .containsOnly(true);
        assertThat(column("""
                CALL kith.relationships.roles.write({}, {writeProperty: 'role'}) YIELD roles UNWIND roles AS role
                RETURN role.size = COUNT { ()-[{role: role.roleId}]->() }
                  AND size(role.examples) > 0 AND all(example IN role.examples WHERE example.role = role.roleId)""")).hasSizeGreaterThan(1).containsOnly(true);
    }

    @Test
    void refusesWhatWouldDestroyData() {
        rows(
                "MATCH ()-[r]->() WITH collect(r) AS found UNWIND range(0, 77) AS i WITH found[i] AS r, i SET r.serial = i");
        rows("CREATE CONSTRAINT serials FOR ()-[r:KNOWS]-() REQUIRE r.serial IS UNIQUE");
        String write = "CALL kith.relationships.roles.write(";

        assertRefused(write + "{}, {writeProperty: 'serial'})", "constraint 'serials'");
        assertRefused(EMBED + "write({}, {writeProperty: 'weight'})", "relationship with elementId", "overwrite: true");
        for (String key : List.of("relationshipWeightProperty", "relationshipTimeProperty")) {
            assertRefused(
                    write + "{" + key + ": 'weight'}, {writeProperty: 'weight', overwrite: true})", "its own input");
        }
    }

    @Test
    void refusesKeysThatWouldBeIgnored() {
        assertRefused(EMBED + "estimate({}, {mutateProperty: 'x'})", "use writeProperty");
        assertRefused(EMBED + "stats({}, {method: 'l1', embeddingProperty: 'id', embeddingDimension: 4})", "no effect");
        assertRefused(EMBED + "stats({}, {method: 'orbits', kind: 'community'})", "is a role method");
        assertRefused("CALL kith.embed.stats({}, {method: 'hadamard'})", "kith.relationships.embed");
        rows("MATCH ()-[r]->() DELETE r");
        assertRefused(EMBED + "stats({}, {method: 'l1', embeddingProperty: 'id'})", "no relationships");
    }

    @Test
    void aRelationshipVectorIndexIsKeptAndFindsWhatIsWritten() {
        rows(VECTOR_INDEX);
        rows("CALL db.awaitIndexes()");

        assertRefused(EMBED + "write({}, {writeProperty: 'vector', overwrite: true})", "has 16 dimensions", "gives 12");
        assertRefused(EMBED + "write({}, {method: 'refex', writeProperty: 'vector'})", "has 16 dimensions");
        rows("CALL kith.embed.write({}, {writeProperty: 'vector'})");
        rows(EMBED + "write({}, {method: 'mean', embeddingDimension: 16, writeProperty: 'vector', commit: 'batches'})");
        assertThat(
                        rows(
                                "MATCH ({id: 0})-[r]->({id: 1}) CALL db.index.vector.queryRelationships('vectors', 5, r.vector) YIELD score RETURN score"))
                .hasSize(5);
    }

    @Test
    void onlyRelationshipsAtTargetNodesAreTouched() {
        rows("MATCH (n {id: 33}) SET n:Officer");

        assertThat(row(EMBED + "write({}, {targetLabels: 'Officer', writeProperty: 'vector'})"))
                .containsEntry("relationshipCount", 17L);
        assertThat(column("MATCH (a)-[r]->(b) RETURN (r.vector IS NOT NULL) = (a:Officer OR b:Officer)"))
                .containsOnly(true);
    }

    @Test
    void aNamedGraphGivesNothingToARelationshipThatItDoesNotHold() {
        rows("CALL kith.graph.project('g')");
        rows("MATCH (n {id: 11}) DETACH DELETE n");
        rows("MATCH (a {id: 0}), (b {id: 33}) CREATE (a)-[:KNOWS {vector: [1.0]}]->(b), (a)-[:KNOWS]->(:Member)");

        assertThat(row(EMBED + "write('g', {writeProperty: 'vector', overwrite: true})"))
                .containsEntry("relationshipsSkipped", 1L)
                .containsEntry("relationshipPropertiesWritten", 77L);
        assertThat(value("MATCH ({id: 0})-[r]->({id: 33}) RETURN r.vector")).isNull();
    }

    @Test
    @Timeout(60)
    void batchesDoNotHangOnTheCallersLocks() {
        assertThat(value("MATCH ({id: 0})-[r]->() SET r.seen = true WITH count(*) AS done " + EMBED
                        + "write({}, {writeProperty: 'vector', commit: 'batches'}) YIELD warnings RETURN warnings[0]"))
                .asString()
                .contains("78 relationships", "caller's transaction");
        assertThat(value("MATCH ()-[r]->() WHERE r.vector IS NOT NULL RETURN count(*)"))
                .isEqualTo(78L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"caller", "batches"})
    @Timeout(60)
    void aRelationshipDeletedDuringTheWriteIsSkippedAndCounted(String commit) throws Exception {
        rows("CREATE ()-[:BRIEF]->()");
        try (Transaction deleting = Database.service().beginTx()) {
            Relationship doomed = lock(deleting, "BRIEF");
            CompletableFuture<Map<String, Object>> write = blockedWrite(commit);
            doomed.delete();
            deleting.commit();

            assertThat(write.get())
                    .containsEntry("relationshipsSkipped", 1L)
                    .containsEntry("relationshipPropertiesWritten", 78L);
        }
    }

    @Test
    @Timeout(60)
    void aTerminatedWriteCommitsNothingMoreAndFreesItsMemory() throws Exception {
        long available = Host.get().memory.available();
        try (Transaction locking = Database.service().beginTx()) {
            lock(locking, "KNOWS");
            CompletableFuture<Map<String, Object>> write = blockedWrite("batches");
            rows("TERMINATE TRANSACTIONS $p0", writers());

            assertThatThrownBy(write::get).hasMessageContaining("terminated");
        }
        assertThat(value("MATCH ()-[r]->() WHERE r.vector IS NOT NULL RETURN count(*)"))
                .isEqualTo(0L);
        assertThat(Host.get().memory.available()).isEqualTo(available);
    }

    @Test
    void whatDoesNotFitIsRefusedAndWhatItsEstimateAllowsRuns() {
        String arguments = "({}, {method: 'hadamard', embeddingDimension: 512, writeProperty: 'vector'})";
        long bytes = (Long) row(EMBED + "estimate" + arguments).get("bytes");
        assertThat(bytes).isGreaterThan(78 * 512 * 4);

        try (MemoryBudget.Reservation others = Host.get().memory.open()) {
            others.resize(Host.get().memory.available() - bytes + 1);
            assertRefused(EMBED + "write" + arguments, "needs");
            others.resize(others.bytes() - 1);
            assertThat(row(EMBED + "write" + arguments)).containsEntry("relationshipPropertiesWritten", 78L);
        }
    }

    private static Relationship lock(Transaction transaction, String type) {
        Relationship first =
                transaction.findRelationships(RelationshipType.withName(type)).next();
        transaction.acquireWriteLock(first);
        return first;
    }

    /** Returns once the call has begun to write. */
    private static CompletableFuture<Map<String, Object>> blockedWrite(String commit) {
        CompletableFuture<Map<String, Object>> write = CompletableFuture.supplyAsync(
                () -> row(EMBED + "write({}, {writeProperty: 'vector', commit: $p0})", commit));
        Database.waitUntil(() -> write.isDone() || !writers().isEmpty());
        return write;
    }

    private static List<Object> writers() {
        return column(
                "SHOW TRANSACTIONS YIELD transactionId, statusDetails WHERE statusDetails CONTAINS 'writing' RETURN transactionId");
    }
}
