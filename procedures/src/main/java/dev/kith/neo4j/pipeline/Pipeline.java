package dev.kith.neo4j.pipeline;

import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Input;
import dev.kith.method.Method;
import dev.kith.method.Size;
import dev.kith.method.Transfer;
import dev.kith.method.Words;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.call.ProcedureContext;
import dev.kith.neo4j.compat.Refusal;
import dev.kith.neo4j.config.ConfigMaps;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Mode;
import dev.kith.neo4j.config.Request;
import dev.kith.neo4j.gds.GdsSource;
import dev.kith.neo4j.output.Output;
import dev.kith.neo4j.output.Rows;
import dev.kith.neo4j.output.WriteChecks;
import dev.kith.neo4j.output.Writer;
import dev.kith.neo4j.projection.FeatureReader;
import dev.kith.neo4j.projection.LoadedInput;
import dev.kith.neo4j.projection.Source;
import dev.kith.neo4j.projection.Stored;
import dev.kith.neo4j.projection.Targets;
import dev.kith.neo4j.value.Column;
import dev.kith.registry.RelationshipRegistry;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Entity;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Relationship;

/** Every mode of every job: check, reserve, project, compute, and deliver. One instance serves one call. */
public final class Pipeline<M extends Method<R>, R, S extends Summary> {
    /** Makes a stream's row from a node's or a relationship's main value and its memberships. */
    public interface RowMaker<E extends Entity, T> {
        T row(E entity, @Nullable Object value, @Nullable Object memberships, List<String> warnings);
    }

    private final Task<M, R, S> task;
    private final Request<M> request;
    private final Config config;
    private final Call call;
    private final Source source;
    private final Scope scope;
    private final FeatureReader inputs;
    private final Footprint<M> footprint;
    private final long startedAt = System.nanoTime();
    private int[] targets = {};
    private long projectedAt;
    private boolean targetsHaveValues;

    private Pipeline(Task<M, R, S> task, Request<M> asked, Object graph, Call call) {
        this.task = task;
        this.call = call;
        if (asked.config().isGiven(Keys.WRITE_PROPERTY)) {
            // Before Kith's own queries, whose planning can take locks that would pass for the caller's.
            call.caller();
        }
        source = Sources.open(graph, call);
        if (asked.mode() == Mode.MUTATE && !(source instanceof Source.Mutable)) {
            throw new KithException("mutate adds the result to a named graph, and a projection map lasts for one call."
                    + " Call kith.graph.project first, or use write.");
        }
        if (RelationshipRegistry.ALL.contains(task.family())) {
            source.requireRelationshipIds("kith.relationships gives results for stored relationships");
        }
        if (source instanceof GdsSource gds && asked.config().isGiven(Keys.WRITE_PROPERTY)) {
            gds.prepareWrite(asked.config());
        }
        asked.requireNeeds(source.selection());
        scope = task.scope(source, asked.config());
        request = task.settle(asked, scope);
        config = request.config();
        request.requireNotInput(scope.propertiesRead(request));
        Targets.validate(config, source);
        inputs = new FeatureReader(CommonKeys.propertiesRead(config), source);
        footprint = new Footprint<>(task, request, scope, inputs);
    }

    public static <M extends Method<R>, R, S extends Summary, T> Stream<T> stream(
            ProcedureContext context,
            Task<M, R, S> task,
            Object graph,
            Map<String, Object> map,
            RowMaker<Node, T> rows) {
        return open(context, task, Mode.STREAM, graph, map, pipeline -> pipeline.stream(Node.class, rows));
    }

    public static <M extends Method<R>, R, S extends Summary, T> Stream<T> streamRelationships(
            ProcedureContext context,
            Task<M, R, S> task,
            Object graph,
            Map<String, Object> map,
            RowMaker<Relationship, T> rows) {
        return open(context, task, Mode.STREAM, graph, map, pipeline -> pipeline.stream(Relationship.class, rows));
    }

    /** The modes that yield one summary: stats, mutate, write and train. */
    public static <M extends Method<R>, R, S extends Summary, T extends S> Stream<T> summarize(
            ProcedureContext context, Task<M, R, S> task, Mode mode, Object graph, Map<String, Object> map, T summary) {
        return open(context, task, mode, graph, map, pipeline -> {
            pipeline.summarize(summary);
            return Stream.of(summary);
        });
    }

    public static <M extends Method<R>, R, S extends Summary> Stream<Estimate> estimate(
            ProcedureContext context, Task<M, R, S> task, Object graph, Map<String, Object> map) {
        return open(context, task, Mode.ESTIMATE, graph, map, pipeline -> Stream.of(pipeline.footprint.estimate()));
    }

    private static <M extends Method<R>, R, S extends Summary, T> T open(
            ProcedureContext context,
            Task<M, R, S> task,
            Mode mode,
            Object graph,
            Map<String, Object> map,
            Function<Pipeline<M, R, S>, T> work) {
        return Refusal.plainly(() -> {
            Request<M> request = Request.parse(task.family(), mode, map);
            String procedure = "kith." + task.family().job() + "." + Words.of(mode);
            try (Call call = Call.open(context, procedure, request.config(), graph)) {
                return work.apply(new Pipeline<>(task, request, graph, call));
            }
        });
    }

    private <E extends Entity, T> Stream<T> stream(Class<E> type, RowMaker<E, T> rows) {
        List<Column> columns = task.columns(compute(load()), Task.UNSTORED);
        call.reserve(footprint.heldBytes(columns, targets.length));
        countSkipped(columns.get(0));
        Stored<?> items = scope.stored();
        return Rows.of(
                items,
                targets,
                (stored, item) -> List.of(warnings -> rows.row(
                        type.cast(stored),
                        items.value(columns.get(0), item),
                        columns.size() > 1 ? items.value(columns.get(1), item) : null,
                        warnings)));
    }

    private void summarize(S summary) {
        Input input = load();
        R result = compute(input);
        if (summary instanceof Summary.OfTraining trained) {
            call.reserveMore(request.model().bytes());
            trained.record(
                    Transfer.export(task.family().job(), request.method().declaration(), config, input, call.job));
        }
        if (source instanceof GdsSource gds && request.mode() != Mode.WRITE) {
            // A role's example nodes are not worth failing for.
            gds.doWithoutStore();
        }
        task.describe(request, result, scope, targets, summary);
        List<String> properties = request.outputProperties();
        List<Column> columns = task.columns(result, properties.isEmpty() ? Task.UNSTORED : properties);
        Declaration method = request.method().declaration();
        summary.method = method.name();
        summary.kind = Words.of(config.find(Keys.KIND).orElse(method.kind()));
        summary.nodeCount = source.nodes().count();
        summary.projectMillis = (projectedAt - startedAt) / 1_000_000;
        summary.computeMillis = (System.nanoTime() - projectedAt) / 1_000_000;
        summary.configuration = ConfigMaps.describe(config, request.keys());
        Stored<?> items = scope.stored();
        summary.count(items.count(), countSkipped(columns.get(0)));

        if (request.mode() == Mode.MUTATE && source instanceof Source.Mutable graph) {
            graph.add(
                    columns.stream().map(column -> column.restrictedTo(targets)).toList(), config.get(Keys.OVERWRITE));
        }
        if (summary instanceof Summary.OfWrite written) {
            Writer.Outcome outcome = write(columns);
            summary.count(items.count(), outcome.report().skipped());
            written.record(outcome.report().properties(), outcome.millis(), Words.of(outcome.commit()));
        }
        summary.warnings = call.job.warnings();
    }

    /** Counts the targets without a value, and warns if there are any. */
    private long countSkipped(Column values) {
        Stored<?> items = scope.stored();
        long skipped =
                (long) call.job.sum(targets.length, 4, (worker, from, to) -> (double) Arrays.stream(targets, from, to)
                        .filter(item -> items.value(values, item) == null)
                        .count());
        if (skipped > 0) {
            call.job.warn("The result is null for " + skipped + " of " + targets.length + " " + items.plural()
                    + ", most likely because they " + scope.whySkipped());
        }
        return skipped;
    }

    private Writer.Outcome write(List<Column> columns) {
        call.reserve(footprint.heldBytes(columns, targets.length), call.reservation.bytes());
        if (outputs().stream().anyMatch(output -> output.width().isEmpty())) {
            writeChecks().checkSchema(columns.stream().map(Output::of).toList());
        }
        if (targetsHaveValues) {
            columns.forEach(writeChecks()::checkValues);
        }
        return new Writer(scope.stored(), columns, Writer.ExistingValues.of(config))
                .write(targets, config.get(Keys.COMMIT));
    }

    private Input load() {
        Size least = source.leastSize();
        boolean everyNode = !config.isGiven(Keys.TARGET_LABELS)
                && !config.isGiven(Keys.TARGET_NODES)
                && !config.get(Keys.ONLY_MISSING);
        footprint.reserve(least, everyNode ? scope.positions(least) : 0);
        if (source instanceof GdsSource gds && everyNode && !yieldsNodes() && gds.suffices(propertiesRead())) {
            gds.doWithoutStore();
        }
        LoadedInput.requireNodes(source);
        targets = scope.select();
        checkDestination();

        LoadedInput input = LoadedInput.read(
                source, inputs, config, request.model(), size -> footprint.reserve(size, targets.length));
        projectedAt = System.nanoTime();
        input.warnOfIgnored(request.method().declaration(), config);
        return input;
    }

    /** Whether the call gives out stored nodes, if only as the examples of roles, or writes to them. */
    private boolean yieldsNodes() {
        return request.mode() == Mode.STREAM || request.mode() == Mode.WRITE || task.showsExamples();
    }

    private List<String> propertiesRead() {
        return Stream.concat(CommonKeys.propertiesRead(config).stream(), request.propertiesNamed().stream())
                .toList();
    }

    private R compute(Input input) {
        if (input.model().isGiven()) {
            new Transfer(input.model()).requireLike(request.method().declaration(), input);
        }
        call.job.phase("computing");
        return request.method().run(input, config, call.job);
    }

    private void checkDestination() {
        if (request.mode() == Mode.MUTATE && source instanceof Source.Mutable graph) {
            request.outputProperties().forEach(property -> graph.requireFree(property, config.get(Keys.OVERWRITE)));
        }
        if (source instanceof GdsSource gds && (request.mode() == Mode.STREAM || request.mode() == Mode.WRITE)) {
            gds.requireStored();
        }
        if (request.mode() == Mode.WRITE) {
            WriteChecks.requireWritable(call);
            targetsHaveValues = writeChecks().checkBeforeComputing(outputs());
        }
    }

    private WriteChecks<?> writeChecks() {
        return new WriteChecks<>(scope.stored(), targets, config.get(Keys.OVERWRITE));
    }

    private List<Output> outputs() {
        return task.outputs(request.method(), config, request.outputProperties());
    }
}
