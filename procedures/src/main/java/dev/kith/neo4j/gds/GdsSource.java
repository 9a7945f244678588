package dev.kith.neo4j.gds;

import dev.kith.graph.EdgeList;
import dev.kith.graph.Graph;
import dev.kith.graph.GraphBuilder;
import dev.kith.graph.NodeLabels;
import dev.kith.graph.Relationships;
import dev.kith.method.Config;
import dev.kith.method.Size;
import dev.kith.method.Words;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.compat.Entities;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Selection;
import dev.kith.neo4j.projection.Nodes;
import dev.kith.neo4j.projection.Projector;
import dev.kith.neo4j.projection.RelationshipOrder;
import dev.kith.neo4j.projection.Source;
import dev.kith.neo4j.value.Column;
import dev.kith.runtime.KithException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The caller's own GDS graph, copied for one call. */
public final class GdsSource implements Source.Mutable {
    /** A reference and a boxed number. */
    private static final int BYTES_PER_VALUE = 28;

    private final Selection selection;
    private final Call call;
    private final GdsGraph gds;
    private final GdsScan scan;
    private final long gdsNodeCount;
    private final long[] labelCounts;
    private final Set<String> properties;
    /** Those that the call has asked for, and so will read. */
    private final Set<String> used = new HashSet<>();

    private final Map<String, Column> columns = new HashMap<>();
    private @Nullable GdsNodes members;
    private @Nullable Graph graph;
    private @Nullable StoreLink link;

    public GdsSource(Selection selection, Call call) {
        this.selection = selection;
        this.call = call;
        gds = new GdsGraph(selection.config().get(Keys.GDS_GRAPH), call.context.owner());
        gdsNodeCount = gds.nodeCount();
        labelCounts = selection.labels().isEmpty()
                ? new long[] {gdsNodeCount}
                : selection.labels().stream().mapToLong(gds::nodeCount).toArray();
        scan = new GdsScan(gds, selection);
        properties = new HashSet<>(gds.properties());
        if (key().filter(key -> !holds(key)).isPresent()) {
            throw new KithException(
                    "The GDS graph %s has no node property %s to serve as the nodeKeyProperty. Name it in"
                            + " gds.graph.project.",
                    Words.show(gds.name), Words.show(key().orElseThrow()));
        }
    }

    @Override
    public Call call() {
        return call;
    }

    @Override
    public void requireRelationshipIds(String need) {
        throw new KithException("A GDS graph does not know which stored relationships it holds, which this call"
                + " needs. Leave gdsGraph out, and select with nodeLabels and relationshipTypes.");
    }

    /** Refuses a write that could reach the wrong nodes. What stays in the database needs more than a likeness. */
    public void prepareWrite(Config config) {
        if (key().isEmpty()) {
            throw new KithException(
                    "Kith does not write from a GDS graph by id alone, since a new node may have taken over the id of"
                            + " a deleted one. %s",
                    StoreLink.ADVICE);
        }
        if (config.get(Keys.ONLY_MISSING)) {
            // The result goes to the database, so GDS's property of that name says nothing.
            properties.remove(config.get(Keys.WRITE_PROPERTY));
        }
    }

    /** Whether every node has these properties in GDS, so that reading them takes nothing from the store. */
    public boolean suffices(List<String> needed) {
        return needed.stream()
                .allMatch(property -> column(property)
                        .filter(column -> !Arrays.asList(column.values()).contains(null))
                        .isPresent());
    }

    /** For the rest of the call, which can do without stored nodes: it neither pays for a check nor fails one. */
    public void doWithoutStore() {
        if (link == null || link.refusal().isPresent()) {
            link = StoreLink.NONE;
        }
    }

    /** Refuses now what would else be refused at the first stored node, after all the computing. */
    public void requireStored() {
        link().requireSound();
    }

    @Override
    public void requireFree(String property, boolean overwrite) {
        if (!overwrite && gds.properties().contains(property)) {
            throw new KithException(
                    "The GDS graph %s has a property %s already. Choose another name, drop it with"
                            + " gds.graph.nodeProperties.drop, or pass overwrite: true.",
                    Words.show(gds.name), Words.show(property));
        }
    }

    /** Hands results over to GDS, and with them their memory. */
    @Override
    public void add(List<Column> added, boolean overwrite) {
        call.job.phase("adding to the GDS graph");
        List<Object> values = added.stream().map(members()::forGds).toList();
        added.forEach(column -> requireFree(column.name(), overwrite));
        call.job.check();
        for (int i = 0; i < added.size(); i++) {
            gds.put(added.get(i).name(), values.get(i), selection.labels());
        }
    }

    @Override
    public Selection selection() {
        return selection;
    }

    @Override
    public Size leastSize() {
        long nodes = Arrays.stream(labelCounts).max().orElseThrow();
        return size(nodes, nodes == gdsNodeCount ? scan.leastEdges() : 0);
    }

    @Override
    public Size greatestSize() {
        long nodes = Math.min(gdsNodeCount, Arrays.stream(labelCounts).sum());
        return size(nodes, scan.mostEdges(gdsNodeCount));
    }

    @Override
    public long loadingBytes(Size size) {
        return nodeBytes(size)
                + GdsScan.bytes(size.threads())
                + GraphBuilder.bytes(size.nodes(), size.edges(), size.directed(), size.weighted());
    }

    @Override
    public long residentBytes(Size size) {
        return nodeBytes(size) + (graph == null ? Projector.graphBytes(size) : graph.bytes());
    }

    @Override
    public Nodes nodes() {
        return new Nodes(call, members().ids, link()::isGone);
    }

    @Override
    public Graph graph() {
        if (graph == null) {
            EdgeList edges = reserveEdges();
            scan.run("reading relationships", members(), call.job, (batch, type) -> append(batch, edges));
            call.job.phase("building the graph");
            graph = GraphBuilder.build(members().count(), edges, selection.isDirected(), call.job);
        }
        return graph;
    }

    @Override
    public NodeLabels labels() {
        return members().labels();
    }

    /** GDS keeps no ids of relationships, so all are -1. */
    @Override
    public Relationships relationships() {
        int count = Math.toIntExact(scan.count(members(), call.job));
        call.reserveMore(Projector.relationshipBytes(count));
        EdgeList edges = new EdgeList(count, selection.isWeighted());
        IntArrayList types = new IntArrayList(count);
        scan.run("reading relationships", members(), call.job, (batch, type) -> {
            append(batch, edges);
            while (types.size() < edges.size()) {
                types.add(type);
            }
        });
        long[] ids = new long[count];
        Arrays.fill(ids, -1);
        int[] inUse = types.intStream().distinct().toArray();
        return RelationshipOrder.sort(
                new Relationships(
                        edges,
                        ids,
                        types.intStream()
                                .map(type -> Arrays.binarySearch(inUse, type))
                                .toArray(),
                        Arrays.stream(inUse).mapToObj(scan.typeNames()::get).toList(),
                        null),
                call.job);
    }

    @Override
    public Set<String> properties() {
        return properties;
    }

    @Override
    public boolean holds(String property) {
        if (properties.contains(property)) {
            used.add(property);
        }
        return properties.contains(property);
    }

    @Override
    public Optional<Column> column(String property) {
        if (!holds(property)) {
            return Optional.empty();
        }
        if (!columns.containsKey(property)) {
            call.reserveMore((long) BYTES_PER_VALUE * members().count());
            columns.put(property, members().column(property));
        }
        return Optional.ofNullable(columns.get(property));
    }

    @Override
    public Optional<Object> sample(String property) {
        IntFunction<@Nullable Object> values = holds(property)
                ? gds.values(property)
                : node -> Optional.ofNullable(Entities.node(call.transaction, gds.storeId(node)))
                        .flatMap(stored -> Entities.property(stored, property))
                        .orElse(null);
        for (int node = 0; node < gdsNodeCount; node++) {
            call.job.checkEvery(node);
            Object value = gds.hasAny(node, selection.labels()) ? values.apply(node) : null;
            if (value != null) {
                return Optional.of(value);
            }
        }
        return Optional.empty();
    }

    private Optional<String> key() {
        return selection.config().find(Keys.NODE_KEY_PROPERTY);
    }

    private StoreLink link() {
        if (link == null) {
            link = key().flatMap(this::column)
                    .map(keys -> StoreLink.byKey(gds.name, members(), keys, call))
                    .orElseGet(() -> StoreLink.byStructure(gds.name, members(), graph(), call));
        }
        return link;
    }

    private GdsNodes members() {
        if (members == null) {
            GraphBuilder.checkSize(gdsNodeCount, leastSize().edges(), selection.isDirected());
            call.reserveAtLeast(
                    loadingBytes(size(greatestSize().nodes(), leastSize().edges())));
            members = new GdsNodes(gds, selection, call);
        }
        return members;
    }

    /** GDS's counts are of the whole graph, so the relationships of a part are counted first. */
    private EdgeList reserveEdges() {
        int nodes = members().count();
        long edges = nodes == gdsNodeCount ? scan.mostEdges(nodes) : scan.count(members(), call.job);
        GraphBuilder.checkSize(nodes, edges, selection.isDirected());
        call.reserveAtLeast(loadingBytes(size(nodes, edges)));
        return new EdgeList((int) edges, selection.isWeighted());
    }

    private static void append(EdgeList batch, EdgeList edges) {
        for (int edge = 0; edge < batch.size(); edge++) {
            edges.add(batch.source(edge), batch.target(edge), batch.weight(edge));
        }
    }

    private long nodeBytes(Size size) {
        return GdsNodes.bytes(size.nodes(), gdsNodeCount) + size.nodes() * BYTES_PER_VALUE * used.size();
    }

    private Size size(long nodes, long edges) {
        return selection.size(nodes, edges, call.job.threads());
    }
}
