package dev.kith.sandbox;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kith.sandbox.demo.Demo;
import dev.kith.sandbox.demo.Example;
import dev.kith.sandbox.demo.Findings;
import dev.kith.sandbox.page.GuideServer;
import dev.kith.sandbox.page.Pages;
import dev.kith.sandbox.page.ReportFile;
import dev.kith.sandbox.server.Installation;
import dev.kith.sandbox.server.Server;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.neo4j.driver.exceptions.ClientException;

/** One run of {@code serve}, as the console, Browser and the drivers see it. */
class ServeIT {
    private static final String ODD_TEXT = "<i>R&amp;D onion='é' {{x}}";
    private static final String MISSPELT =
            "fastRP has no key 'embeddingDimensions'. Did you mean 'embeddingDimension'?";
    private static final Path DRIVERS = Installation.root().resolve("drivers");
    private static final Console CONSOLE = new Console();

    @TempDir
    static Path folder;

    private static CompletableFuture<Outcome> ending;
    private static Server server;

    @BeforeAll
    static void serve() {
        CompletableFuture<Server> up = new CompletableFuture<>();
        ServeCommand command = new ServeCommand() {
            @Override
            void stayUp(Server started) throws IOException, InterruptedException {
                up.complete(started);
                super.stayUp(started);
            }
        };
        String[] options = {"--heap=1g", "--bolt-port=0", "--http-port=0", "--report=" + folder.resolve("report.html")};
        ending = CompletableFuture.supplyAsync(() -> CONSOLE.run(command, options));
        assertThat(CompletableFuture.anyOf(up, ending).join()).isInstanceOf(Server.class);
        server = up.join();
    }

    @AfterAll
    static void saysThatTheServerEnded() {
        if (server != null) {
            server.kill();
            assertThat(ending.join().err()).startsWith("kith: Neo4j ended with status");
            assertThat(server.home()).doesNotExist();
        }
    }

    @Test
    void findsThePlantedTeamsAndJobs() {
        assertThat(CONSOLE.out())
                .contains(
                        "34 nodes, 78 relationships",
                        "34 properties written",
                        ":param graph => ({nodeKeyProperty: 'id', nodeLabels: 'Member'})");
        assertThat(CONSOLE.percentWithCommonest("label of their community")).isGreaterThanOrEqualTo(90);
        assertThat(CONSOLE.percentWithCommonest("team of their community")).isGreaterThanOrEqualTo(90);
        // 63% are engineers, so one role for all would reach that.
        assertThat(CONSOLE.percentWithCommonest("job of their role")).isGreaterThanOrEqualTo(85);
        assertThat(CONSOLE.out())
                .as("a lead is nearest to their own team by community, and to other leads by role")
                .containsPattern("lead-\\d+ \\((team team-\\d).*Employee_communityVector(\\R  \\S+ \\(\\1.*){5}")
                .containsPattern("lead-\\d+ .*Employee_roleVector(\\R  lead-.*){3}");
    }

    /** With {@code -Dkith.screenshots=FOLDER}, it leaves a picture of every slide, result and report there. */
    @Test
    void theGuideAndTheReportWorkInChromium() throws IOException, InterruptedException {
        String chromium = Programs.find("chromium", "chromium-browser", "google-chrome");
        Findings findings = new Demo(server, oddlyNamedRing(), new PrintWriter(Writer.nullWriter())).run();
        Path csvReport = folder.resolve("csv.html");
        new ReportFile(csvReport).write(Pages.report(server, List.of(findings)));

        try (GuideServer csvGuide = new GuideServer()) {
            csvGuide.serve(Pages.guide(server, findings), server);
            Map<String, String> environment = Map.of(
                    "CHROMIUM", chromium,
                    "BROWSER_URL", CONSOLE.find("(http://\\S+/browser/\\S+)"),
                    "REPORT_URL", CONSOLE.find("(file:\\S+)"),
                    "CSV_GUIDE_URL", csvGuide.url(),
                    "CSV_REPORT_URL", csvReport.toUri().toString(),
                    "ODD_TEXT", ODD_TEXT,
                    "SCREENSHOTS", System.getProperty("kith.screenshots", ""));

            assertThat(Programs.node(Installation.root().resolve("sandbox/src/test/browser"), environment, "pages.mjs"))
                    .contains("pass 5");
        }
    }

    @Test
    void noQueryOfTheDemoTheGuideOrTheDriverExamplesIsDeprecated() throws IOException, InterruptedException {
        String guide = sendRequest(HttpRequest.newBuilder(URI.create(CONSOLE.find(":play (\\S+)"))))
                .body();
        List<String> queries = new ArrayList<>(findMatches("(?s)runnable\">(.*?)</pre>", guide));
        for (String example : List.of("java/Embed.java", "javascript/embed.mjs", "python/embed.py")) {
            queries.addAll(findMatches("(?s)(CALL kith.*?)[\"`]", Files.readString(DRIVERS.resolve(example))));
        }
        String deprecatedControl = "MATCH (n) RETURN id(n) LIMIT 1";

        assertThat(queries).hasSize(9 + 3);
        for (String query : queries) {
            server.query(
                    "EXPLAIN " + StringEscapeUtils.unescapeHtml4(query), Map.of("graph", Map.of(), "config", Map.of()));
        }
        server.query(deprecatedControl);

        assertThat(server.getDeprecations()).containsOnlyKeys(deprecatedControl);
    }

    /** The server's Query API runs on the driver that this module selects, which is newer than the server's own. */
    @Test
    void theQueryApiWorksWithTheSelectedDriver() throws IOException, InterruptedException {
        HttpResponse<String> response =
                sendRequest(HttpRequest.newBuilder(URI.create(server.httpUri() + "/db/neo4j/query/v2"))
                        .header("Content-Type", "application/json")
                        .POST(BodyPublishers.ofString("{\"statement\": \"MATCH (n:Member) RETURN count(n)\"}")));

        assertThat(response.body()).contains("\"values\":[[34]]");
    }

    @Test
    void onlyBrowserMayFetchTheGuide() throws IOException, InterruptedException {
        assertThat(originAllowedFor(server.httpUri())).contains(server.httpUri());
        assertThat(originAllowedFor("http://127.0.0.1:1")).isEmpty();
    }

    @Test
    void anErrorReachesADriverInTheWordsOfKithAlone() {
        assertThatExceptionOfType(ClientException.class)
                .isThrownBy(() -> server.query("CALL kith.embed.stream({}, {method: 'node2vek'})"))
                .withMessage("kith.embed has no method 'node2vek'. Did you mean 'node2vec'?")
                .extracting(ClientException::code)
                .isEqualTo("Neo.ClientError.Procedure.ProcedureCallFailed");
        assertThatExceptionOfType(ClientException.class)
                .isThrownBy(() -> server.query("CALL kith.embed.stream({}, {method: 'node2vec%'})"))
                .withMessageEndingWith("kith.embed has no method 'node2vec%'. Did you mean 'node2vec'?");
    }

    @Test
    void theJavaExampleRuns() throws IOException, InterruptedException {
        String java = Installation.java().toString();
        String libraries = Files.readString(Installation.root().resolve("sandbox/target/launcher.classpath"));

        assertStreamedAndRefused(Programs.run(
                DRIVERS.resolve("java"),
                connection(),
                java,
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                libraries,
                "Embed.java"));
    }

    @Test
    void theJavaScriptExampleRuns() throws IOException, InterruptedException {
        assertStreamedAndRefused(Programs.node(DRIVERS.resolve("javascript"), connection(), "embed.mjs"));
    }

    private static void assertStreamedAndRefused(String printed) {
        long nodes = server.query("MATCH (n) RETURN count(n)").get(0).get(0).asLong();
        assertThat(printed).containsPattern("(.+ \\[-?\\d\\S*?(, ?-?\\d[^,]*){3}]\\R){3}");
        assertThat(printed.lines())
                .endsWith(nodes + " rows", "Neo.ClientError.Procedure.ProcedureCallFailed: " + MISSPELT);
    }

    private static Map<String, String> connection() {
        return Map.of("NEO4J_URI", CONSOLE.find("Drivers connect to (\\S+)"));
    }

    private static Optional<String> originAllowedFor(String origin) throws IOException, InterruptedException {
        return sendRequest(HttpRequest.newBuilder(URI.create(CONSOLE.find(":play (\\S+)")))
                        .header("Origin", origin))
                .headers()
                .firstValue("Access-Control-Allow-Origin");
    }

    private static HttpResponse<String> sendRequest(HttpRequest.Builder request)
            throws IOException, InterruptedException {
        try (HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            return client.send(request.build(), BodyHandlers.ofString());
        }
    }

    /** The first group of every match. */
    private static List<String> findMatches(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    /** A weighted ring of six hubs with four leaves each, with no labels, whose names look like markup. */
    private static Example oddlyNamedRing() throws IOException {
        Path csv = Files.createDirectory(folder.resolve("ring"));
        Files.writeString(
                csv.resolve("nodes.csv"),
                IntStream.range(0, 30)
                        .mapToObj(id -> id + "," + ODD_TEXT + id)
                        .collect(joining("\n", "id,Full Name\n", "")));
        Files.writeString(
                csv.resolve("edges.csv"),
                IntStream.range(0, 30)
                        .mapToObj(id -> id + "," + (id < 6 ? id + 1 : id) % 6 + ",2")
                        .collect(joining("\n", "source,target,weight\n", "")));
        Example ring = Example.from(csv);
        return new Example(ODD_TEXT, ring.label(), ring.graph(), ring.knownRoles(), ring.knownCommunities());
    }
}
