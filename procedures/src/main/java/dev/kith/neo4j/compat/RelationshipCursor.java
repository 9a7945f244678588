package dev.kith.neo4j.compat;

import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Relationship;

/** The current relationship of a scan. It is valid until the scan advances. */
public interface RelationshipCursor {
    long getId();

    long getStartNodeId();

    long getEndNodeId();

    String getTypeName();

    @Nullable
    Object getProperty(String key);

    static RelationshipCursor of(Relationship relationship) {
        return new RelationshipCursor() {
            @Override
            public long getId() {
                return Entities.id(relationship);
            }

            @Override
            public long getStartNodeId() {
                return Entities.startId(relationship);
            }

            @Override
            public long getEndNodeId() {
                return Entities.endId(relationship);
            }

            @Override
            public String getTypeName() {
                return relationship.getType().name();
            }

            @Override
            public @Nullable Object getProperty(String key) {
                return relationship.getProperty(key, null);
            }
        };
    }
}
