package dev.kith.benchmarks.survey;

import dev.kith.benchmarks.setup.Database;
import dev.kith.benchmarks.setup.GeneratedGraph;
import dev.kith.benchmarks.setup.MethodCall;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A method of a job, or a procedure that answers a question, as something to call on any graph.
 *
 * @param name the job or the procedure, without {@code kith.}
 * @param keys of a question; {@code $node} stands for a node of the graph
 */
public record Subject(
        Procedures procedures, String name, @Nullable MethodCall method, String keys) {
    /** What becomes of the result. */
    enum Mode {
        /** It stays in the server. */
        STATS,
        STREAM,
        WRITE
    }

    /** The properties that questions read, and the calls that add them to a named graph. */
    private static final Map<String, String> DERIVED = Map.of(
            "'stored'", "CALL kith.embed.mutate(%s, {method: 'fastRP', mutateProperty: 'stored'})",
            "'group'", "CALL kith.communities.mutate(%s, {mutateProperty: 'group'})");

    public String title() {
        return method == null ? "`" + name + "`" : name + " `" + method.name() + "`";
    }

    /** By its job, its method or both, as in {@code roles:kmeans}. */
    public boolean isNamed(String wanted) {
        List<String> names = method == null ? List.of(name) : List.of(name, method.name(), name + ":" + method.name());
        return names.stream().anyMatch(wanted::equalsIgnoreCase);
    }

    boolean writes() {
        return method != null && procedures.has(name + ".write");
    }

    Set<String> procedureNames() {
        return writes() ? Set.of(name + ".stats", name + ".stream", name + ".write") : Set.of(streaming());
    }

    /** Cypher, for which this first prepares a named graph. */
    String call(GeneratedGraph stored, Mode mode, int threads, Database database) {
        // A local search refuses a named graph with direction.
        GeneratedGraph read = name.equals("communities.local") ? stored.withoutDirection() : stored;
        String graph = database.named(read, method == null ? name.contains("dynamics") : method.needsTimes());
        DERIVED.forEach((property, adding) -> {
            if (keys.contains(property)) {
                database.prepare(List.of(adding.formatted(graph)));
            }
        });
        String config = "concurrency: " + threads
                + (method == null ? "" : ", " + method.keys(stored, database))
                + (keys.isEmpty() ? "" : ", " + keys)
                + (mode == Mode.WRITE ? ", writeProperty: 'written', overwrite: true" : "");
        if (config.contains("$node")) {
            String first = "MATCH (n:" + stored.label() + ") RETURN elementId(n) LIMIT 1";
            config = config.replace("$node", database.query(first).get(0).get(0).toString());
        }
        String graphs = name.equals("align") ? graph + ", " + graph : graph;
        String procedure =
                mode == Mode.WRITE ? name + ".write" : mode == Mode.STATS && writes() ? name + ".stats" : streaming();
        String call = "CALL kith.%s(%s, {%s})".formatted(procedure, graphs, config);
        return mode == Mode.STREAM ? call + procedures.returningAll(procedure) : call + procedures.counting(procedure);
    }

    private String streaming() {
        return method == null ? name : name + ".stream";
    }
}
