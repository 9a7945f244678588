package dev.kith.neo4j.compat;

import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Entity;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.NotFoundException;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.Transaction;

/**
 * Access by numeric id. Neo4j marks it for removal, but an element id is a string of fifty characters that carries
 * nothing more. All such calls are here.
 */
@SuppressWarnings("removal")
public final class Entities {
    private static final int SETTLING_LOOKS = 20;
    private static final long SETTLING_NANOS = 10_000_000;

    private Entities() {}

    public static long id(Entity entity) {
        return entity.getId();
    }

    public static long startId(Relationship relationship) {
        return relationship.getStartNodeId();
    }

    public static long endId(Relationship relationship) {
        return relationship.getEndNodeId();
    }

    /** Null if it does not exist for this transaction. */
    public static @Nullable Node node(Transaction transaction, long id) {
        try {
            return transaction.getNodeById(id);
        } catch (NotFoundException gone) {
            return null;
        }
    }

    /** Null if it does not exist for this transaction. */
    public static @Nullable Relationship relationship(Transaction transaction, long id) {
        try {
            return transaction.getRelationshipById(id);
        } catch (NotFoundException gone) {
            return null;
        }
    }

    /** Throws {@link NotFoundException} if it does not exist for this transaction. */
    public static Relationship requireRelationship(Transaction transaction, long id) {
        return transaction.getRelationshipById(id);
    }

    /** Nothing also if the entity has just been deleted. */
    public static Optional<Object> property(Entity entity, String key) {
        try {
            return Optional.ofNullable(entity.getProperty(key, null));
        } catch (NotFoundException gone) {
            return Optional.empty();
        }
    }

    /**
     * A property that has to be there. Another transaction's commit becomes visible piece by piece, so an entity that
     * is being created or deleted seems to lack it for a moment; hence a second look before giving null.
     *
     * @throws NotFoundException if the entity turns out to be deleted
     */
    public static @Nullable Object settledProperty(Transaction transaction, Entity entity, String key) {
        Object value = entity.getProperty(key, null);
        for (int look = 0; value == null && look < SETTLING_LOOKS; look++) {
            LockSupport.parkNanos(SETTLING_NANOS);
            Entity again = entity instanceof Node
                    ? transaction.getNodeById(entity.getId())
                    : transaction.getRelationshipById(entity.getId());
            value = again.getProperty(key, null);
        }
        return value;
    }

    /** Names an entity so that the user can find it. */
    public static String describe(Entity entity) {
        return (entity instanceof Node ? "node" : "relationship") + " with elementId '" + entity.getElementId() + "'";
    }
}
