package dev.kith.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.kith.sandbox.page.ReportFile;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SandboxTest {
    @ParameterizedTest
    @CsvSource({
        "demo, Bolt, --bolt-port, --http-port",
        "demo, HTTP, --http-port, --bolt-port",
        "serve, Bolt, --bolt-port, --http-port",
        "serve, HTTP, --http-port, --bolt-port"
    })
    void saysPlainlyThatAPortIsTaken(String command, String protocol, String option, String other) throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Outcome outcome = Outcome.of(command, option, String.valueOf(taken.getLocalPort()), other, "0");

            assertThat(outcome.status()).isEqualTo(1);
            assertThat(outcome.err())
                    .startsWith("kith: The " + protocol + " port " + taken.getLocalPort() + " is taken")
                    .contains(option)
                    .hasLineCount(1);
        }
    }

    @ParameterizedTest
    @CsvSource({"512m, 512m", "2g, 2048m", "2GB, 2048m", "1.5 GiB, 1536m"})
    void takesAHeapSizeAsPeopleTypeIt(String typed, String forJvm) throws IOException {
        assertThat(HeapSize.forJvm(typed)).isEqualTo(forJvm);
    }

    @ParameterizedTest
    @CsvSource({"20m", "4", "lots"})
    void refusesAHeapThatCannotWork(String typed) {
        Outcome outcome = Outcome.of("demo", "--heap", typed);

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("--heap must be a size from 512m up").hasLineCount(1);
    }

    @ParameterizedTest
    @CsvSource({
        "mine.html, is not a Kith report",
        "., is not a Kith report",
        "absent/report.html, is not a folder",
        "mine.html/report.html, is not a folder"
    })
    void refusesAPlaceForTheReportBeforeStartingAServer(String place, String cause, @TempDir Path folder)
            throws IOException {
        Path mine = Files.writeString(folder.resolve("mine.html"), "<!DOCTYPE html>\n<p>Mine");

        Outcome outcome = Outcome.of("demo", "--report", folder.resolve(place).toString());

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains(cause, "--report").hasLineCount(1);
        assertThat(mine).hasContent("<!DOCTYPE html>\n<p>Mine");
    }

    @Test
    void replacesAReportButNotAFileThatHasTakenItsPlace(@TempDir Path folder) throws IOException {
        ReportFile report = new ReportFile(folder.resolve("report.html"));
        report.write("the first and longer one");
        report.write("second");
        assertThat(report.path()).content().endsWith("-->\nsecond");

        Files.writeString(report.path(), "mine");

        assertThatIOException().isThrownBy(() -> report.write("third")).withMessageContaining("is not a Kith report");
        assertThat(report.path()).hasContent("mine");
    }

    @Test
    void reportsBadFilesBeforeStartingAServer(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("nodes.csv"), "id\n1\n2\n");
        Files.writeString(folder.resolve("edges.csv"), "source,target\n1,3\n");

        Outcome outcome = Outcome.of("demo", folder.toString());

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains("edges.csv, line 2").hasLineCount(1);
    }
}
