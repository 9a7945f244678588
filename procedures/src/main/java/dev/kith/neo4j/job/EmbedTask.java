package dev.kith.neo4j.job;

import dev.kith.method.Config;
import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Request;
import dev.kith.neo4j.job.EmbedProcedures.EmbedSummary;
import dev.kith.neo4j.pipeline.MissingScope;
import dev.kith.neo4j.pipeline.NewNodes;
import dev.kith.neo4j.pipeline.NodeScope;
import dev.kith.neo4j.pipeline.Scope;
import dev.kith.neo4j.pipeline.VectorTask;
import dev.kith.neo4j.projection.Source;
import dev.kith.registry.Family;
import dev.kith.registry.Registry;

/** The job whose result is a vector for each node. */
final class EmbedTask extends VectorTask<EmbedSummary> {
    @Override
    public Family<Embedder> family() {
        return Registry.EMBED;
    }

    @Override
    public Scope scope(Source source, Config config) {
        return config.get(Keys.ONLY_MISSING) ? new MissingScope(source, config) : new NodeScope(source, config);
    }

    @Override
    public Request<Embedder> settle(Request<Embedder> request, Scope scope) {
        return scope instanceof MissingScope missing ? NewNodes.request(request, missing) : request;
    }

    @Override
    public void describe(
            Request<Embedder> request, Embedding result, Scope scope, int[] targets, EmbedSummary summary) {
        summary.embeddingDimension = result.dimension();
        summary.featureNames = result.featureNames();
    }
}
