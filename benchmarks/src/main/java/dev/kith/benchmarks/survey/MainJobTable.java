package dev.kith.benchmarks.survey;

import static dev.kith.benchmarks.setup.MarkdownTable.bytes;
import static dev.kith.benchmarks.setup.MarkdownTable.factor;
import static dev.kith.benchmarks.setup.MarkdownTable.time;

import dev.kith.benchmarks.setup.Database;
import dev.kith.benchmarks.setup.Dataset;
import dev.kith.benchmarks.setup.MarkdownTable;
import dev.kith.benchmarks.setup.Plugin;
import dev.kith.benchmarks.survey.HeapWatch.Usage;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What most users run, at its defaults, on the large graph and on ten times that; and from those, larger sizes. */
public final class MainJobTable {
    private static final int HEAP_SAMPLES = 4;

    /** Kith's share of the heap by default. */
    private static final double BUDGET = 0.65;

    private static final int HUGE_MILLIONS = 50;

    /** {@code undo} frees what the step has used up. */
    private record Step(String title, String call, List<String> undo) {
        static Step computing(String title, String job, String keys) {
            return new Step(title, "CALL kith.%s.mutate('main', {%s})".formatted(job, keys), List.of());
        }

        static Step writing(String title, String properties) {
            String call = "CALL kith.graph.nodeProperties.%s('main', " + properties + ")";
            return new Step(title, call.formatted("write"), List.of(call.formatted("drop")));
        }
    }

    private static final List<Step> STEPS = List.of(
            new Step("project", Plugin.KITH.project("main", Dataset.LARGE), List.of()),
            Step.computing("community embedding", "embed", "mutateProperty: 'near'"),
            Step.writing("write it", "'near'"),
            Step.computing("role embedding", "embed", "kind: 'role', mutateProperty: 'alike'"),
            Step.writing("write it", "'alike'"),
            Step.computing("roles", "roles", "mutateProperty: 'role'"),
            Step.computing("communities", "communities", "mutateProperty: 'community'"),
            Step.writing("write both", "['role', 'community']"));

    private final List<Double> onLarge = new ArrayList<>();
    private final List<Usage> onHuge = new ArrayList<>();

    /** After a first pass as a warm-up. */
    public void measureLarge(Database database) {
        for (int pass = 0; pass < 2; pass++) {
            onLarge.clear();
            for (Step step : STEPS) {
                onLarge.add(database.time(step.call));
                step.undo.forEach(database::query);
            }
            database.query(Plugin.KITH.drop("main"));
            database.query(Dataset.LARGE.removing("near", "alike", "role", "community"));
        }
    }

    /** Once, in a fresh server whose page cache is cold. */
    public void measureHuge(Database database) throws IOException {
        HeapWatch watch = new HeapWatch(database);
        for (int step = 0; step < STEPS.size(); step++) {
            onHuge.add(watch.watch(STEPS.get(step).call, Math.max(1, 12 * onLarge.get(step)), HEAP_SAMPLES));
            STEPS.get(step).undo.forEach(database::query);
        }
    }

    public void print(PrintWriter out) {
        MarkdownTable table = new MarkdownTable(
                out, "The main job", "Step", "large", "huge", "Growth", "Heap on huge", "Reserved on huge");
        for (int step = 0; step < STEPS.size(); step++) {
            Usage huge = onHuge.get(step);
            row(table, STEPS.get(step).title, onLarge.get(step), huge);
        }
        double large = onLarge.stream().mapToDouble(seconds -> seconds).sum();
        Usage graph = onHuge.get(0);
        List<Usage> rest = onHuge.subList(1, onHuge.size());
        Usage all = new Usage(
                onHuge.stream().mapToDouble(Usage::seconds).sum(),
                graph.peakBytes()
                        + rest.stream().mapToLong(Usage::peakBytes).max().orElseThrow(),
                graph.reservedBytes()
                        + rest.stream().mapToLong(Usage::reservedBytes).max().orElseThrow());
        row(table, "all, with the projection's memory", large, all);
        printSizing(all, all.seconds() / large, out);
    }

    private static void row(MarkdownTable table, String title, double large, Usage huge) {
        table.row(
                title,
                time(large),
                time(huge.seconds()),
                factor(huge.seconds() / large),
                bytes(huge.peakBytes()),
                bytes(huge.reservedBytes()));
    }

    private static void printSizing(Usage huge, double growth, PrintWriter out) {
        MarkdownTable table = new MarkdownTable(
                out, "Sizing, calculated", "Nodes", "Relationships", "Heap to set", "Time on two cores");
        for (int millions : List.of(HUGE_MILLIONS, 100, 200, 500, 1000)) {
            double scale = (double) millions / HUGE_MILLIONS;
            table.row(
                    millions / 10 + " million",
                    String.format(Locale.ROOT, "%,d million", millions),
                    bytes((long) (scale * (double) huge.reservedBytes() / BUDGET)),
                    time(huge.seconds() * Math.pow(growth, Math.log10(scale))));
        }
    }
}
