package dev.kith.benchmarks.quality;

import static dev.kith.benchmarks.quality.QualityTable.format;
import static dev.kith.benchmarks.setup.Dataset.CORA;
import static dev.kith.benchmarks.setup.MarkdownTable.NOT_MEASURED;

import dev.kith.benchmarks.setup.Database;
import dev.kith.benchmarks.setup.MarkdownTable;
import dev.kith.benchmarks.setup.MethodCall;
import dev.kith.benchmarks.setup.Plugin;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;

/** The community embedders against published figures, GDS's methods with features, and a full re-run. */
public record CommunityTable(Database database, List<MethodCall> methods, boolean withGds) {
    private static final double ALLOWED_LOSS_OF_NEW_NODES = 0.03;

    public void print(PrintWriter out) throws IOException {
        MarkdownTable table = new MarkdownTable(
                out,
                "Community embeddings, as micro-F1",
                "Graph",
                "Method",
                "Training share",
                "Score",
                "Against",
                "Verdict");
        Scorer scorer = new Scorer(database);
        for (CommunityRow row : CommunityRow.ALL) {
            if (methods.stream().map(MethodCall::name).noneMatch(row.method()::equals)) {
                continue;
            }
            if (!database.load(row.dataset())) {
                table.skippedRow(row.dataset().title(), row.dataset());
                continue;
            }
            double score = scorer.kith(row);
            table.row(
                    row.dataset().title(),
                    "`" + row.method() + "`" + row.keys().replace("'", ""),
                    Math.round(100 * row.trainingShare()) + "%",
                    format(score),
                    row.basis(),
                    MarkdownTable.verdict(score >= row.target()));
        }
        if (database.load(CORA)) {
            if (withGds) {
                gdsWithFeatures(scorer, table);
            }
            newNodes(scorer, table);
        }
    }

    private void gdsWithFeatures(Scorer scorer, MarkdownTable table) {
        database.prepare(List.of(Plugin.GDS.project("words", CORA, "['words']"), Plugin.trainGdsGraphSage("words")));
        double fastRp = scorer.gdsStream("""
                gds.fastRP.stream('words',
                  {embeddingDimension: 128, featureProperties: ['words'], propertyRatio: 0.5, randomSeed: 42})""");
        table.row("cora", "GDS fastRP with features", "50%", format(fastRp), NOT_MEASURED, NOT_MEASURED);
        double graphSage = scorer.gdsStream("gds.beta.graphSage.stream('words', {modelName: 'sage'})");
        table.row("cora", "GDS graphSage", "50%", format(graphSage), NOT_MEASURED, NOT_MEASURED);
    }

    private static void newNodes(Scorer scorer, MarkdownTable table) {
        double added = scorer.newNodes(CORA, true);
        double rerun = scorer.newNodes(CORA, false);
        table.row(
                "cora",
                "a tenth added with `onlyMissing`",
                "the old nodes",
                format(added),
                "full re-run " + format(rerun),
                MarkdownTable.verdict(added >= rerun - ALLOWED_LOSS_OF_NEW_NODES));
    }
}
