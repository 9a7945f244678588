package dev.kith.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kith.sandbox.server.Installation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The demo as a user runs it, without the vector module: on the US airports if they are there, else on its own graphs. */
class DemoIT {
    private static final Path AIRPORTS = Installation.data().resolve("airports-usa");
    private static final Console CONSOLE = new Console();

    private static Path report;

    @BeforeAll
    static void runsAndLeavesNoServer(@TempDir Path folder) {
        report = folder.resolve("report.html");
        List<String> args = new ArrayList<>(List.of("demo", "--heap=1g", "--no-vector", "--report=" + report));
        if (Files.isDirectory(AIRPORTS)) {
            args.add(AIRPORTS.toString());
        }
        List<ProcessHandle> othersServers = ProcessHandle.current().children().toList();

        Outcome demo = CONSOLE.run(new Sandbox(), args.toArray(String[]::new));

        assertThat(demo.status()).as(demo.err()).isZero();
        assertThat(ProcessHandle.current().children()).isSubsetOf(othersServers);
    }

    @Test
    void writesAReportOfWhatItPrinted() {
        assertThat(CONSOLE.out()).contains(report.toUri().toString());
        assertThat(report).content().contains("<svg", CONSOLE.find("(\\d+ communities .*)"));
    }

    @Test
    void rolesOfAirportsFollowTheirActivity() {
        assumeTrue(
                Files.isDirectory(AIRPORTS), AIRPORTS + " is absent; set -Dkith.data to the folder of public graphs");

        assertThat(CONSOLE.out())
                .contains("1,190 nodes, 13,599 relationships", "1,190 properties written")
                .containsPattern("Node_communityVector(\\R  \\d+ \\(label.*){5}")
                .as("the busiest airport is nearest by role to others of the busiest quartile")
                .containsPattern("Node_roleVector(\\R  \\d+ \\(label 0,.*){5}");
        // The labels are quartiles, so chance gives 25%.
        assertThat(CONSOLE.percentWithCommonest("label of their role")).isGreaterThanOrEqualTo(40);
    }
}
