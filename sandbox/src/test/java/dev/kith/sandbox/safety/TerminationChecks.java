package dev.kith.sandbox.safety;

import static dev.kith.sandbox.safety.Live.ENDLESS;
import static dev.kith.sandbox.safety.Live.assertFails;
import static dev.kith.sandbox.safety.Live.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.sandbox.server.Server;
import java.time.Duration;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Record;
import org.neo4j.driver.Result;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.TransactionConfig;
import org.neo4j.driver.async.AsyncSession;
import org.neo4j.driver.exceptions.Neo4jException;

/** However a call ends, it leaves no thread running and no memory reserved. */
abstract class TerminationChecks {
    private static final String STREAM = "CALL kith.embed.stream({nodeLabels: 'Small'}, {method: 'fastRP'})";
    private static final SessionConfig FEW_AT_A_TIME =
            SessionConfig.builder().withFetchSize(10).build();
    private static final TransactionConfig BRIEF =
            TransactionConfig.builder().withTimeout(Duration.ofSeconds(2)).build();

    private final Live live = Live.shared();

    @AfterEach
    void nothingIsLeft() {
        live.assertIdle();
    }

    @Test
    void whileProjecting() {
        Future<?> call = live.begin("""
                UNWIND range(1, 100000) AS i
                CALL kith.embed.stats({nodeLabels: 'Big'}, {method: 'fastRP', embeddingDimension: 1})
                YIELD nodeCount RETURN count(*)""");
        live.terminate(live.awaitStatus("kith.embed.stats: reading .*"));
        assertFails(call, "terminated");
    }

    @Test
    void whileEachMethodComputes() {
        for (Record method : live.server().query("CALL kith.methods()")) {
            String mode = method.get("job").asString().startsWith("subgraphs") ? "stream" : "stats";
            Future<?> call = live.begin("UNWIND range(1, 100000) AS i " + Live.call(method, mode, "Small", "")
                    + " YIELD nodeCount RETURN count(*)");
            live.terminate(live.awaitStatus("kith\\S*: (?!reading|building).*"));
            assertFails(call, "terminated");
            assertThat(live.reservedBytes()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"batches", "caller"})
    void whileWritingNothingIsCommittedAfterwards(String commit) {
        Future<?> call;
        try (Session holder = live.lock("MATCH (n:Small {id: 1000})")) {
            call = live.begin(
                    "CALL kith.communities.write({nodeLabels: 'Small'}, {writeProperty: 'late', commit: '%s'})"
                            .formatted(commit));
            live.terminate(live.awaitStatus("kith.communities.write: writing.*"));
            assertThat(holder.isOpen()).isTrue();
        }
        assertFails(call, "terminated");
        live.assertIdle();
        assertThat(live.holdersOf("late")).isZero();
    }

    @Test
    void byTimeout() {
        try (Session session = live.server().driver().session()) {
            assertThatThrownBy(() -> session.run(ENDLESS, BRIEF).consume())
                    .isInstanceOfSatisfying(
                            Neo4jException.class,
                            error -> assertThat(error.code())
                                    .isEqualTo("Neo.ClientError.Transaction.TransactionTimedOutClientConfiguration"));
        }
    }

    @Test
    void byTheClientLeavingWhileItComputes() {
        try (Driver client = live.server().connectAs(Server.ADMIN, Live.PASSWORD)) {
            var _ = client.session(AsyncSession.class).runAsync(ENDLESS).toCompletableFuture();
            live.awaitStatus("kith.embed.stats: training.*");
            assertThat(live.reservedBytes()).isPositive();
        }
    }

    @Test
    void byTheClientLeavingInTheMiddleOfAStream() {
        try (Driver client = live.server().connectAs(Server.ADMIN, Live.PASSWORD)) {
            client.session(FEW_AT_A_TIME).run(STREAM).next();
            assertThat(live.reservedBytes()).isPositive();
        }
    }

    @Test
    void byDiscardingOrLimitingAStream() {
        try (Session session = live.server().driver().session(FEW_AT_A_TIME)) {
            Result rows = session.run(STREAM);
            rows.next();
            rows.consume();
            assertThat(live.reservedBytes()).isZero();
            assertThat(session.run(STREAM + " YIELD node RETURN node LIMIT 1").list())
                    .hasSize(1);
        }
    }

    @Test
    void byTerminatingAStreamThatNobodyReads() {
        try (Session session = live.server().driver().session(FEW_AT_A_TIME)) {
            Result rows = session.run(STREAM);
            rows.next();
            assertThat(live.reservedBytes()).isPositive();
            live.terminate(live.value(
                            "SHOW TRANSACTIONS YIELD transactionId, currentQuery WHERE currentQuery STARTS WITH 'CALL kith' RETURN transactionId")
                    .asString());
            eventually().until(() -> live.reservedBytes() == 0);
            assertThatThrownBy(rows::list).hasMessageContaining("terminated");
        }
    }
}
