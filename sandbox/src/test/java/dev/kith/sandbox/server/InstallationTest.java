package dev.kith.sandbox.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InstallationTest {
    /** Maven resolves the server and the newer driver together, artifact by artifact, and could split a library. */
    @ParameterizedTest
    @ValueSource(strings = {"netty-(?!tcnative).*", "neo4j-bolt-connection.*", "neo4j-java-driver.*"})
    void theServerHasOneVersionOfEachLibrarySharedWithTheDriver(String jarPattern) {
        assertThat(Installation.neo4jClassPath().stream()
                        .filter(jar -> jar.getFileName().toString().matches(jarPattern))
                        .map(Path::getParent)
                        .map(Path::getFileName)
                        .distinct())
                .hasSize(1);
    }
}
