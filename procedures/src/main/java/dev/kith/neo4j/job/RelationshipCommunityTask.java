package dev.kith.neo4j.job;

import dev.kith.graph.Groups;
import dev.kith.method.Assignment;
import dev.kith.method.Method;
import dev.kith.method.Size;
import dev.kith.neo4j.config.Request;
import dev.kith.neo4j.job.RelationshipCommunityProcedures.Stats;
import dev.kith.neo4j.pipeline.AssignmentTask;
import dev.kith.neo4j.pipeline.Scope;
import dev.kith.registry.Family;
import dev.kith.registry.RelationshipRegistry;

/** The job that puts relationships in communities. */
final class RelationshipCommunityTask extends AssignmentTask<Stats> {
    @Override
    public Family<Method<Assignment>> family() {
        return RelationshipRegistry.COMMUNITIES;
    }

    @Override
    public long describingBytes(Size size) {
        return 16 * size.nodes();
    }

    @Override
    public void describeGroups(Request<?> request, Assignment result, Groups ofTargets, Scope scope, Stats summary) {
        summary.communityCount = ofTargets.largestFirst().length;
    }
}
