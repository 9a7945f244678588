package dev.kith.neo4j.catalog;

import static org.neo4j.procedure.Mode.READ;
import static org.neo4j.procedure.Mode.WRITE;

import dev.kith.method.Config;
import dev.kith.method.Parameter;
import dev.kith.method.Words;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.call.ProcedureContext;
import dev.kith.neo4j.compat.Refusal;
import dev.kith.neo4j.config.ConfigMaps;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.output.Output;
import dev.kith.neo4j.output.Rows;
import dev.kith.neo4j.output.WriteChecks;
import dev.kith.neo4j.output.Writer;
import dev.kith.neo4j.value.Column;
import dev.kith.neo4j.value.StoredValues;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.NotThreadSafe;
import org.neo4j.procedure.Procedure;

/** The node properties of a named graph. */
public class NodePropertyProcedures extends ProcedureContext {
    private static final Parameter<List<String>> PROPERTIES =
            Parameter.text("nodeProperties").list();
    private static final List<Parameter<?>> WRITE_KEYS = List.of(Keys.CONCURRENCY, Keys.COMMIT, Keys.OVERWRITE);

    /** One property of one node. */
    public record Row(Node node, String property, @Nullable Object value, List<String> warnings) {}

    /** The summary of a write. */
    public record Written(
            String graphName,
            List<String> nodeProperties,
            long nodePropertiesWritten,
            long nodesSkipped,
            long writeMillis,
            String commit,
            List<String> warnings) {}

    /** The properties that were dropped. */
    public record Dropped(String graphName, List<String> nodeProperties, List<String> warnings) {}

    @NotThreadSafe
    @Procedure(name = "kith.graph.nodeProperties.stream", mode = READ)
    @Description("A row for each node of a named graph and each of the given properties.")
    public Stream<Row> stream(@Name("graphName") String graphName, @Name("nodeProperties") Object properties) {
        return Refusal.plainly(() -> {
            try (Call call = new Call(this, "kith.graph.nodeProperties.stream", 1, 0)) {
                NamedSource source = Catalog.open(GraphProcedures.checked(graphName), call);
                List<Column> columns = columns(source, properties);
                return Rows.of(
                        source.nodes(),
                        targets(source, columns),
                        (stored, node) -> columns.stream()
                                .<Rows.Row<Row>>map(column ->
                                        warnings -> new Row(stored, column.name(), column.values()[node], warnings))
                                .toList());
            }
        });
    }

    @NotThreadSafe
    @Procedure(name = "kith.graph.nodeProperties.write", mode = WRITE)
    @Description("Stores properties of a named graph on its nodes, under the same names.")
    public Stream<Written> write(
            @Name("graphName") String graphName,
            @Name("nodeProperties") Object properties,
            @Name(value = "config", defaultValue = "{}") Map<String, Object> map) {
        return Refusal.plainly(() -> {
            String procedure = "kith.graph.nodeProperties.write";
            Config config = ConfigMaps.parse(map, WRITE_KEYS, procedure, key -> Optional.empty());
            try (Call call = Call.open(this, procedure, config)) {
                NamedSource source = Catalog.open(GraphProcedures.checked(graphName), call);
                List<Column> columns = columns(source, properties);
                int[] targets = targets(source, columns);
                WriteChecks.requireWritable(call);
                for (Column column : columns) {
                    WriteChecks<Node> checks =
                            new WriteChecks<>(source.nodes(), column.targets(), config.get(Keys.OVERWRITE));
                    checks.checkSchema(List.of(Output.of(column)));
                    checks.checkValues(column);
                }
                Writer.Outcome outcome = new Writer(source.nodes(), columns, Writer.ExistingValues.of(config))
                        .write(targets, config.get(Keys.COMMIT));
                return Stream.of(new Written(
                        graphName,
                        names(columns),
                        outcome.report().properties(),
                        outcome.report().skipped(),
                        outcome.millis(),
                        Words.of(outcome.commit()),
                        call.job.warnings()));
            }
        });
    }

    @NotThreadSafe
    @Procedure(name = "kith.graph.nodeProperties.drop", mode = READ)
    @Description("Frees properties of a named graph. The database is not changed.")
    public Stream<Dropped> drop(@Name("graphName") String graphName, @Name("nodeProperties") Object properties) {
        return Refusal.plainly(() -> {
            try (Call call = new Call(this, "kith.graph.nodeProperties.drop", 1, 0)) {
                NamedSource source = Catalog.open(GraphProcedures.checked(graphName), call);
                List<String> names = names(columns(source, properties));
                source.named().remove(names);
                return Stream.of(new Dropped(graphName, names, call.job.warnings()));
            }
        });
    }

    private static List<Column> columns(NamedSource source, @Nullable Object properties) {
        List<String> names = PROPERTIES.parse(properties == null ? "" : StoredValues.asList(properties));
        if (names.isEmpty()) {
            throw new KithException(
                    "nodeProperties is an empty list. Name one or more of those in the graph: %s.",
                    Words.show(source.columns().keySet()));
        }
        return names.stream()
                .distinct()
                .map(name -> source.column(name)
                        .orElseThrow(() -> new KithException(
                                "The graph %s has no property %s. %s",
                                Words.show(source.named().name),
                                Words.show(name),
                                Words.suggest(name, source.columns().keySet(), "properties in it"))))
                .toList();
    }

    /** The nodes that any of the columns was made for. */
    private static int[] targets(NamedSource source, List<Column> columns) {
        // All the nodes, those kept, and the stream's buffer.
        source.call().reserveMore(12L * source.nodes().count());
        return Arrays.stream(source.nodes().all())
                .filter(node -> columns.stream().anyMatch(column -> column.covers(node)))
                .toArray();
    }

    private static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }
}
