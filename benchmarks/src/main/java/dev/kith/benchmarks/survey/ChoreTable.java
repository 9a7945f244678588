package dev.kith.benchmarks.survey;

import dev.kith.benchmarks.setup.Database;
import dev.kith.benchmarks.setup.GeneratedGraph;
import dev.kith.benchmarks.setup.MarkdownTable;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times the procedures that keep books, or that are a further mode of a job, in an order that leaves nothing behind. */
public final class ChoreTable {
    private static final String PROJECTION =
            "{" + GeneratedGraph.planted(Survey.COMMON_SIZE).projection() + "}";

    private ChoreTable() {}

    /** The arguments of each procedure. */
    static Map<String, String> calls(Procedures procedures) {
        Map<String, String> calls = new LinkedHashMap<>();
        calls.put("graph.project", "'chores', " + PROJECTION);
        for (String name : procedures.names()) {
            if (name.endsWith(".estimate")) {
                calls.put(name, "'chores'");
            } else if (name.endsWith(".mutate")) {
                calls.put(name, "'chores', {mutateProperty: '" + name.replace(".mutate", "") + "'}");
            }
        }
        calls.put("embed.train", "'chores', {kind: 'role'}");
        calls.put("roles.train", "'chores'");
        calls.put("graph.nodeProperties.stream", "'chores', 'embed'");
        calls.put("graph.nodeProperties.write", "'chores', 'embed', {overwrite: true}");
        calls.put("graph.nodeProperties.drop", "'chores', 'embed'");
        List.of("graph.list", "admin.graph.list", "help", "methods", "version").forEach(name -> calls.put(name, ""));
        calls.put("graph.drop", "'chores'");
        calls.put("admin.graph.drop", "'adminChores', ''");
        return calls;
    }

    public static void print(Database database, Procedures procedures, int runs, PrintWriter out) {
        MarkdownTable table = new MarkdownTable(out, "Other procedures", "Procedure", "Time");
        Map<String, List<Double>> times = new LinkedHashMap<>();
        for (int run = 0; run <= runs; run++) {
            database.query("CALL kith.graph.project('adminChores', " + PROJECTION + ")");
            calls(procedures)
                    .forEach((name, arguments) -> times.computeIfAbsent(name, _ -> new ArrayList<>())
                            .add(database.time(
                                    "CALL kith." + name + "(" + arguments + ")" + procedures.returningAll(name))));
        }
        times.forEach((name, taken) -> table.row(
                "`" + name + "`",
                MarkdownTable.time(Database.median(taken.stream().skip(1).mapToDouble(t -> t)))));
    }
}
