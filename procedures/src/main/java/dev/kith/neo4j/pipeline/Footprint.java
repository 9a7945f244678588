package dev.kith.neo4j.pipeline;

import dev.kith.method.Config;
import dev.kith.method.MemoryKeys;
import dev.kith.method.Method;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Mode;
import dev.kith.neo4j.config.Request;
import dev.kith.neo4j.output.Output;
import dev.kith.neo4j.output.Writer;
import dev.kith.neo4j.projection.FeatureReader;
import dev.kith.neo4j.projection.Projector;
import dev.kith.neo4j.projection.Source;
import dev.kith.neo4j.projection.StoreCounts;
import dev.kith.neo4j.value.Column;
import dev.kith.runtime.KithException;
import java.util.List;

/** The memory of one call of a job, from the bounds that its source, scope, method and destination give. */
final class Footprint<M extends Method<?>> {
    private final Task<M, ?, ?> task;
    private final Request<M> request;
    private final Config config;
    private final Scope scope;
    private final Source source;
    private final Call call;
    private final FeatureReader inputs;

    Footprint(Task<M, ?, ?> task, Request<M> request, Scope scope, FeatureReader inputs) {
        this.task = task;
        this.request = request;
        this.scope = scope;
        this.inputs = inputs;
        config = request.config();
        source = scope.source();
        call = source.call();
    }

    /** At the greatest size that the graph may have. */
    Estimate estimate() {
        Size size = source.greatestSize();
        return Estimate.of(eventBytes() + peakBytes(size, scope.mostTargets()), size, call.job);
    }

    /** Reserves the peak at once, so that a call which starts will also finish. */
    void reserve(Size size, long targetCount) {
        call.reservation.setKeysToLower(
                bytes -> MemoryKeys.findInMethod(request.method(), config, size.withFeatureWidth(inputs.width()), bytes)
                        .toList());
        long own = ownBytes(size, targetCount);
        long peak = peakBytes(size, targetCount);
        try {
            call.reserve(own, peak);
        } catch (KithException refusal) {
            throw peak > own && commit(targetCount) == Keys.Commit.CALLER ? Writer.explain(refusal) : refusal;
        }
    }

    private Keys.Commit commit(long targetCount) {
        return Writer.choose(config.get(Keys.COMMIT), targetCount, outputs(), call);
    }

    private long ownBytes(Size graphSize, long targetCount) {
        Size size = graphSize.withFeatureWidth(inputs.width());
        long method = methodBytes(size);
        long describing = request.mode() == Mode.STREAM ? 0 : task.describingBytes(size);
        // Describing starts once the method has let go of all but its result, which is part of its own figure.
        List<String> values =
                request.method().declaration().has(Trait.SOFT) ? Task.UNSTORED : Task.UNSTORED.subList(0, 1);
        long result = resultBytes(size, task.outputs(request.method(), config, values));
        long computing = baseBytes(size, targetCount) + Math.max(method, result + describing);
        long selecting = source.residentBytes(size) + scope.selectingBytes(size);
        return Math.max(Math.max(source.loadingBytes(size), selecting), computing);
    }

    private long peakBytes(Size size, long targetCount) {
        if (!config.isGiven(Keys.WRITE_PROPERTY)) {
            return ownBytes(size, targetCount);
        }
        return Math.max(
                ownBytes(size, targetCount),
                baseBytes(size, targetCount)
                        + resultBytes(size, outputs())
                        + Writer.bytes(commit(targetCount), targetCount, outputs(), size.threads()));
    }

    private long resultBytes(Size size, List<Output> outputs) {
        return Math.min(
                methodBytes(size),
                scope.positions(size)
                        * outputs.stream().mapToLong(Output::heapBytes).sum());
    }

    /** Also a bound on the result, whose values may be shared or narrower than assumed. */
    private long methodBytes(Size size) {
        return request.method().bytes(size.withFeatureWidth(inputs.width()), config);
    }

    /** The graph, the input properties, the model, the targets and a column of references. */
    private long baseBytes(Size size, long targetCount) {
        return source.residentBytes(size)
                + inputs.bytes(size.nodes())
                + scope.bytes(size, targetCount)
                + 8 * scope.positions(size)
                + request.model().bytes();
    }

    /** What a temporal method reserves as it reads each relationship from the store. */
    private long eventBytes() {
        if (!request.method().declaration().has(Trait.NEEDS_TIMES)) {
            return 0;
        }
        return source.rows()
                .map(rows -> Projector.sortingBytes(rows.edges().size()))
                .orElseGet(() -> Projector.relationshipBytes(
                        StoreCounts.of(source.selection(), call).edges()));
    }

    /** What is left once there is a result. */
    long heldBytes(List<Column> columns, int targetCount) {
        Size size = Size.of(source.graph(), call.job.threads());
        return source.residentBytes(size)
                + scope.bytes(size, targetCount)
                + Math.min(
                        methodBytes(size) + 8 * scope.positions(size),
                        columns.stream().mapToLong(Column::bytes).sum());
    }

    private List<Output> outputs() {
        return task.outputs(request.method(), config, request.outputProperties());
    }
}
