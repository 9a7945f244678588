package dev.kith.neo4j.job;

import static org.neo4j.procedure.Mode.READ;
import static org.neo4j.procedure.Mode.WRITE;

import dev.kith.neo4j.call.ProcedureContext;
import dev.kith.neo4j.config.Mode;
import dev.kith.neo4j.pipeline.Estimate;
import dev.kith.neo4j.pipeline.Pipeline;
import dev.kith.neo4j.pipeline.Summary;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Relationship;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.NotThreadSafe;
import org.neo4j.procedure.Procedure;

/** The signatures of kith.relationships.embed. The work is in {@link Pipeline}. */
public class RelationshipEmbedProcedures extends ProcedureContext {
    private static final RelationshipEmbedTask TASK = new RelationshipEmbedTask();

    /** One stored relationship. */
    public record Row(Relationship relationship, @Nullable Object embedding, List<String> warnings) {}

    /** The summary. */
    public static class Stats extends Summary.OfRelationships {
        public long embeddingDimension;
        public List<String> featureNames = List.of();
    }

    @NotThreadSafe
    @Procedure(name = "kith.relationships.embed.stream", mode = READ)
    @Description("Computes vectors of relationships, a row for each.")
    public Stream<Row> stream(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return Pipeline.streamRelationships(
                this,
                TASK,
                graph,
                config,
                (relationship, value, _, warnings) -> new Row(relationship, value, warnings));
    }

    @NotThreadSafe
    @Procedure(name = "kith.relationships.embed.stats", mode = READ)
    @Description("Computes vectors of relationships and yields only the summary.")
    public Stream<Stats> stats(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return Pipeline.summarize(this, TASK, Mode.STATS, graph, config, new Stats());
    }

    @NotThreadSafe
    @Procedure(name = "kith.relationships.embed.write", mode = WRITE)
    @Description("Computes vectors of relationships and stores the result on them as writeProperty.")
    public Stream<WriteSummary> write(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return Pipeline.summarize(this, TASK, Mode.WRITE, graph, config, new WriteSummary());
    }

    @NotThreadSafe
    @Procedure(name = "kith.relationships.embed.estimate", mode = READ)
    @Description("The memory that kith.relationships.embed would need, without computing.")
    public Stream<Estimate> estimate(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return Pipeline.estimate(this, TASK, graph, config);
    }

    /** The summary of a write. */
    public static final class WriteSummary extends Stats implements Summary.OfWrite {
        public long relationshipPropertiesWritten;
        public long writeMillis;
        public String commit = "";

        @Override
        public void record(long properties, long millis, String mode) {
            relationshipPropertiesWritten = properties;
            writeMillis = millis;
            commit = mode;
        }
    }
}
