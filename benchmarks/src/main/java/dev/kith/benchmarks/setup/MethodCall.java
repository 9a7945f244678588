package dev.kith.benchmarks.setup;

import java.util.List;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** A registered method, and how to call it at its defaults. */
public record MethodCall(String job, String name, String kind, List<String> needs) {
    public static List<MethodCall> all(Database database) {
        return database.query("CALL kith.methods()").stream()
                .map(MethodCall::of)
                .toList();
    }

    private static MethodCall of(Record row) {
        return new MethodCall(
                row.get("job").asString(),
                row.get("method").asString(),
                row.get("kind").asString(),
                row.get("needs").asList(Value::asString));
    }

    /** The name of a graph, in quotes, which this projects if need be. */
    public String graph(StoredGraph graph, Database database) {
        return database.named(graph, needsTimes());
    }

    public boolean needsTimes() {
        return needs.contains("relationshipTimeProperty");
    }

    /** The method and what it needs, as entries of a map. Features are noise, and are held in the named graph. */
    public String keys(StoredGraph graph, Database database) {
        if (needs.contains("featureProperties")) {
            database.prepare(List.of(
                    "CALL kith.embed.mutate(%s, {method: 'features', featureProperties: 'noise', mutateProperty: 'held'})"
                            .formatted(graph(graph, database))));
        }
        return keys("held", "label");
    }

    /** With these properties as features and classes, if it needs them. */
    public String keys(String features, String classes) {
        return "method: '" + name + "'"
                + (needs.contains("featureProperties") ? ", featureProperties: '" + features + "'" : "")
                + (needs.contains("labelProperty") ? ", labelProperty: '" + classes + "'" : "");
    }
}
