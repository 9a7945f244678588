package dev.kith.neo4j.job;

import dev.kith.community.Modularity;
import dev.kith.graph.Groups;
import dev.kith.method.Assignment;
import dev.kith.method.Method;
import dev.kith.method.Size;
import dev.kith.neo4j.config.Request;
import dev.kith.neo4j.job.CommunityProcedures.CommunitySummary;
import dev.kith.neo4j.pipeline.AssignmentTask;
import dev.kith.neo4j.pipeline.Scope;
import dev.kith.neo4j.projection.Source;
import dev.kith.registry.Family;
import dev.kith.registry.Registry;

/** The job that finds communities and measures them. */
final class CommunityTask extends AssignmentTask<CommunitySummary> {
    @Override
    public Family<Method<Assignment>> family() {
        return Registry.COMMUNITIES;
    }

    @Override
    public long describingBytes(Size size) {
        return Modularity.bytes(size);
    }

    @Override
    public void describeGroups(
            Request<?> request, Assignment result, Groups ofTargets, Scope scope, CommunitySummary summary) {
        Source source = scope.source();
        summary.communityCount = ofTargets.largestFirst().length;
        summary.modularity = Modularity.of(source.graph(), result, source.call().job);
    }
}
