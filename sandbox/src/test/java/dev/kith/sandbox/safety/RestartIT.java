package dev.kith.sandbox.safety;

import static dev.kith.sandbox.safety.Live.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.sandbox.server.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.neo4j.driver.Record;
import org.neo4j.driver.exceptions.ServiceUnavailableException;

class RestartIT {
    /** Few nodes load and recover quickly; their long vectors still make the write one of several batches. */
    private static final int NODES = 25_000;

    private static final String WRITE =
            "CALL kith.embed.write({nodeLabels: 'Big', nodeKeyProperty: 'id'}, {method: 'fastRP', embeddingDimension: 512, writeProperty: 'vector'})";

    @Test
    void recoversFromAKillInMidWriteAndThenServesReadOnlyWithinItsCaps(@TempDir Path home)
            throws IOException, InterruptedException {
        try (Server server = Live.shortLived().home(home).start()) {
            killInMidWriteAndFinish(new Live(server));
        }
        try (Server server = Live.shortLived()
                .home(home)
                .vectorModule(false)
                .setting("server.databases.default_to_read_only", "true")
                .jvmFlags(List.of("-Dkith.maxThreads=1", "-Dkith.maxMemoryMiB=100"))
                .start()) {
            serveReadOnly(new Live(server));
        }
    }

    private static void killInMidWriteAndFinish(Live live) throws IOException, InterruptedException {
        live.assertStartedWithoutWarnings();
        live.load("Big", NODES);
        // The lock on the last node in key order keeps the write from finishing first, and goes with the server.
        live.lock("MATCH (n:Big {id: " + (NODES - 1) + "})");
        Future<?> call = live.begin(WRITE);
        eventually().until(() -> live.holdersOf("vector") > 0);
        live.server().kill();
        assertThatThrownBy(call::get).hasCauseInstanceOf(ServiceUnavailableException.class);

        live.server().restart();
        assertThat(live.holdersOf("vector")).isBetween(1, NODES - 1);
        String survivor = "MATCH (n:Big) WHERE n.vector IS NOT NULL WITH n ORDER BY n.id LIMIT 1 RETURN n";
        Record before = live.row(survivor + ".id AS id, n.vector AS vector");
        live.row(WRITE);
        assertThat(live.value("MATCH (n) WHERE size(n.vector) = 512 RETURN count(n)")
                        .asInt())
                .isEqualTo(NODES);
        assertThat(live.value("MATCH (n:Big {id: " + before.get("id") + "}) RETURN n.vector"))
                .as("the second run continues in the same space")
                .isEqualTo(before.get("vector"));
    }

    private static void serveReadOnly(Live live) {
        live.assertStartedWithoutWarnings();
        assertThat(live.row("CALL kith.version()").asMap())
                .containsEntry("simd", false)
                .containsEntry("maxThreads", 1L)
                .containsEntry("maxBytes", 100L << 20);
        assertThatThrownBy(() -> live.row("CALL kith.communities.write({}, {writeProperty: 'community'})"))
                .hasMessageContainingAll("read-only", "Use stream or mutate");
        assertThatThrownBy(() -> live.row("CALL kith.embed.stats({}, {embeddingDimension: 512})"))
                .hasMessageContaining("of Kith's 100.0 MiB");
        assertThat(live.row("CALL kith.communities.stats({}, {concurrency: 64})")
                        .get("modularity")
                        .asDouble())
                .isPositive();
        assertThat(live.threadDump()).contains("Thread.State").doesNotContain("kith-worker");
    }
}
