package dev.kith.neo4j.catalog;

import dev.kith.graph.Graph;
import dev.kith.graph.GraphBuilder;
import dev.kith.method.Config;
import dev.kith.method.Words;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.call.ProcedureContext;
import dev.kith.neo4j.call.TransactionMemory;
import dev.kith.neo4j.compat.Refusal;
import dev.kith.neo4j.config.Selection;
import dev.kith.neo4j.projection.NodeIds;
import dev.kith.neo4j.projection.Nodes;
import dev.kith.neo4j.projection.ProjectedRows;
import dev.kith.neo4j.value.Column;
import dev.kith.runtime.KithException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.UserAggregationResult;
import org.neo4j.procedure.UserAggregationUpdate;

/**
 * The aggregation function {@code kith.graph.project}, which makes a named graph of a query's rows. While they arrive
 * it holds memory and nothing else: no core, no name and no listener, since it is not told if the query fails.
 */
public final class CypherProjection {
    private static final String NAME = "kith.graph.project";
    private static final int CHECK_EVERY = 1 << 8;
    private static final int REPORT_EVERY = 1 << 16;

    private final ProcedureContext context;
    private @Nullable Collector collector;
    private @Nullable Map<String, Object> result;

    CypherProjection(ProcedureContext context) {
        this.context = context;
    }

    @UserAggregationUpdate
    public void update(
            @Name("graphName") @Nullable String graphName,
            @Name("sourceNode") @Nullable Object source,
            @Name(value = "targetNode", defaultValue = "null") @Nullable Object target,
            @Name(value = "data", defaultValue = "{}") @Nullable Map<String, Object> data,
            @Name(value = "config", defaultValue = "{}") @Nullable Map<String, Object> config) {
        Map<String, Object> keys = config == null ? Map.of() : config;
        if (collector == null) {
            collector = Refusal.plainly(() -> new Collector(GraphProcedures.checked(graphName), keys));
        }
        try {
            collector.requireSame(graphName, keys);
            collector.add(source, target, data);
        } catch (RuntimeException failure) {
            collector.memory.close();
            throw Refusal.of(failure);
        }
    }

    @UserAggregationResult
    public Map<String, Object> result() {
        if (result == null) {
            Collector collected = collector;
            if (collected == null) {
                throw Refusal.of(new KithException(
                        "%s got no rows, so there is no graph to keep. Check the MATCH and WHERE before it.", NAME));
            }
            // Neo4j keeps this object until the query ends, and the query may go on to run jobs.
            collector = null;
            result = Refusal.plainly(collected::finish);
        }
        return result;
    }

    private static Node node(@Nullable Object given, String end) {
        if (given instanceof Node node) {
            return node;
        }
        throw new KithException(
                "The %s of a Cypher projection must be a node, but is %s. %s",
                end,
                given == null ? "null" : Words.show(given),
                given == null
                        ? "Only the target may be null, for a node without relationships."
                        : "Pass the node itself, not its id or a key.");
    }

    /** All that the rows have given so far. */
    private final class Collector {
        private final long startedAt = System.nanoTime();
        private final String name;
        private final GraphOwner owner = Catalog.getOwner(context);
        private final Config config;
        private final String[] configKeys;
        private final @Nullable Object[] configValues;
        private final TransactionMemory memory;
        private final RowData data = new RowData();
        private final RowNodes nodes;
        private final RowRelationships relationships;
        private long rowCount;

        Collector(String name, Map<String, Object> keys) {
            this.name = name;
            config = CypherKeys.parse(keys);
            configKeys = keys.keySet().toArray(String[]::new);
            configValues = keys.values().toArray();
            Catalog.requireFree(owner, name);
            memory = new TransactionMemory(context);
            nodes = new RowNodes(memory);
            relationships = new RowRelationships(config, nodes, memory);
        }

        /** Comparing is far cheaper than parsing again. */
        void requireSame(@Nullable String graphName, Map<String, Object> keys) {
            boolean same = name.equals(graphName) && keys.size() == configKeys.length;
            for (int i = 0; same && i < configKeys.length; i++) {
                same = Objects.deepEquals(configValues[i], keys.get(configKeys[i]));
            }
            if (!same) {
                throw new KithException(
                        "The %s of a Cypher projection differs between rows. Make it constant, or return what it"
                                + " depends on as a grouping key, which gives a graph for each value.",
                        name.equals(graphName) ? "configuration" : "graph name");
            }
        }

        void add(@Nullable Object source, @Nullable Object target, @Nullable Map<String, Object> given) {
            if (++rowCount % CHECK_EVERY == 0) {
                // Not every Cypher operator looks for termination.
                context.guard.check();
            }
            if (rowCount % REPORT_EVERY == 0) {
                context.status.setStatusDetails(NAME + ": " + Words.count(rowCount, "row"));
            }
            data.read(given);
            int from =
                    nodes.add(node(source, "source"), data, RowData.Key.SOURCE_LABELS, RowData.Key.SOURCE_PROPERTIES);
            if (target != null) {
                int to = nodes.add(
                        node(target, "target"), data, RowData.Key.TARGET_LABELS, RowData.Key.TARGET_PROPERTIES);
                relationships.add(from, to, data);
            }
        }

        Map<String, Object> finish() {
            try (memory;
                    Call call = new Call(context, NAME, CypherKeys.concurrency(config), 0)) {
                memory.handOver(call);
                Selection selection = new Selection(relationships.settled(), List.of(), List.of());
                call.reserveMore(nodes.finishingBytes(selection));
                // No id is reused while this transaction is open. So a node of the rows that exists once the log is
                // open is the same node, and the log hears of its deletion.
                Deletions.Log deletions = Catalog.getDeletions(context).openLog(call);
                NodeIds ids = nodes.inOrder(config, call);
                deletions.follow(new Nodes(call, ids, node -> false), selection);

                int[] places = nodes.places(ids);
                List<Column> columns = nodes.columns(places, ids.count(), call);
                call.job.phase("building the graph");
                ProjectedRows rows = relationships.finish(places, nodes.labels(places, call), selection, call);
                Graph graph = GraphBuilder.build(ids.count(), rows.edges(), selection.isDirected(), call.job);

                NamedGraph named = new NamedGraph(name, selection, ids, graph, rows, deletions, call);
                GraphProcedures.Projected kept = GraphProcedures.keep(owner, named, columns, call, startedAt);
                return Map.of(
                        "graphName",
                        kept.graphName(),
                        "nodeCount",
                        kept.nodeCount(),
                        "relationshipCount",
                        kept.relationshipCount(),
                        "projectMillis",
                        kept.projectMillis(),
                        "bytes",
                        kept.bytes(),
                        "configuration",
                        named.projection(),
                        "warnings",
                        kept.warnings());
            }
        }
    }
}
