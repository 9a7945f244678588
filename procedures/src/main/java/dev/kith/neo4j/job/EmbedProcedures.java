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
import org.neo4j.graphdb.Node;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.NotThreadSafe;
import org.neo4j.procedure.Procedure;

/** The signatures of kith.embed. The work is in {@link Pipeline}. */
public class EmbedProcedures extends ProcedureContext {
    private static final EmbedTask TASK = new EmbedTask();

    /** The vector is declared as Object, the one way to hand Neo4j a float array without boxing each value. */
    public record Row(Node node, @Nullable Object embedding, List<String> warnings) {}

    /** The summary of an embedding. */
    public static class EmbedSummary extends Summary.OfNodes {
        public long embeddingDimension;
        public List<String> featureNames = List.of();
    }

    @NotThreadSafe
    @Procedure(name = "kith.embed.stream", mode = READ)
    @Description("Computes vectors that capture communities or roles, a row for each node.")
    public Stream<Row> stream(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return Pipeline.stream(this, TASK, graph, config, (node, value, _, warnings) -> new Row(node, value, warnings));
    }

    @NotThreadSafe
    @Procedure(name = "kith.embed.stats", mode = READ)
    @Description("Computes vectors that capture communities or roles, and yields only the summary.")
    public Stream<EmbedSummary> stats(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return Pipeline.summarize(this, TASK, Mode.STATS, graph, config, new EmbedSummary());
    }

    @NotThreadSafe
    @Procedure(name = "kith.embed.mutate", mode = READ)
    @Description(
            "Computes vectors that capture communities or roles, and adds them to a named graph as mutateProperty.")
    public Stream<EmbedSummary> mutate(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return Pipeline.summarize(this, TASK, Mode.MUTATE, graph, config, new EmbedSummary());
    }

    @NotThreadSafe
    @Procedure(name = "kith.embed.write", mode = WRITE)
    @Description("Computes vectors that capture communities or roles, and stores them on the nodes as writeProperty.")
    public Stream<WriteSummary> write(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return Pipeline.summarize(this, TASK, Mode.WRITE, graph, config, new WriteSummary());
    }

    @NotThreadSafe
    @Procedure(name = "kith.embed.train", mode = READ)
    @Description("Computes vectors, and yields the summary and a model that applies to other graphs.")
    public Stream<TrainSummary> train(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return Pipeline.summarize(this, TASK, Mode.TRAIN, graph, config, new TrainSummary());
    }

    @NotThreadSafe
    @Procedure(name = "kith.embed.estimate", mode = READ)
    @Description("The memory that kith.embed would need, without computing.")
    public Stream<Estimate> estimate(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return Pipeline.estimate(this, TASK, graph, config);
    }

    /** The summary of a write. */
    public static final class WriteSummary extends EmbedSummary implements Summary.OfWrite {
        public long nodePropertiesWritten;
        public long writeMillis;
        public String commit = "";

        @Override
        public void record(long properties, long millis, String mode) {
            nodePropertiesWritten = properties;
            writeMillis = millis;
            commit = mode;
        }
    }

    /** The summary of training. */
    public static final class TrainSummary extends EmbedSummary implements Summary.OfTraining {
        public String model = "";

        @Override
        public void record(String text) {
            model = text;
        }
    }
}
