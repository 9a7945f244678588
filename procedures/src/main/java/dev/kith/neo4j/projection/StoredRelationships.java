package dev.kith.neo4j.projection;

import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.compat.Entities;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.lang3.stream.Streams;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.Transaction;
import org.neo4j.graphdb.schema.IndexDefinition;

/**
 * The relationships that get output. Their ids are read during the call, also for a named graph, and Neo4j reuses no
 * id that is freed during it.
 *
 * @param edges the edge of each, or {@link Edges#NONE} for a self-loop and for one that the graph does not hold
 */
public record StoredRelationships(Call call, long[] ids, int[] edges) implements Stored<Relationship> {
    public static final int BYTES_EACH = 12;

    @Override
    public int count() {
        return ids.length;
    }

    @Override
    public String plural() {
        return "relationships";
    }

    @Override
    public @Nullable Relationship find(Transaction transaction, int relationship) {
        return Entities.relationship(transaction, ids[relationship]);
    }

    @Override
    public int position(int relationship) {
        return edges[relationship];
    }

    @Override
    public Optional<Predicate<Relationship>> coverage(IndexDefinition index) {
        if (!index.isRelationshipIndex()) {
            return Optional.empty();
        }
        List<RelationshipType> types = Streams.of(index.getRelationshipTypes()).toList();
        return Optional.of(relationship -> types.stream().anyMatch(relationship::isType));
    }
}
