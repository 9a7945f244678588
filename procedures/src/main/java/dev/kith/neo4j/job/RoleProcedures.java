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

/** The signatures of kith.roles. The work is in {@link Pipeline}. */
public class RoleProcedures extends ProcedureContext {
    private static final RoleTask TASK = new RoleTask();

    /** A node's main role and, from a soft method, its share of each. */
    public record Row(
            Node node, @Nullable Long roleId, @Nullable Object memberships, List<String> warnings) {}

    /** The summary of a role assignment. */
    public static class RoleSummary extends Summary.OfNodes {
        public long roleCount;
        public List<Map<String, Object>> roles = List.of();
    }

    @NotThreadSafe
    @Procedure(name = "kith.roles.stream", mode = READ)
    @Description("Finds roles (nodes with like structure around them), a row for each node.")
    public Stream<Row> stream(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return Pipeline.stream(
                this,
                TASK,
                graph,
                config,
                (node, id, memberships, warnings) -> new Row(node, (Long) id, memberships, warnings));
    }

    @NotThreadSafe
    @Procedure(name = "kith.roles.stats", mode = READ)
    @Description("Finds roles (nodes with like structure around them) and yields only the summary.")
    public Stream<RoleSummary> stats(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return Pipeline.summarize(this, TASK, Mode.STATS, graph, config, new RoleSummary());
    }

    @NotThreadSafe
    @Procedure(name = "kith.roles.mutate", mode = READ)
    @Description(
            "Finds roles (nodes with like structure around them) and adds them to a named graph as mutateProperty.")
    public Stream<RoleSummary> mutate(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return Pipeline.summarize(this, TASK, Mode.MUTATE, graph, config, new RoleSummary());
    }

    @NotThreadSafe
    @Procedure(name = "kith.roles.write", mode = WRITE)
    @Description("Finds roles (nodes with like structure around them) and stores them on the nodes as writeProperty.")
    public Stream<WriteSummary> write(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return Pipeline.summarize(this, TASK, Mode.WRITE, graph, config, new WriteSummary());
    }

    @NotThreadSafe
    @Procedure(name = "kith.roles.train", mode = READ)
    @Description("Finds roles, and yields the summary and a model that applies to other graphs.")
    public Stream<TrainSummary> train(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return Pipeline.summarize(this, TASK, Mode.TRAIN, graph, config, new TrainSummary());
    }

    @NotThreadSafe
    @Procedure(name = "kith.roles.estimate", mode = READ)
    @Description("The memory that kith.roles would need, without computing.")
    public Stream<Estimate> estimate(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return Pipeline.estimate(this, TASK, graph, config);
    }

    /** The summary of a write. */
    public static final class WriteSummary extends RoleSummary implements Summary.OfWrite {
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
    public static final class TrainSummary extends RoleSummary implements Summary.OfTraining {
        public String model = "";

        @Override
        public void record(String text) {
            model = text;
        }
    }
}
