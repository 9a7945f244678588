package dev.kith.neo4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.neo4j.catalog.Catalog;
import dev.kith.neo4j.compat.CommitListener;
import dev.kith.neo4j.compat.HostedDatabase;
import dev.kith.testing.EmbeddedNeo4j;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.dbms.api.DatabaseManagementService;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.event.TransactionData;
import org.neo4j.kernel.api.KernelTransaction;
import org.neo4j.kernel.internal.GraphDatabaseAPI;
import org.neo4j.storageengine.api.TransactionIdStore;

/** A real database stands in for a cluster member; a commit that its listener is not notified of is one of another member. */
class ClusterMemberTest {
    private static final String STREAM = "CALL kith.communities.stream('g') YIELD node RETURN node.key";

    private static EmbeddedNeo4j neo4j;
    private static Member member;

    @BeforeAll
    static void startMember() {
        neo4j = EmbeddedNeo4j.start(
                builder -> builder.setConfig(GraphDatabaseSettings.initial_default_database, "member")
                        .setConfig(GraphDatabaseSettings.transaction_timeout, Duration.ofHours(1)));
        member = new Member();
    }

    @AfterAll
    static void stopMember() {
        neo4j.close();
    }

    @BeforeEach
    void createPath() {
        Catalog.stop(member);
        Catalog.start(member);
        run("MATCH (n) DETACH DELETE n");
        run("CREATE (:N {key: 'a'})-[:R]->(:N {key: 'b'})-[:R]->(:N {key: 'c'})");
    }

    @Test
    void aGraphWithoutKeysStaysValidWhileEveryCommitIsObserved() {
        run("CALL kith.graph.project('g')");
        run("CALL kith.communities.write('g', {writeProperty: 'newToken'})");
        run("CREATE INDEX FOR (n:Other) ON n.other");
        run("MATCH (n {key: 'b'}) DETACH DELETE n");

        assertThat(run(STREAM)).containsExactlyInAnyOrder("a", "c");
    }

    @Test
    void aGraphWithoutKeysIsRefusedAfterACommitOfAnotherMember() {
        run("CALL kith.graph.project('g')");

        member.commitWithoutListener(() -> run("MATCH (n {key: 'b'}) DETACH DELETE n"));
        run("CREATE (:Observed)");

        assertThatThrownBy(() -> run(STREAM)).hasMessageContainingAll("Another cluster member", "nodeKeyProperty");
        assertThat(run("CALL kith.graph.drop('g') YIELD graphName RETURN graphName"))
                .containsExactly("g");
    }

    @Test
    void aGraphWithKeysSkipsANodeThatTookOverAnId() {
        run("CALL kith.graph.project('g', {nodeKeyProperty: 'key'})");

        member.commitWithoutListener(() -> {
            Object deletedId = run("MATCH (n {key: 'b'}) WITH n, elementId(n) AS id DETACH DELETE n RETURN id")
                    .getFirst();
            Database.waitUntil(() -> run("UNWIND range(1, 200) AS i CREATE (n:N {key: 'new'}) RETURN elementId(n)")
                    .contains(deletedId));
        });

        assertThat(run(STREAM)).containsExactly("a", "c");
        run("CALL kith.communities.write('g', {writeProperty: 'community'})");
        assertThat(run("MATCH (n) WHERE n.community IS NOT NULL RETURN n.key")).containsExactlyInAnyOrder("a", "c");
    }

    @Test
    void aBatchDoesNotInheritTheServersTimeout() {
        List<Duration> timeouts = new CopyOnWriteArrayList<>();
        CommitListener listener = new CommitListener() {
            @Override
            public Object beforeCommit(
                    TransactionData data, KernelTransaction transaction, GraphDatabaseService service) {
                timeouts.add(Duration.ofNanos(transaction.timeout().timeoutNanos()));
                return null;
            }
        };
        run("CALL db.createProperty('batched')");
        member.getManagementService().registerTransactionEventListener("member", listener);
        try {
            run("CALL kith.communities.write({}, {writeProperty: 'batched', commit: 'batches'})");
        } finally {
            member.getManagementService().unregisterTransactionEventListener("member", listener);
        }

        assertThat(timeouts).containsExactly(Duration.ZERO);
    }

    private static List<Object> run(String query) {
        return neo4j.getDatabase()
                .executeTransactionally(
                        query,
                        Map.of(),
                        result -> result.stream()
                                .map(row -> row.values().iterator().next())
                                .toList());
    }

    private static final class Member implements HostedDatabase {
        private CommitListener listener;

        void commitWithoutListener(Runnable commits) {
            removeCommitListener(listener);
            commits.run();
            addCommitListener(listener);
        }

        DatabaseManagementService getManagementService() {
            return neo4j.resolve(DatabaseManagementService.class);
        }

        @Override
        public String getName() {
            return "member";
        }

        @Override
        public GraphDatabaseService getService() {
            return neo4j.getDatabase();
        }

        @Override
        public boolean isReplicated() {
            return true;
        }

        @Override
        public long getLastCommittedTransactionId() {
            return ((GraphDatabaseAPI) getService())
                    .getDependencyResolver()
                    .resolveDependency(TransactionIdStore.class)
                    .getLastCommittedTransactionId();
        }

        @Override
        public long getLastAppliedTransactionId() {
            return getLastCommittedTransactionId();
        }

        @Override
        public void addCommitListener(CommitListener added) {
            listener = added;
            getManagementService().registerTransactionEventListener(getName(), added);
        }

        @Override
        public void removeCommitListener(CommitListener removed) {
            getManagementService().unregisterTransactionEventListener(getName(), removed);
        }

        @Override
        public Map<String, String> readUsernames() {
            return Map.of();
        }

        @Override
        public Optional<String> findUserId(String username) {
            return Optional.empty();
        }
    }
}
