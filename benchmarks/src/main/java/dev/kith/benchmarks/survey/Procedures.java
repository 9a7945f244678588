package dev.kith.benchmarks.survey;

import static java.util.stream.Collectors.joining;

import dev.kith.benchmarks.setup.Database;
import dev.kith.benchmarks.setup.MethodCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.neo4j.driver.Value;

/** What a server's Kith offers. Methods come from its registry, and a procedure that nothing here calls is an error. */
public final class Procedures {
    private static final String STORED = "embeddingProperty: 'stored'";

    private static final Map<String, String> QUESTIONS = new TreeMap<>(Map.ofEntries(
            Map.entry("align", ""),
            Map.entry("anomalies", ""),
            Map.entry("communities.evaluate", "communityProperty: 'group'"),
            Map.entry("communities.graph", "communityProperty: 'group'"),
            Map.entry("communities.local", "sourceNodes: $node"),
            Map.entry("diagnose", STORED),
            Map.entry("evaluate.classification", STORED + ", labelProperty: 'label'"),
            Map.entry("evaluate.linkPrediction", "embedding: {method: 'fastRP'}"),
            Map.entry("evaluate.regression", STORED + ", targetProperty: 'id'"),
            Map.entry("plot", STORED + ", colorProperty: 'label'"),
            Map.entry("recommend", "labelProperty: 'label'"),
            Map.entry("roles.dynamics", ""),
            Map.entry("roles.dynamics.stream", ""),
            Map.entry("roles.graph", "roleProperty: 'group'"),
            Map.entry("roles.verify", "roleProperty: 'group', equivalence: 'regular'"),
            Map.entry("similar", STORED + ", sourceNodes: $node")));

    private record Column(String name, boolean isEntity) {
        static Column of(Value description) {
            String type = description.get("type").asString();
            return new Column(description.get("name").asString(), type.equals("NODE") || type.equals("RELATIONSHIP"));
        }
    }

    private final Map<String, List<Column>> columns = new TreeMap<>();
    private final List<Subject> subjects = new ArrayList<>();

    public Procedures(Database database) {
        database.query("""
                SHOW PROCEDURES YIELD name, returnDescription WHERE name STARTS WITH 'kith.'
                RETURN substring(name, size('kith.')), returnDescription""")
                .forEach(row -> columns.put(row.get(0).asString(), row.get(1).asList(Column::of)));
        for (MethodCall method : MethodCall.all(database)) {
            String keys = method.job().startsWith("subgraphs") ? "subgraphProperty: 'group'" : "";
            subjects.add(new Subject(this, method.job(), method, keys));
        }
        QUESTIONS.forEach((name, keys) -> subjects.add(new Subject(this, name, null, keys)));
        Set<String> uncalled = new TreeSet<>(columns.keySet());
        subjects.forEach(subject -> uncalled.removeAll(subject.procedureNames()));
        uncalled.removeAll(ChoreTable.calls(this).keySet());
        if (!uncalled.isEmpty()) {
            throw new IllegalStateException(
                    "No benchmark calls " + uncalled + ". Add each to Procedures or ChoreTable.");
        }
    }

    /** Those of these names, or all if there is none. */
    public List<Subject> subjects(List<String> names) {
        for (String name : names) {
            if (subjects.stream().noneMatch(subject -> subject.isNamed(name))) {
                throw new IllegalArgumentException("No method, job or question is named '" + name + "'.");
            }
        }
        return subjects.stream()
                .filter(subject -> names.isEmpty() || names.stream().anyMatch(subject::isNamed))
                .toList();
    }

    Set<String> names() {
        return columns.keySet();
    }

    boolean has(String procedure) {
        return columns.containsKey(procedure);
    }

    /** The end of a query that sends every column, with ids for nodes and relationships. */
    String returningAll(String procedure) {
        List<Column> yielded = Objects.requireNonNull(columns.get(procedure));
        return yielded.stream().map(Column::name).collect(joining(", ", " YIELD ", " RETURN "))
                + yielded.stream()
                        .map(column -> column.isEntity ? "elementId(" + column.name + ")" : column.name)
                        .collect(joining(", "));
    }

    /** The end of a query that sends only the number of rows. */
    String counting(String procedure) {
        return " YIELD " + Objects.requireNonNull(columns.get(procedure)).get(0).name + " RETURN count(*)";
    }
}
