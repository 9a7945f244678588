package dev.kith.sandbox.graph;

import dev.kith.sandbox.server.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Stores a graph over Bolt. Its values travel as parameters, never as query text. */
public final class Loader {
    public static final String RELATIONSHIP_TYPE = "LINK";

    private static final int BATCH_SIZE = 10_000;

    private Loader() {}

    /** The label is a plain identifier of the program's own. */
    public static void load(Server server, String label, Graph graph) {
        String createNodes = "UNWIND $rows AS row CREATE (n:" + label + ") SET n = row RETURN elementId(n)";
        List<String> elementIds = new ArrayList<>();
        for (List<Map<String, Object>> batch : batches(graph.nodes())) {
            server.query(createNodes, Map.of("rows", batch))
                    .forEach(row -> elementIds.add(row.get(0).asString()));
        }

        String createRelationships = """
                UNWIND $rows AS row
                MATCH (source) WHERE elementId(source) = row[0]
                MATCH (target) WHERE elementId(target) = row[1]
                CREATE (source)-[r:%s]->(target) SET r = row[2]""".formatted(RELATIONSHIP_TYPE);
        for (List<Graph.Edge> batch : batches(graph.edges())) {
            List<List<Object>> rows = batch.stream()
                    .map(edge ->
                            List.of(elementIds.get(edge.source()), elementIds.get(edge.target()), edge.properties()))
                    .toList();
            server.query(createRelationships, Map.of("rows", rows));
        }
    }

    private static <T> List<List<T>> batches(List<T> all) {
        List<List<T>> batches = new ArrayList<>();
        for (int from = 0; from < all.size(); from += BATCH_SIZE) {
            batches.add(all.subList(from, Math.min(all.size(), from + BATCH_SIZE)));
        }
        return batches;
    }
}
