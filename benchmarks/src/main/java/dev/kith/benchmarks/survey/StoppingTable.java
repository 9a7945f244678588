package dev.kith.benchmarks.survey;

import dev.kith.benchmarks.setup.Database;
import dev.kith.benchmarks.setup.GeneratedGraph;
import dev.kith.benchmarks.setup.MarkdownTable;
import dev.kith.benchmarks.survey.Subject.Mode;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Terminates calls on a large graph at several moments, and times how long each then takes to return. No thread of
 * Kith's outlives its call, so that is when the cores are free.
 */
public record StoppingTable(Database database, List<Subject> subjects) {
    private static final GeneratedGraph GRAPH = GeneratedGraph.planted(500_000);
    private static final List<Integer> DELAY_MILLIS = List.of(200, 1300);
    private static final double TARGET_SECONDS = 1;

    public void print(PrintWriter out) throws InterruptedException {
        MarkdownTable table = new MarkdownTable(out, "Stopping after termination", "Work", "Slowest stop", "Verdict");
        // The first termination loads classes, which would count against the call.
        database.terminate("UNWIND");
        String end = " YIELD warnings RETURN count(*)";
        row(
                table,
                "projection",
                slowest("CALL kith.embed.stats({" + GRAPH.projection() + "}, {method: 'degree'})" + end));
        double worst = 0;
        String worstName = "";
        for (Subject subject : subjects) {
            double seconds = slowest(subject.call(GRAPH, Mode.STATS, 2, database));
            worstName = seconds > worst ? subject.title() : worstName;
            worst = Math.max(worst, seconds);
        }
        row(table, "every method (slowest: " + worstName + ")", worst);
        String graph = database.named(GRAPH, false);
        database.query("CALL kith.embed.mutate(" + graph + ", {method: 'fastRP', mutateProperty: 'stopped'})");
        row(
                table,
                "writing",
                slowest("CALL kith.graph.nodeProperties.write(" + graph + ", 'stopped', {overwrite: true})" + end));
    }

    private static void row(MarkdownTable table, String work, double seconds) {
        table.row(work, MarkdownTable.time(seconds), MarkdownTable.verdict(seconds < TARGET_SECONDS));
    }

    /** The call is repeated, so that it is running at any moment. */
    private double slowest(String call) throws InterruptedException {
        String repeated = "UNWIND range(1, 1000000) AS run " + call;
        double slowest = 0;
        for (int delay : DELAY_MILLIS) {
            CompletableFuture<Long> ended = CompletableFuture.supplyAsync(() -> database.query(repeated))
                    .handle((rows, failure) -> System.nanoTime());
            Thread.sleep(delay);
            long start = System.nanoTime();
            // A query that is still being planned cannot be found yet.
            while (!database.terminate("UNWIND")) {
                if (ended.isDone()) {
                    throw new IllegalStateException("This call ended before it was terminated: " + call);
                }
                start = System.nanoTime();
            }
            slowest = Math.max(slowest, (ended.join() - start) / 1e9);
        }
        return slowest;
    }
}
