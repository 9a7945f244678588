package dev.kith.benchmarks.quality;

import static dev.kith.benchmarks.setup.MarkdownTable.NOT_MEASURED;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.kith.benchmarks.setup.Database;
import dev.kith.benchmarks.setup.Dataset;
import dev.kith.benchmarks.setup.MethodCall;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * One score for any method, against the labels of a graph of its kind: micro-F1 for vectors, and normalized mutual
 * information (NMI) for groups. A relationship's label is the lower of its ends'.
 */
public record MethodQuality(Database database) {
    record Assigned(long group, String label) {}

    public String of(MethodCall method) throws IOException {
        boolean subgraphs = method.job().startsWith("subgraphs");
        Dataset dataset =
                subgraphs ? Dataset.MUTAG : method.kind().equals("role") ? Dataset.AIRPORTS_USA : Dataset.CORA;
        if (!database.load(dataset)) {
            return NOT_MEASURED;
        }
        database.addRandomProperties(dataset);
        String column = method.job().endsWith("embed")
                ? "embedding"
                : method.job().endsWith("roles") ? "roleId" : "communityId";
        String call = "CALL kith.%s.stream({%s, nodeKeyProperty: 'id'%s}, {%s}) YIELD %s AS embedding, "
                .formatted(
                        method.job(),
                        dataset.projection(),
                        method.needsTimes() ? ", relationshipTimeProperty: 'time'" : "",
                        method.keys("words", "seen"),
                        column);
        String stream = call + subject(method);
        if (column.equals("embedding")) {
            return String.format(Locale.ROOT, "F1 %.3f", new Scorer(database).score(stream));
        }
        List<Assigned> assigned = database.query(stream + " RETURN embedding, toString(node.label)").stream()
                .map(row -> new Assigned(row.get(0).asLong(-1), row.get(1).asString()))
                .toList();
        return String.format(Locale.ROOT, "NMI %.3f", mutualInformation(assigned));
    }

    /** Yields, as {@code node}, something with an id and a label. */
    private static String subject(MethodCall method) {
        if (method.job().startsWith("relationships")) {
            return """
                    relationship WITH embedding, startNode(relationship) AS a, endNode(relationship) AS b
                    WITH embedding, {id: [a.id, b.id], label: CASE WHEN a.label < b.label THEN a.label ELSE b.label END} AS node""";
        }
        if (method.job().startsWith("subgraphs")) {
            return "exampleNode WITH embedding, {id: exampleNode.id, label: exampleNode.graphlabel} AS node";
        }
        return method.needs().contains("labelProperty") ? "node WHERE node.seen IS NULL" : "node";
    }

    /** Over the mean of the two entropies. */
    static double mutualInformation(List<Assigned> all) {
        double sum = entropy(all, Assigned::group) + entropy(all, Assigned::label);
        return 2 * (sum - entropy(all, Function.identity())) / sum;
    }

    private static <K> double entropy(List<Assigned> all, Function<Assigned, K> key) {
        return all.stream().collect(groupingBy(key, counting())).values().stream()
                .mapToDouble(count -> (double) count / all.size())
                .map(share -> -share * Math.log(share))
                .sum();
    }
}
