package dev.kith.neo4j.catalog;

import static org.neo4j.procedure.Mode.READ;

import dev.kith.graph.Graph;
import dev.kith.method.Parameter;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.call.ProcedureContext;
import dev.kith.neo4j.compat.Refusal;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Selection;
import dev.kith.neo4j.projection.PropertyReader;
import dev.kith.neo4j.projection.Source;
import dev.kith.neo4j.projection.StoreSource;
import dev.kith.neo4j.value.Column;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.NotThreadSafe;
import org.neo4j.procedure.Procedure;
import org.neo4j.procedure.UserAggregationFunction;

/** The catalog of named graphs. */
public class GraphProcedures extends ProcedureContext {
    private static final Parameter<String> GRAPH_NAME = Parameter.text("The graph's name");

    /** Relationships are counted after merging, an undirected one once. */
    public record Projected(
            String graphName,
            long nodeCount,
            long relationshipCount,
            long projectMillis,
            long bytes,
            List<String> warnings) {}

    /** A graph in the catalog. */
    public record Listed(
            String graphName,
            long nodeCount,
            long relationshipCount,
            long bytes,
            ZonedDateTime creationTime,
            List<String> nodeProperties,
            Map<String, Object> projection,
            List<String> warnings) {
        static Listed of(NamedGraph named) {
            return new Listed(
                    named.name,
                    named.graph.nodeCount(),
                    named.graph.edgeCount(),
                    named.bytes(),
                    named.createdAt,
                    named.propertyNames(),
                    named.projection(),
                    List.of());
        }
    }

    @NotThreadSafe
    @Procedure(name = "kith.graph.project", mode = READ)
    @Description("Keeps a projection in memory under a name, for you alone, until it is dropped or the database stops.")
    public Stream<Projected> project(
            @Name("graphName") String graphName,
            @Name(value = "projection", defaultValue = "{}") Map<String, Object> projection) {
        return Refusal.plainly(() -> {
            long start = System.nanoTime();
            String name = checked(graphName);
            GraphOwner owner = Catalog.getOwner(this);
            Catalog.requireFree(owner, name);
            Selection selection = Selection.parse(projection, transaction);

            try (Call call = Call.open(this, "kith.graph.project", selection.config())) {
                Source source = new StoreSource(selection, call);
                PropertyReader properties =
                        new PropertyReader(selection.config().get(Keys.NODE_PROPERTIES), source);
                call.reserve(source.loadingBytes(source.leastSize())
                        + properties.columnBytes(source.leastSize().nodes()));
                Deletions.Log deletions = Catalog.getDeletions(this).openLog(call);
                deletions.follow(source.nodes(), selection);
                Graph graph = source.graph();
                call.reserve(source.nodes().ids().bytes()
                        + graph.bytes()
                        + deletions.getBytes()
                        + properties.columnBytes(graph.nodeCount()));
                List<Column> columns = properties.columns();

                NamedGraph named =
                        new NamedGraph(name, selection, source.nodes().ids(), graph, null, deletions, call);
                return Stream.of(keep(owner, named, columns, call, start));
            }
        });
    }

    @NotThreadSafe
    @UserAggregationFunction(name = "kith.graph.project")
    @Description(
            "Makes a named graph of a query's rows: a relationship for each, or a lone node if the target is null.")
    public CypherProjection projectRows() {
        return new CypherProjection(this);
    }

    @Procedure(name = "kith.graph.list", mode = READ)
    @Description("Your named graphs in this database.")
    public Stream<Listed> list() {
        return Refusal.plainly(
                () -> Catalog.list(Catalog.getOwner(this)).stream().map(Listed::of));
    }

    @Procedure(name = "kith.graph.drop", mode = READ)
    @Description("Frees a named graph. The database is not changed.")
    public Stream<Listed> drop(
            @Name("graphName") String graphName,
            @Name(value = "failIfMissing", defaultValue = "true") Boolean failIfMissing) {
        return Refusal.plainly(() -> {
            String name = checked(graphName);
            GraphOwner owner = Catalog.getOwner(this);
            if (!Boolean.FALSE.equals(failIfMissing)) {
                Catalog.require(owner, name);
            }
            Optional<NamedGraph> removed = Catalog.remove(owner, name);
            Optional<Listed> row = removed.map(Listed::of);
            removed.ifPresent(NamedGraph::drop);
            return row.stream();
        });
    }

    /** Puts a new graph in the catalog, or else frees it. */
    static Projected keep(GraphOwner owner, NamedGraph named, List<Column> columns, Call call, long startedAt) {
        try {
            named.add(columns, false, call);
            call.context.guard.check();
            Catalog.add(owner, named);
        } catch (RuntimeException failure) {
            named.drop();
            throw failure;
        }
        named.deletions.keep();
        long millis = (System.nanoTime() - startedAt) / 1_000_000;
        return new Projected(
                named.name,
                named.graph.nodeCount(),
                named.graph.edgeCount(),
                millis,
                named.bytes(),
                call.job.warnings());
    }

    static String checked(@Nullable String graphName) {
        return GRAPH_NAME.parse(graphName == null ? "" : graphName);
    }
}
