package dev.kith.benchmarks.speed;

import static dev.kith.benchmarks.setup.MarkdownTable.NOT_MEASURED;

import dev.kith.benchmarks.setup.Database;
import dev.kith.benchmarks.setup.MarkdownTable;
import dev.kith.benchmarks.setup.Plugin;
import dev.kith.benchmarks.speed.Stopwatch.Measurement;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Measures the speed rows on one server, and prints each with its verdict. */
public final class SpeedTable {
    private final Set<Plugin> plugins;
    private final int runs;
    private final boolean vectorModule;

    public SpeedTable(Set<Plugin> plugins, int runs, boolean vectorModule) {
        this.plugins = plugins;
        this.runs = runs;
        this.vectorModule = vectorModule;
    }

    public static List<String> rowNames() {
        return SpeedRows.all(EnumSet.allOf(Plugin.class)).stream()
                .map(SpeedRow::name)
                .toList();
    }

    public void print(Database database, Predicate<String> selected, PrintWriter out) throws IOException {
        String title = "Speed " + (vectorModule ? "with" : "without") + " the vector module";
        MarkdownTable table = new MarkdownTable(out, title, "Work", "GDS", "Kith", "Times faster", "Target", "Verdict");
        Stopwatch stopwatch = new Stopwatch(database, runs);
        for (SpeedRow row : SpeedRows.all(plugins)) {
            Map<Plugin, Work> sides = new EnumMap<>(row.work());
            sides.keySet().retainAll(plugins);
            if (!selected.test(row.name()) || sides.isEmpty()) {
                continue;
            }
            if (database.load(row.dataset())) {
                Map<Plugin, Measurement> results = stopwatch.measure(sides);
                table.row(cells(row, results.get(Plugin.GDS), results.get(Plugin.KITH)));
            } else {
                table.skippedRow(row.title(), row.dataset());
            }
        }
    }

    String[] cells(SpeedRow row, @Nullable Measurement gds, @Nullable Measurement kith) {
        return new String[] {
            row.title(),
            describe(gds, row.figure()),
            describe(kith, row.figure()),
            gds == null || kith == null
                    ? NOT_MEASURED
                    : String.format(Locale.ROOT, "%.2f×", gds.seconds() / kith.seconds()),
            row.target().describe(vectorModule),
            verdict(row, gds, kith)
        };
    }

    private String verdict(SpeedRow row, @Nullable Measurement gds, @Nullable Measurement kith) {
        if (kith == null || (gds == null && row.target().needsGds())) {
            return NOT_MEASURED;
        }
        Figure figure = row.figure();
        if (figure != null && gds != null && !figure.isGoodEnough(gds.figure(), kith.figure())) {
            return MarkdownTable.verdict(false) + " (" + figure.title() + ")";
        }
        double gdsSeconds = gds == null ? Double.NaN : gds.seconds();
        return MarkdownTable.verdict(row.target().isMet(gdsSeconds, kith.seconds(), vectorModule));
    }

    private static String describe(@Nullable Measurement result, @Nullable Figure figure) {
        if (result == null) {
            return NOT_MEASURED;
        }
        String time = MarkdownTable.time(result.seconds());
        return figure == null ? time : String.format(Locale.ROOT, "%s, %s %.4f", time, figure.title(), result.figure());
    }
}
