package dev.kith.neo4j.projection;

import dev.kith.graph.Graph;
import dev.kith.method.Size;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.compat.Entities;
import dev.kith.neo4j.config.Selection;
import dev.kith.neo4j.value.Column;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A projection made for one call. */
public final class StoreSource implements Source {
    private final Selection selection;
    private final Call call;
    private final Projector projector;
    private @Nullable Nodes nodes;
    private @Nullable Graph graph;

    public StoreSource(Selection selection, Call call) {
        this.selection = selection;
        this.call = call;
        this.projector = new Projector(selection, call);
    }

    @Override
    public Call call() {
        return call;
    }

    @Override
    public Selection selection() {
        return selection;
    }

    @Override
    public Size leastSize() {
        return projector.leastSize();
    }

    @Override
    public Size greatestSize() {
        return projector.greatestSize();
    }

    @Override
    public long loadingBytes(Size size) {
        return projector.bytes(size);
    }

    @Override
    public long residentBytes(Size size) {
        // A graph's arrays keep the length that they had before parallel relationships were merged.
        return graph == null
                ? NodeIds.MAX_BYTES_PER_NODE * size.nodes() + Projector.graphBytes(size)
                : nodes().ids().bytes() + graph.bytes();
    }

    @Override
    public Nodes nodes() {
        if (nodes == null) {
            nodes = new Nodes(call, projector.readNodes(), node -> false);
        }
        return nodes;
    }

    @Override
    public Graph graph() {
        if (graph == null) {
            graph = projector.readGraph(nodes());
        }
        return graph;
    }

    @Override
    public Set<String> properties() {
        return Set.of();
    }

    @Override
    public Optional<Column> column(String property) {
        return Optional.empty();
    }

    @Override
    public Optional<Object> sample(String property) {
        @Nullable Object[] found = new Object[1];
        NodeScan.anyMatch(selection.labels(), call.transaction, node -> {
            call.job.check();
            found[0] = Entities.property(node, property).orElse(null);
            return found[0] != null;
        });
        return Optional.ofNullable(found[0]);
    }
}
