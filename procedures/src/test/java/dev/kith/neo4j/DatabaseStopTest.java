package dev.kith.neo4j;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.neo4j.call.Host;
import dev.kith.testing.EmbeddedNeo4j;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.neo4j.graphdb.Result;

/** Embedded, because the Community edition stops a database only with its whole server. */
class DatabaseStopTest {
    @Test
    void stoppingADatabaseFreesItsGraphs() {
        long available = Host.get().memory.available();
        try (EmbeddedNeo4j neo4j = EmbeddedNeo4j.start()) {
            neo4j.getDatabase().executeTransactionally("CREATE ()-[:KNOWS]->()");
            neo4j.getDatabase().executeTransactionally("CALL kith.graph.project('g')", Map.of(), Result::next);
            assertThat(Host.get().memory.available()).isLessThan(available);
        }
        assertThat(Host.get().memory.available()).isEqualTo(available);
    }
}
