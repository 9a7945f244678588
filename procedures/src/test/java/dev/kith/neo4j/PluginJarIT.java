package dev.kith.neo4j;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.registry.Families;
import dev.kith.registry.Family;
import dev.kith.registry.SubgraphRegistry;
import dev.kith.testing.EmbeddedNeo4j;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.dbms.api.DatabaseManagementService;
import org.neo4j.graphdb.GraphDatabaseService;

/** The shaded jar as users get it, on a JVM without the vector module. */
@EnabledIfSystemProperty(named = "kith.jar", matches = ".+", disabledReason = "mvn verify builds the jar")
class PluginJarIT {
    private final Path jar = Path.of(System.getProperty("kith.jar"));

    @Test
    void bundlesNothingOutsideItsOwnPackage() throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            List<String> files = zip.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(ZipEntry::getName)
                    .toList();

            assertThat(files).anyMatch(name -> name.startsWith("dev/kith/shaded/"));
            assertThat(files)
                    .filteredOn(name -> !name.startsWith("dev/kith/"))
                    .isSubsetOf(
                            "META-INF/MANIFEST.MF",
                            "META-INF/LICENSE",
                            "META-INF/LICENSE.txt",
                            "META-INF/NOTICE",
                            "META-INF/NOTICE.txt",
                            "META-INF/services/org.neo4j.kernel.extension.ExtensionFactory");
        }
    }

    /** Relocation does not reach into a resource, so the kernels can use no library. */
    @Test
    void holdsTheVectorKernelsAsAResourceThatNeedsNoLibrary() throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            ZipEntry kernels = zip.getEntry("dev/kith/linalg/VectorApiKernels.bytecode");

            assertThat(zip.stream().map(ZipEntry::getName))
                    .filteredOn(name -> name.contains("VectorApiKernels"))
                    .containsExactly("dev/kith/linalg/VectorApiKernels.bytecode");
            assertThat(new String(zip.getInputStream(kernels).readAllBytes(), ISO_8859_1))
                    .contains("jdk/incubator/vector")
                    .doesNotContain("it/unimi", "org/ejml", "org/apache", "VectorApiKernels$");
        }
    }

    @Test
    void loadsFromThePluginsFolderWithoutAWarningAndRunsEveryMethod(@TempDir Path home) throws IOException {
        Files.copy(jar, Files.createDirectory(home.resolve("plugins")).resolve("kith.jar"));
        DatabaseManagementService service = EmbeddedNeo4j.createBuilder(home).build();
        try {
            GraphDatabaseService database = service.database(GraphDatabaseSettings.DEFAULT_DATABASE_NAME);
            database.executeTransactionally(
                    "UNWIND range(1, 6) AS i CREATE (a)-[:R]->(b)-[:R]->(c)-[:R]->(a)-[:R]->()");
            database.executeTransactionally("MATCH (n)-[r]-() SET n.x = id(n) % 2, r.time = id(r)");
            database.executeTransactionally(
                    "CALL kith.graph.project('g', {relationshipTimeProperty: 'time'})", Map.of(), rows -> rows.next());
            for (Family<?> family : Families.WITH_MODES) {
                for (String method : family.names()) {
                    String query = """
                            CALL kith.help($method) YIELD job, needs WHERE job = '%1$s'
                            CALL kith.%1$s.stats('g', {method: $method,
                              featureProperties: CASE WHEN 'featureProperties' IN needs THEN 'x' END,
                              labelProperty: CASE WHEN 'labelProperty' IN needs THEN 'x' END})
                            YIELD nodeCount RETURN nodeCount""".formatted(family.job());
                    Map<String, Object> summary =
                            database.executeTransactionally(query, Map.of("method", method), rows -> rows.next());
                    assertThat(summary).containsEntry("nodeCount", 24L);
                }
            }
            for (String method : SubgraphRegistry.EMBED.names()) {
                String query =
                        "CALL kith.subgraphs.embed.stream('g', {method: $method}) YIELD nodeCount RETURN sum(nodeCount) AS nodeCount";
                Map<String, Object> total =
                        database.executeTransactionally(query, Map.of("method", method), rows -> rows.next());
                assertThat(total).containsEntry("nodeCount", 24L);
            }
            Map<String, Object> version =
                    database.executeTransactionally("CALL kith.version()", Map.of(), rows -> rows.next());
            assertThat(version).containsEntry("simd", false);
            assertThat((String) version.get("advice")).contains("--add-modules=jdk.incubator.vector");
        } finally {
            service.shutdown();
        }
        assertThat(Files.readAllLines(home.resolve("logs/debug.log")))
                .isNotEmpty()
                .filteredOn(line -> line.matches(".* (WARN|ERROR) .*kith.*"))
                .isEmpty();
    }
}
