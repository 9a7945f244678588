package dev.kith.sandbox.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Driver;
import org.neo4j.driver.exceptions.AuthenticationException;

class ServerIT {
    @Test
    void keepsDataAndPasswordThroughAKill() throws IOException, InterruptedException {
        Path home;
        long secondPid;
        try (Server server = Server.builder()
                .withoutKith()
                .heap("512m")
                .jvmFlags(List.of("-XX:TieredStopAtLevel=1"))
                .authentication("test-password")
                .start()) {
            home = server.home();
            long firstPid = server.pid();
            server.query("CREATE (:Survivor)");

            assertSendsNoData(server);

            server.kill();
            assertThat(ProcessHandle.of(firstPid)).isEmpty();
            server.restart();
            secondPid = server.pid();

            assertThat(server.query("MATCH (n:Survivor) RETURN n")).hasSize(1);
            try (Driver stranger = server.connectAs(Server.ADMIN, "another-password")) {
                assertThatThrownBy(stranger::verifyConnectivity).isInstanceOf(AuthenticationException.class);
            }
            assertThat(server.userLog()).content().contains("Bolt enabled");
            assertThat(server.debugLog()).isNotEmptyFile();
        }
        assertThat(ProcessHandle.of(secondPid)).isEmpty();
        assertThat(home).doesNotExist();
    }

    private static void assertSendsNoData(Server server) {
        List<String> names = List.of(
                "server.fleet_discovery.enabled",
                "dbms.fleet_manager.enabled",
                "dbms.usage_report.enabled",
                "client.allow_telemetry",
                "server.bolt.telemetry.enabled");
        assertThat(server.query("SHOW SETTINGS $names YIELD startupValue", Map.of("names", names)))
                .hasSameSizeAs(names)
                .allSatisfy(row -> assertThat(row.get(0).asString()).isEqualTo("false"));
    }

    @Test
    void saysWhyAServerDidNotStart() {
        assertThatThrownBy(() -> Server.builder().withoutKith().heap("lots").start())
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll("exited while starting", "-Xmslots");
    }
}
