package dev.kith.benchmarks.quality;

import static dev.kith.benchmarks.setup.MarkdownTable.NOT_MEASURED;

import dev.kith.benchmarks.setup.Database;
import dev.kith.benchmarks.setup.MarkdownTable;
import dev.kith.benchmarks.setup.Plugin;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/** Scores the quality rows on one server, and prints each with its verdict. A row is named after its graph. */
public final class QualityTable {
    private final Set<Plugin> plugins;

    public QualityTable(Set<Plugin> plugins) {
        this.plugins = plugins;
    }

    public static List<String> rowNames() {
        return QualityRow.ALL.stream()
                .map(row -> row.dataset().title())
                .distinct()
                .toList();
    }

    public void print(Database database, Predicate<String> selected, PrintWriter out) throws IOException {
        MarkdownTable table = new MarkdownTable(
                out,
                "Quality, as micro-F1",
                "Graph",
                "GDS fastRP",
                "GDS node2vec",
                "Kith's method",
                "Kith",
                "Target",
                "Verdict");
        Scorer scorer = new Scorer(database);
        for (QualityRow row : QualityRow.ALL) {
            if (!selected.test(row.dataset().title())) {
                continue;
            }
            if (database.load(row.dataset())) {
                table.row(cells(row, scorer));
            } else {
                table.skippedRow(row.dataset().title(), row.dataset());
            }
        }
    }

    private String[] cells(QualityRow row, Scorer scorer) {
        boolean gds = plugins.contains(Plugin.GDS);
        boolean kith = plugins.contains(Plugin.KITH);
        return new String[] {
            row.dataset().title(),
            gds ? format(scorer.gds(row.dataset(), "fastRP")) : NOT_MEASURED,
            gds ? format(scorer.gds(row.dataset(), "node2vec")) : NOT_MEASURED,
            row.method(),
            kith ? format(scorer.kith(row)) : NOT_MEASURED,
            String.valueOf(row.target()),
            kith ? MarkdownTable.verdict(scorer.kith(row) >= row.target()) : NOT_MEASURED
        };
    }

    static String format(double score) {
        return String.format(Locale.ROOT, "%.4f", score);
    }
}
