package dev.kith.neo4j.compat;

import dev.kith.runtime.KithException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.neo4j.graphdb.Entity;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.RelationshipType;

/**
 * Nodes and relationships that exist only in a result. Neo4j sends any implementation of its interfaces to the client.
 * These are proxies, so they fit the interfaces of whichever version is running.
 */
public final class Virtual {
    /** No stored entity has a negative id, and Browser merges entities that share one. */
    private static final AtomicLong LAST_ID = new AtomicLong(-1);

    private Virtual() {}

    public static Node node(String label, Map<String, Object> properties) {
        return entity(Node.class, properties, Map.of("getLabels", List.of(Label.label(label))));
    }

    public static Relationship relationship(Node start, String type, Node end, Map<String, Object> properties) {
        return entity(
                Relationship.class,
                properties,
                Map.of(
                        "getType", RelationshipType.withName(type),
                        "getStartNode", start,
                        "getEndNode", end,
                        "getStartNodeId", Entities.id(start),
                        "getEndNodeId", Entities.id(end)));
    }

    private static <T extends Entity> T entity(
            Class<T> type, Map<String, Object> properties, Map<String, Object> getters) {
        long id = LAST_ID.decrementAndGet();
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> switch (method.getName()) {
                    case "getId" -> id;
                    case "getElementId", "toString" -> Long.toString(id);
                    case "hashCode" -> Long.hashCode(id);
                    case "equals" -> type.isInstance(arguments[0]) && id == Entities.id((Entity) arguments[0]);
                    case "getAllProperties" -> properties;
                    case "getPropertyKeys" -> properties.keySet();
                    case "hasProperty" -> properties.containsKey((String) arguments[0]);
                    case "getProperty" ->
                        properties.getOrDefault((String) arguments[0], arguments.length > 1 ? arguments[1] : null);
                    default ->
                        Optional.ofNullable(getters.get(method.getName()))
                                .orElseThrow(() -> new KithException(
                                        "A summary graph is not stored, so it does not support %s. Return it as it is.",
                                        method.getName()));
                }));
    }
}
