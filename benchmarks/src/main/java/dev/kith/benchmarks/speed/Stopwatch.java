package dev.kith.benchmarks.speed;

import dev.kith.benchmarks.setup.Database;
import dev.kith.benchmarks.setup.Plugin;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.neo4j.driver.Record;

/** Times work on one server: the wall clock of its calls over Bolt, warmed up, with the plugins taking turns. */
final class Stopwatch {
    /** The figure is NaN where the work returns none. */
    record Measurement(double seconds, double figure) {}

    /** A call of a few milliseconds needs many runs before the JIT has compiled it. */
    private static final double LEAST_WARM_UP_SECONDS = 1;

    private final Database database;
    private final int runs;
    private final Map<Work, Measurement> slowWork = new HashMap<>();

    Stopwatch(Database database, int runs) {
        this.database = database;
        this.runs = runs;
    }

    /** The median of each plugin's runs. */
    Map<Plugin, Measurement> measure(Map<Plugin, Work> sides) {
        Map<Plugin, Work> pending = new EnumMap<>(sides);
        pending.values().removeIf(slowWork::containsKey);
        pending.values().forEach(work -> database.prepare(work.setUp()));
        pending.values().forEach(this::warmUp);

        Map<Work, List<Measurement>> samples = new HashMap<>();
        for (int run = 0; run < runs; run++) {
            for (Work work : pending.values()) {
                samples.computeIfAbsent(work, _ -> new ArrayList<>()).add(run(work.timed(), work.undo()));
            }
        }

        Map<Work, Measurement> medians = new HashMap<>(slowWork);
        samples.forEach((work, taken) -> {
            Measurement median =
                    new Measurement(median(taken, Measurement::seconds), median(taken, Measurement::figure));
            medians.put(work, median);
            if (work.shortWarmUp() != null) {
                slowWork.put(work, median);
            }
        });
        Map<Plugin, Measurement> results = new EnumMap<>(Plugin.class);
        sides.forEach((plugin, work) -> results.put(plugin, medians.get(work)));
        return results;
    }

    private void warmUp(Work work) {
        List<String> queries = work.shortWarmUp() == null ? work.timed() : List.of(work.shortWarmUp());
        double seconds = 0;
        while (seconds < LEAST_WARM_UP_SECONDS) {
            seconds += run(queries, work.undo()).seconds();
        }
    }

    private Measurement run(List<String> timed, List<String> undo) {
        double figure = Double.NaN;
        long start = System.nanoTime();
        for (String query : timed) {
            figure = database.first(query).get("figure", Double.NaN);
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        for (String query : undo) {
            for (Record row : database.query(query)) {
                figure = row.get("figure", figure);
            }
        }
        return new Measurement(seconds, figure);
    }

    private static double median(List<Measurement> samples, ToDoubleFunction<Measurement> part) {
        return Database.median(samples.stream().mapToDouble(part));
    }
}
