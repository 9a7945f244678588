package dev.kith.neo4j.gds;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.runtime.KithException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The bridge itself is tested by {@link GdsLayoutTest}, and with the real GDS in the benchmarks module. */
class GdsApiTest {
    @Test
    void namesWhatAnotherVersionLacks(@TempDir Path jar) throws IOException {
        Files.createFile(Files.createDirectories(jar.resolve("org/neo4j/gds")).resolve("BuildInfoProperties.class"));

        try (URLClassLoader otherGds = new URLClassLoader(new URL[] {jar.toUri().toURL()})) {
            assertThatThrownBy(() -> GdsApi.find(otherGds))
                    .isInstanceOf(KithException.class)
                    .hasMessageContainingAll(
                            "this version of GDS", "GraphStoreCatalog", "made for GDS 2.26 to 2026.11");
        }
    }
}
