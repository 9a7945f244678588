package dev.kith.neo4j.question;

import java.util.List;
import java.util.Map;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Relationship;

/**
 * A summary graph. {@code groups} and {@code links} hold the properties of its nodes and relationships as plain maps.
 */
public record SummaryRow(
        List<Node> nodes,
        List<Relationship> relationships,
        List<Map<String, Object>> groups,
        List<Map<String, Object>> links,
        List<String> warnings) {}
