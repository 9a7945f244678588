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

/** The signatures of kith.communities. The work is in {@link Pipeline}. */
public class CommunityProcedures extends ProcedureContext {
    private static final CommunityTask TASK = new CommunityTask();

    /** A node's main community and, from a soft method, its share of each. */
    public record Row(
            Node node, @Nullable Long communityId, @Nullable Object memberships, List<String> warnings) {}

    /** The summary of a community assignment. */
    public static class CommunitySummary extends Summary.OfNodes {
        public long communityCount;
        public double modularity;
    }

    @NotThreadSafe
    @Procedure(name = "kith.communities.stream", mode = READ)
    @Description("Finds communities (densely linked nodes), a row for each node.")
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
    @Procedure(name = "kith.communities.stats", mode = READ)
    @Description("Finds communities (densely linked nodes) and yields only the summary.")
    public Stream<CommunitySummary> stats(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return Pipeline.summarize(this, TASK, Mode.STATS, graph, config, new CommunitySummary());
    }

    @NotThreadSafe
    @Procedure(name = "kith.communities.mutate", mode = READ)
    @Description("Finds communities (densely linked nodes) and adds them to a named graph as mutateProperty.")
    public Stream<CommunitySummary> mutate(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return Pipeline.summarize(this, TASK, Mode.MUTATE, graph, config, new CommunitySummary());
    }

    @NotThreadSafe
    @Procedure(name = "kith.communities.write", mode = WRITE)
    @Description("Finds communities (densely linked nodes) and stores them on the nodes as writeProperty.")
    public Stream<WriteSummary> write(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return Pipeline.summarize(this, TASK, Mode.WRITE, graph, config, new WriteSummary());
    }

    @NotThreadSafe
    @Procedure(name = "kith.communities.estimate", mode = READ)
    @Description("The memory that kith.communities would need, without computing.")
    public Stream<Estimate> estimate(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return Pipeline.estimate(this, TASK, graph, config);
    }

    /** The summary of a write. */
    public static final class WriteSummary extends CommunitySummary implements Summary.OfWrite {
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
}
