package dev.kith.benchmarks.quality;

import static dev.kith.benchmarks.setup.Dataset.ACTOR;
import static dev.kith.benchmarks.setup.Dataset.AIRPORTS_USA;
import static dev.kith.benchmarks.setup.Dataset.CORA;
import static dev.kith.benchmarks.setup.Dataset.GITHUB;

import dev.kith.benchmarks.setup.Database;
import dev.kith.benchmarks.setup.Dataset;
import dev.kith.benchmarks.setup.MarkdownTable;
import dev.kith.benchmarks.setup.MethodCall;
import dev.kith.benchmarks.setup.Plugin;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.neo4j.driver.Record;

/** What kith.diagnose says of every embedding method (deepWalk is node2vec), of GDS's, and of random vectors. */
public record DiagnosisTable(Database database, List<MethodCall> methods, boolean withGds) {
    private static final List<Dataset> GRAPHS = List.of(CORA, AIRPORTS_USA, ACTOR, GITHUB);
    private static final List<Double> BIASES = List.of(0.25, 1.0, 4.0);

    public void print(PrintWriter out) throws IOException {
        MarkdownTable table = new MarkdownTable(
                out,
                "What each embedding holds: community and role score",
                "Embedding",
                "cora",
                "airports-usa",
                "actor",
                "github",
                "Verdicts");
        for (Dataset graph : GRAPHS) {
            if (!database.load(graph)) {
                table.skippedRow("all", graph);
                return;
            }
            database.addRandomProperties(graph);
        }
        for (MethodCall method : methods) {
            if (method.job().equals("embed") && !method.name().equals("deepWalk")) {
                row(
                        table,
                        "`" + method.name() + "`",
                        graph -> "CALL kith.diagnose(%s, {embedding: {%s}})"
                                .formatted(method.graph(graph, database), method.keys(graph, database)));
            }
        }
        if (methods.stream().anyMatch(method -> method.name().equals("node2vec"))) {
            BIASES.forEach(p -> BIASES.forEach(q -> biasedRow(table, p, q)));
        }
        row(
                table,
                "random vectors",
                graph -> stored(graph, "MATCH (n:%s) SET n.judged = [k IN range(1, 128) | rand()]"));
        for (String algorithm : withGds ? List.of("fastRP", "node2vec") : List.<String>of()) {
            row(table, "GDS " + algorithm, graph -> {
                database.prepare(List.of(Plugin.GDS.project(graph.label(), graph)));
                return stored(
                        graph,
                        "CALL gds." + algorithm
                                + ".write('%s', {embeddingDimension: 128, concurrency: 2, writeProperty: 'judged'})");
            });
        }
    }

    private void biasedRow(MarkdownTable table, double p, double q) {
        if (p != 1 || q != 1) {
            row(
                    table,
                    "`node2vec`, p = " + p + ", q = " + q,
                    graph ->
                            "CALL kith.diagnose({nodeLabels: '%s'}, {embedding: {method: 'node2vec', returnFactor: %s, inOutFactor: %s}})"
                                    .formatted(graph.label(), p, q));
        }
    }

    /** Runs a query that sets the property {@code judged}, and gives the call that diagnoses it. */
    private String stored(Dataset graph, String writing) {
        database.query(writing.replace("%s", graph.label()));
        return "CALL kith.diagnose({nodeLabels: '%s'}, {embeddingProperty: 'judged'})".formatted(graph.label());
    }

    private void row(MarkdownTable table, String title, Function<Dataset, String> call) {
        List<String> cells = new ArrayList<>(List.of(title));
        Set<String> verdicts = new TreeSet<>();
        for (Dataset graph : GRAPHS) {
            Record found = database.query(call.apply(graph)).get(0);
            cells.add(String.format(
                    Locale.ROOT,
                    "%.2f, %.2f",
                    found.get("communityScore").asDouble(),
                    found.get("roleScore").asDouble()));
            verdicts.add(found.get("verdict").asString());
        }
        cells.add(String.join(", ", verdicts));
        table.row(cells.toArray(String[]::new));
    }
}
