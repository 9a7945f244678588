package dev.kith.sandbox.demo;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.kith.sandbox.graph.CsvGraph;
import dev.kith.sandbox.graph.Graph;
import dev.kith.sandbox.graph.KarateClub;
import dev.kith.sandbox.graph.Organisation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A graph to run the demo on.
 *
 * @param label the Neo4j label that its nodes get
 * @param knownRoles the node property that roles are compared with, where nodes have it; Kith never reads it
 * @param knownCommunities the same for communities
 */
public record Example(String title, String label, Graph graph, String knownRoles, String knownCommunities) {
    private static final long ORGANISATION_SEED = 7;

    public static List<Example> builtIn() throws IOException {
        return List.of(
                new Example("The karate club (Zachary 1977)", "Member", KarateClub.graph(), "label", "label"),
                new Example(
                        "A generated organisation",
                        "Employee",
                        Organisation.generate(ORGANISATION_SEED),
                        "job",
                        "team"));
    }

    public static Example from(Path folder) throws IOException {
        return new Example(folder.toString(), "Node", CsvGraph.read(folder), "label", "label");
    }

    public String size() {
        return Wording.count(graph.nodes().size()) + " nodes, "
                + Wording.count(graph.edges().size()) + (graph.isWeighted() ? " weighted" : "") + " relationships";
    }

    /** What Kith's procedures take as their graph. */
    public Map<String, String> projection() {
        // Ordered by id, so that the order of the rows in a file does not change the result.
        Map<String, String> projection = new TreeMap<>(Map.of("nodeLabels", label, "nodeKeyProperty", "id"));
        if (graph.isWeighted()) {
            projection.put("relationshipWeightProperty", "weight");
        }
        return projection;
    }

    public String projectionInCypher() {
        return projection().entrySet().stream()
                .map(entry -> entry.getKey() + ": '" + entry.getValue() + "'")
                .collect(joining(", ", "{", "}"));
    }

    /** The node property to call nodes by. */
    public String nameProperty() {
        return Wording.nameProperty(
                graph.nodes().stream().flatMap(node -> node.keySet().stream()).collect(toSet()));
    }
}
