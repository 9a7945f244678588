package dev.kith.neo4j.job;

import dev.kith.graph.Graph;
import dev.kith.graph.Groups;
import dev.kith.method.Assignment;
import dev.kith.method.Method;
import dev.kith.method.Size;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Request;
import dev.kith.neo4j.job.RoleProcedures.RoleSummary;
import dev.kith.neo4j.pipeline.AssignmentTask;
import dev.kith.neo4j.pipeline.Scope;
import dev.kith.neo4j.projection.Nodes;
import dev.kith.neo4j.projection.Source;
import dev.kith.registry.Family;
import dev.kith.registry.Registry;
import dev.kith.role.RoleDescription;
import dev.kith.role.RoleExplainer;
import dev.kith.role.equivalence.Equivalence;
import dev.kith.runtime.Job;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The job that finds roles and explains them. */
final class RoleTask extends AssignmentTask<RoleSummary> {
    private static final int MAX_EDGES_EXPLAINED_IN_FULL = 1_000_000;

    @Override
    public Family<Method<Assignment>> family() {
        return Registry.ROLES;
    }

    @Override
    public long describingBytes(Size size) {
        return RoleExplainer.bytes(size);
    }

    @Override
    public boolean showsExamples() {
        return true;
    }

    @Override
    public void describeGroups(
            Request<?> request, Assignment result, Groups ofTargets, Scope scope, RoleSummary summary) {
        Source source = scope.source();
        Nodes nodes = source.nodes();
        Job job = nodes.call().job;
        summary.roles = (isBrief(source.graph(), request, job)
                        ? RoleExplainer.briefly(source.graph(), result, ofTargets, job)
                        : RoleExplainer.explain(source.graph(), result, ofTargets, job))
                .stream().map(role -> toCypher(role, nodes)).toList();
        summary.roleCount = IntStream.range(0, ofTargets.count())
                .filter(role -> ofTargets.size(role) > 0)
                .count();
    }

    /** A full explanation would take several times as long as an equivalence itself. */
    private static boolean isBrief(Graph graph, Request<?> request, Job job) {
        Keys.Explain asked = request.config().get(Keys.EXPLAIN);
        if (asked == Keys.Explain.AUTO
                && graph.edgeCount() > MAX_EDGES_EXPLAINED_IN_FULL
                && request.method() instanceof Equivalence) {
            job.warn(
                    "The roles are explained briefly. For core numbers, PageRank and betweenness, pass explain: 'full'.");
            return true;
        }
        return asked == Keys.Explain.BRIEF;
    }

    private static Map<String, Object> toCypher(RoleDescription role, Nodes nodes) {
        List<Map<String, Object>> features = role.telling().stream()
                .map(measure -> Map.<String, Object>of(
                        "feature", measure.key(),
                        "value", role.profile().get(measure),
                        "overall", role.overall().get(measure)))
                .toList();
        Map<String, Double> nodeSense = new TreeMap<>();
        role.nodeSense().forEach((measure, ratio) -> nodeSense.put(measure.key(), ratio));
        List<Map<String, Object>> neighborSense = role.neighbours().stream()
                .map(other -> Map.<String, Object>of(
                        "roleId", (long) other.roleId(), "name", other.name(), "share", other.share()))
                .toList();

        return Map.of(
                "roleId",
                (long) role.roleId(),
                "name",
                role.name(),
                "reason",
                role.reason(),
                "size",
                (long) role.size(),
                "features",
                features,
                "nodeSense",
                nodeSense,
                "neighborSense",
                neighborSense,
                "examples",
                nodes.existing(role.examples()));
    }
}
