package dev.kith.neo4j.job;

import dev.kith.graph.Groups;
import dev.kith.method.Assignment;
import dev.kith.method.Method;
import dev.kith.method.Size;
import dev.kith.neo4j.config.Request;
import dev.kith.neo4j.job.RelationshipRoleProcedures.Stats;
import dev.kith.neo4j.pipeline.AssignmentTask;
import dev.kith.neo4j.pipeline.Scope;
import dev.kith.neo4j.projection.Stored;
import dev.kith.registry.Family;
import dev.kith.registry.RelationshipRegistry;
import dev.kith.role.edge.EdgeRoleExplainer;
import java.util.List;
import java.util.Map;

/** The job that finds the roles of relationships and explains them. */
final class RelationshipRoleTask extends AssignmentTask<Stats> {
    @Override
    public Family<Method<Assignment>> family() {
        return RelationshipRegistry.ROLES;
    }

    @Override
    public long describingBytes(Size size) {
        return EdgeRoleExplainer.bytes(size);
    }

    @Override
    public void describeGroups(Request<?> request, Assignment result, Groups ofTargets, Scope scope, Stats summary) {
        Stored<?> stored = scope.stored();
        summary.roles =
                EdgeRoleExplainer.explain(scope.source().graph(), ofTargets, stored::position, stored.call().job)
                        .stream()
                        .map(role -> toCypher(role, stored))
                        .toList();
        summary.roleCount = summary.roles.size();
    }

    private static Map<String, Object> toCypher(EdgeRoleExplainer.Description role, Stored<?> stored) {
        List<Map<String, Object>> features = role.features().stream()
                .map(median -> Map.<String, Object>of(
                        "feature", median.feature(), "value", median.value(), "overall", median.overall()))
                .toList();

        return Map.ofEntries(
                Map.entry("roleId", (long) role.roleId()),
                Map.entry("name", role.name()),
                Map.entry("reason", role.reason()),
                Map.entry("size", (long) role.size()),
                Map.entry("features", features),
                Map.entry("examples", stored.existing(role.examples())));
    }
}
