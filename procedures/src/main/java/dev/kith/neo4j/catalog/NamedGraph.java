package dev.kith.neo4j.catalog;

import dev.kith.graph.Graph;
import dev.kith.method.Words;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.call.Host;
import dev.kith.neo4j.config.ConfigMaps;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Selection;
import dev.kith.neo4j.projection.NodeIds;
import dev.kith.neo4j.projection.Nodes;
import dev.kith.neo4j.projection.ProjectedRows;
import dev.kith.neo4j.value.Column;
import dev.kith.runtime.KithException;
import dev.kith.runtime.MemoryBudget;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A projection in the catalog, with its node properties. Thread-safe. */
public final class NamedGraph {
    public final String name;
    final Selection selection;
    final NodeIds ids;
    final Graph graph;
    /** Null unless it is a Cypher projection. */
    final @Nullable ProjectedRows rows;

    final Deletions.Log deletions;
    final ZonedDateTime createdAt = ZonedDateTime.now(ZoneOffset.UTC);

    private final MemoryBudget.Reservation reservation = Host.get().memory.open();
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private int users;
    private boolean dropped;
    /** What dropped properties take, until the calls that may still read them have ended. */
    private long bytesToFree;

    /** Takes its memory over from the call that projected it. */
    NamedGraph(
            String name,
            Selection selection,
            NodeIds ids,
            Graph graph,
            @Nullable ProjectedRows rows,
            Deletions.Log deletions,
            Call call) {
        this.name = name;
        this.selection = selection;
        this.ids = ids;
        this.graph = graph;
        this.rows = rows;
        this.deletions = deletions;
        reservation.takeOver(
                call.reservation,
                ids.bytes() + graph.bytes() + deletions.getBytes() + (rows == null ? 0 : rows.bytes()));
    }

    /** The keys in force. Those of a Cypher projection are marked, lest they pass for a map that selects everything. */
    Map<String, Object> projection() {
        Map<String, Object> keys =
                ConfigMaps.describe(selection.config(), rows == null ? Keys.PROJECTION : CypherKeys.ALL);
        if (rows != null) {
            keys.put("cypherProjection", true);
        }
        return keys;
    }

    /** Keeps the graph's memory reserved until the call is done with it, even if it is dropped meanwhile. */
    synchronized NamedSource openFor(Call call) {
        users++;
        call.onRelease(this::leave);
        Nodes nodes = new Nodes(call, ids, deletions.asSeenBy(call), rows == null ? null : rows.labels());
        return new NamedSource(this, new LinkedHashMap<>(columns), nodes);
    }

    synchronized void requireFree(String property, boolean overwrite) {
        if (columns.containsKey(property) && !overwrite) {
            throw new KithException(
                    "The graph %s has a property %s already. Choose another name, drop it with"
                            + " kith.graph.nodeProperties.drop, or pass overwrite: true.",
                    Words.show(name), Words.show(property));
        }
    }

    synchronized void add(List<Column> added, boolean overwrite, Call call) {
        if (dropped) {
            throw new KithException("The graph %s was dropped during this call. Project it again.", Words.show(name));
        }
        added.forEach(column -> requireFree(column.name(), overwrite));
        reservation.takeOver(
                call.reservation, added.stream().mapToLong(Column::bytes).sum());
        for (Column column : added) {
            Column replaced = columns.put(column.name(), column);
            bytesToFree += replaced == null ? 0 : replaced.bytes();
        }
    }

    synchronized void remove(List<String> properties) {
        for (String property : properties) {
            Column removed = columns.remove(property);
            bytesToFree += removed == null ? 0 : removed.bytes();
        }
    }

    synchronized List<String> propertyNames() {
        return List.copyOf(columns.keySet());
    }

    long bytes() {
        return reservation.bytes();
    }

    synchronized void drop() {
        dropped = true;
        freeIfUnused();
    }

    private synchronized void leave() {
        users--;
        freeIfUnused();
    }

    private void freeIfUnused() {
        if (users == 0) {
            reservation.resize(dropped ? 0 : reservation.bytes() - bytesToFree);
            bytesToFree = 0;
            if (dropped) {
                deletions.close();
            }
        }
    }
}
