package dev.kith.neo4j.job;

import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.neo4j.config.Request;
import dev.kith.neo4j.job.RelationshipEmbedProcedures.Stats;
import dev.kith.neo4j.pipeline.Scope;
import dev.kith.neo4j.pipeline.VectorTask;
import dev.kith.registry.Family;
import dev.kith.registry.RelationshipRegistry;

/** The job whose result is a vector for each relationship. */
final class RelationshipEmbedTask extends VectorTask<Stats> {
    @Override
    public Family<Embedder> family() {
        return RelationshipRegistry.EMBED;
    }

    @Override
    public void describe(Request<Embedder> request, Embedding result, Scope scope, int[] targets, Stats summary) {
        summary.embeddingDimension = result.dimension();
        summary.featureNames = result.featureNames();
    }
}
