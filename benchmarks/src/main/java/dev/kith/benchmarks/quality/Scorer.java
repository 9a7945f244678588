package dev.kith.benchmarks.quality;

import static java.util.stream.Collectors.toSet;

import dev.kith.benchmarks.setup.Database;
import dev.kith.benchmarks.setup.Dataset;
import dev.kith.benchmarks.setup.Plugin;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** Streams an embedding of a loaded dataset from either plugin, and scores it against the nodes' labels. */
final class Scorer {
    private static final String IN_ID_ORDER = " RETURN embedding, toString(node.label) AS labels ORDER BY node.id";

    private final Database database;
    private final Map<String, Double> scoresByQuery = new HashMap<>();

    Scorer(Database database) {
        this.database = database;
    }

    double kith(QualityRow row) {
        return kith(row.dataset(), row.config());
    }

    double kith(Dataset dataset, String config) {
        return score(stream(dataset, config));
    }

    double kith(CommunityRow row) {
        List<Sample> samples = samples(stream(row.dataset(), row.config()) + " WHERE " + row.scored());
        return MicroF1.score(
                samples.stream().map(Sample::vector).toList(),
                samples.stream().map(Sample::labels).toList(),
                row.trainingShare());
    }

    /** Every tenth node is new, and is scored by a classifier fitted on the others. */
    double newNodes(Dataset dataset, boolean onlyMissing) {
        String nodes = "MATCH (node:" + dataset.label() + ") ";
        database.query(nodes + "REMOVE node.grown WITH node WHERE node.id % 10 > 0 SET node:Old");
        database.query("CALL kith.embed.write({nodeLabels: 'Old', nodeKeyProperty: 'id'}, {writeProperty: 'grown'})");
        database.query("CALL kith.embed.write(%s, {writeProperty: 'grown', %s: true})"
                .formatted(projection(dataset), onlyMissing ? "onlyMissing" : "overwrite"));
        String stored = nodes + "WHERE %s node:Old WITH node, node.grown AS embedding";
        return MicroF1.transfer(samples(stored.formatted("")), samples(stored.formatted("NOT")));
    }

    double logDegree(Dataset dataset) {
        return score(stream(dataset, "{method: 'orbits'}") + " WITH node, embedding[..1] AS embedding");
    }

    /** Both the embedding's model and the classifier are trained on {@code source}. */
    double transfer(Dataset source, Dataset target, String config) {
        String train = "CALL kith.embed.train(%s, %s) YIELD model ".formatted(projection(source), config);
        return MicroF1.transfer(
                samples(train + stream(source, "{model: model}")), samples(train + stream(target, "{model: model}")));
    }

    private static String stream(Dataset dataset, String config) {
        return "CALL kith.embed.stream(%s, %s) YIELD node, embedding".formatted(projection(dataset), config);
    }

    static String projection(Dataset dataset) {
        return "{nodeLabels: '%s', nodeKeyProperty: 'id'}".formatted(dataset.label());
    }

    double gds(Dataset dataset, String algorithm) {
        database.prepare(List.of(Plugin.GDS.project(dataset.label(), dataset)));
        return gdsStream("gds.%s.stream('%s', {embeddingDimension: 128, randomSeed: 42, concurrency: 2})"
                .formatted(algorithm, dataset.label()));
    }

    double gdsStream(String call) {
        return score("CALL " + call + " YIELD nodeId, embedding WITH gds.util.asNode(nodeId) AS node, embedding");
    }

    /** The query ends where {@code node} and {@code embedding} are known. */
    double score(String stream) {
        return scoresByQuery.computeIfAbsent(stream, query -> {
            List<Sample> samples = samples(query);
            return MicroF1.score(
                    samples.stream().map(Sample::vector).toList(),
                    samples.stream().map(Sample::labels).toList());
        });
    }

    private List<Sample> samples(String stream) {
        List<Record> rows = database.query(stream + IN_ID_ORDER);
        List<Value> embeddings = rows.stream().map(row -> row.get("embedding")).toList();
        int width = embeddings.stream()
                .filter(value -> !value.isNull())
                .findAny()
                .orElseThrow()
                .size();
        return rows.stream()
                .map(row -> new Sample(
                        row.get("embedding").isNull() ? new double[width] : numbers(row.get("embedding")),
                        labels(row.get("labels", ""))))
                .toList();
    }

    private static double[] numbers(Value list) {
        return list.asList(Value::asDouble).stream()
                .mapToDouble(Double::doubleValue)
                .toArray();
    }

    private static Set<Integer> labels(String joined) {
        return Arrays.stream(joined.split(";"))
                .filter(label -> !label.isEmpty())
                .map(Integer::valueOf)
                .collect(toSet());
    }
}
