package dev.kith.benchmarks.quality;

import static dev.kith.benchmarks.setup.Dataset.ACTOR;
import static dev.kith.benchmarks.setup.Dataset.AIRPORTS_BRAZIL;
import static dev.kith.benchmarks.setup.Dataset.ARENAS_EMAIL;
import static dev.kith.benchmarks.setup.Dataset.BLOGCATALOG;
import static dev.kith.benchmarks.setup.Dataset.CORA;
import static dev.kith.benchmarks.setup.Dataset.PPI;
import static dev.kith.benchmarks.setup.MarkdownTable.NOT_MEASURED;
import static dev.kith.benchmarks.setup.MarkdownTable.verdict;

import dev.kith.benchmarks.setup.Database;
import dev.kith.benchmarks.setup.Dataset;
import dev.kith.benchmarks.setup.MarkdownTable;
import dev.kith.benchmarks.setup.Plugin;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import org.neo4j.driver.Record;

/** Whether recommend, evaluate, align and layout give the right answers on real graphs. */
public record AnswerTable(Database database, boolean withGds) {
    public void print(PrintWriter out) throws IOException {
        MarkdownTable table = new MarkdownTable(out, "Answers", "Question", "Kith", "Against", "Verdict");
        for (Dataset dataset : List.of(AIRPORTS_BRAZIL, CORA, ACTOR, PPI, BLOGCATALOG, ARENAS_EMAIL)) {
            if (!database.load(dataset)) {
                table.skippedRow("all", dataset);
                return;
            }
        }
        recommend(table, CORA, "", "community");
        recommend(table, AIRPORTS_BRAZIL, "", "role");
        recommend(table, ACTOR, ", featureProperties: 'words'", "features");
        classify(table, AIRPORTS_BRAZIL, "role");
        List.of(CORA, PPI, BLOGCATALOG).forEach(dataset -> classify(table, dataset, "community"));
        align(table, 1);
        align(table, 5);
        layout(table);
    }

    private void recommend(MarkdownTable table, Dataset dataset, String keys, String expected) {
        String call = "CALL kith.recommend(%s, {labelProperty: 'label'%s})".formatted(Scorer.projection(dataset), keys);
        Record best = database.query(call).get(0);
        double seconds = seconds(call);
        double node2vec = Double.NaN;
        if (withGds) {
            database.prepare(List.of(Plugin.GDS.project(dataset.label(), dataset)));
            node2vec = seconds("CALL gds.node2vec.mutate('%s', {mutateProperty: 'timed', concurrency: 2})"
                    .formatted(dataset.label()));
        }
        table.row(
                "`recommend` on " + dataset.title(),
                text("`%s` in %.2f s", best.get("method").asString(), seconds),
                expected + (withGds ? text("; GDS's node2vec %.2f s", node2vec) : ""),
                withGds ? verdict(best.get("kind").asString().equals(expected) && seconds < node2vec) : NOT_MEASURED);
    }

    private void classify(MarkdownTable table, Dataset dataset, String kind) {
        database.query("MATCH (n:%s) SET n.classes = [x IN split(toString(n.label), ';') WHERE x <> '']"
                .formatted(dataset.label()));
        double score = figure(
                "CALL kith.evaluate.classification(%s, {labelProperty: 'classes', kind: '%s'}) YIELD score, baseline WHERE NOT baseline RETURN score"
                        .formatted(Scorer.projection(dataset), kind));
        double reference = new Scorer(database).kith(dataset, "{kind: '" + kind + "'}");
        table.row(
                "`evaluate.classification` on " + dataset.title(),
                text("%.4f", score),
                text("the benchmark's own scorer %.4f", reference),
                verdict(Math.abs(score - reference) <= 0.02));
    }

    /** Against a copy whose nodes are stored in another order. */
    private void align(MarkdownTable table, int percentRemoved) {
        String original = ARENAS_EMAIL.label();
        database.query("MATCH (copy:Copy) DETACH DELETE copy");
        database.query(
                "MATCH (n:%s) WITH n ORDER BY n.id * 7919 %% 1009 CREATE (:Copy {id: n.id})".formatted(original));
        database.query("""
                MATCH (copy:Copy) WITH copy ORDER BY copy.id WITH collect(copy) AS copies
                MATCH (a:%s)-->(b) WHERE (a.id * 1133 + b.id) * 48271 %% 1000003 %% 100 >= %d
                WITH copies[a.id] AS a, copies[b.id] AS b CREATE (a)-[:LINK]->(b)""".formatted(original, percentRemoved));
        double accuracy = figure("""
                CALL kith.align({nodeLabels: '%s'}, {nodeLabels: 'Copy'}) YIELD source, target
                RETURN avg(CASE source.id WHEN target.id THEN 1.0 ELSE 0.0 END)""".formatted(original));
        table.row(
                "`align` on arenas-email, " + percentRemoved + "% of edges removed",
                text("%.3f", accuracy),
                "0.95",
                verdict(accuracy >= 0.95));
    }

    private void layout(MarkdownTable table) {
        double accuracy = figure("""
                CALL kith.embed.stream(%s, {method: 'layout'}) YIELD node, embedding
                WITH collect({id: node.id, label: node.label, x: embedding[0], y: embedding[1]}) AS points
                UNWIND points AS a
                CALL (a, points) {
                  UNWIND points AS b WITH b WHERE b.id <> a.id ORDER BY (a.x - b.x)^2 + (a.y - b.y)^2 LIMIT 5
                  WITH b.label AS vote, count(*) AS votes RETURN vote ORDER BY votes DESC, vote LIMIT 1
                }
                RETURN avg(CASE vote WHEN a.label THEN 1.0 ELSE 0.0 END)""".formatted(Scorer.projection(CORA)));
        table.row(
                "five nearest neighbours in the `layout` of cora",
                text("%.3f", accuracy),
                "0.75",
                verdict(accuracy >= 0.75));
    }

    private double figure(String query) {
        return database.query(query).get(0).get(0).asDouble();
    }

    private double seconds(String query) {
        long start = System.nanoTime();
        database.query(query);
        return (System.nanoTime() - start) / 1e9;
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is in no library of this module.
    private static String text(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }
}
