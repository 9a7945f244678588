package dev.kith.sandbox.graph;

import java.util.List;
import java.util.Map;

/** A graph on the client's side. A node is its properties, among them a unique {@code id}. */
public record Graph(List<Map<String, Object>> nodes, List<Edge> edges) {
    /** The ends are positions in the list of nodes. */
    public record Edge(int source, int target, Map<String, Object> properties) {}

    /** Either all edges have a weight, or none. */
    public boolean isWeighted() {
        return !edges.isEmpty() && edges.get(0).properties().containsKey("weight");
    }
}
