package dev.kith.benchmarks.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kith.benchmarks.setup.Database;
import dev.kith.benchmarks.setup.Dataset;
import dev.kith.sandbox.server.Installation;
import dev.kith.sandbox.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the packaged plugin to the quality table. The plugin's own ExperimentTest has the rows of blogcatalog. */
class QualityIT {
    private static final Path DATA = Installation.data();

    private static Server server;
    private static Database database;

    @BeforeAll
    static void start() throws IOException, InterruptedException {
        assumeTrue(Files.isDirectory(DATA), DATA + " is absent; set -Dkith.data to the folder of public graphs");
        server = Server.builder().start();
        database = new Database(server, DATA);
    }

    @AfterAll
    static void stop() throws IOException {
        if (server != null) {
            server.close();
        }
    }

    static List<QualityRow> rows() {
        return QualityRow.ALL.stream()
                .filter(row -> row.dataset() != Dataset.BLOGCATALOG)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("rows")
    void meetsItsTarget(QualityRow row) throws IOException {
        assumeTrue(database.load(row.dataset()), row.dataset().title() + " is absent from " + DATA);

        assertThat(new Scorer(database).kith(row)).as("%s", row).isGreaterThanOrEqualTo(row.target());
    }

    @Test
    void rolesLearnedOnOneCountrysAirportsHoldInAnothers() throws IOException {
        assumeTrue(
                database.load(Dataset.AIRPORTS_USA) && database.load(Dataset.AIRPORTS_BRAZIL),
                "The airport graphs are absent from " + DATA);
        assertThat(new Scorer(database).transfer(Dataset.AIRPORTS_USA, Dataset.AIRPORTS_BRAZIL, "{kind: 'role'}"))
                .isGreaterThanOrEqualTo(0.65);
    }

    static Stream<CommunityRow> withFeatures() {
        return CommunityRow.ALL.stream().filter(row -> row.dataset() == Dataset.CORA);
    }

    @ParameterizedTest
    @MethodSource("withFeatures")
    void meetsItsTargetWithFeatures(CommunityRow row) throws IOException {
        assumeTrue(database.load(row.dataset()), row.dataset().title() + " is absent from " + DATA);
        assertThat(new Scorer(database).kith(row)).as("%s", row).isGreaterThanOrEqualTo(row.target());
    }
}
