package dev.kith.neo4j.pipeline;

import dev.kith.method.Config;
import dev.kith.method.Method;
import dev.kith.method.Size;
import dev.kith.neo4j.config.Request;
import dev.kith.neo4j.output.Output;
import dev.kith.neo4j.projection.Source;
import dev.kith.neo4j.value.Column;
import dev.kith.registry.Family;
import dev.kith.registry.RelationshipRegistry;
import java.util.List;

/**
 * What one job (embed, roles or communities, of nodes or of relationships) adds to the pipeline that all share.
 *
 * @param <M> its methods
 * @param <R> their result
 * @param <S> its summary
 */
public interface Task<M extends Method<R>, R, S extends Summary> {
    /** Stand-ins for property names where nothing is stored. */
    List<String> UNSTORED = List.of("value", "memberships");

    Family<M> family();

    /** What gets the output. */
    default Scope scope(Source source, Config config) {
        return RelationshipRegistry.ALL.contains(family())
                ? new RelationshipScope(source, config)
                : new NodeScope(source, config);
    }

    /** The request as it applies to what {@link #scope} has found in the database. */
    default Request<M> settle(Request<M> request, Scope scope) {
        return request;
    }

    /** What will be stored under the given names, which are those of {@link Request#outputProperties}. */
    List<Output> outputs(M method, Config config, List<String> properties);

    /** The result under the given names: the main value, then the memberships. */
    List<Column> columns(R result, List<String> properties);

    /** What {@link #describe} takes. */
    long describingBytes(Size size);

    /** Fills in this job's part of the summary. */
    void describe(Request<M> request, R result, Scope scope, int[] targets, S summary);

    /** Whether its summary names stored nodes. */
    default boolean showsExamples() {
        return false;
    }
}
