package dev.kith.neo4j.pipeline;

import dev.kith.graph.EdgeList;
import dev.kith.graph.Edges;
import dev.kith.graph.Graph;
import dev.kith.graph.GraphBuilder;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Size;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.catalog.NamedSource;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Request;
import dev.kith.neo4j.projection.Nodes;
import dev.kith.neo4j.projection.RelationshipScan;
import dev.kith.neo4j.projection.Source;
import dev.kith.neo4j.projection.StoreCounts;
import dev.kith.neo4j.projection.StoredRelationships;
import dev.kith.neo4j.projection.Targets;
import dev.kith.runtime.KithException;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Output for each selected relationship that has a target node at either end. */
final class RelationshipScope implements Scope {
    /** Its two ends and its id as they are read, beside what is kept. */
    private static final int READING_BYTES = 16 + StoredRelationships.BYTES_EACH;

    private final Source source;
    private final Config config;
    private final Call call;
    private final StoreCounts counts;
    private StoredRelationships stored;

    RelationshipScope(Source source, Config config) {

        this.source = source;
        this.config = config;
        call = source.call();
        counts = StoreCounts.of(source.selection(), call);
        stored = new StoredRelationships(call, new long[0], new int[0]);
    }

    @Override
    public Source source() {
        return source;
    }

    @Override
    public List<String> propertiesRead(Request<?> request) {
        return Stream.of(Keys.WEIGHT_PROPERTY, Keys.TIME_PROPERTY)
                .flatMap(key -> source.selection().config().find(key).stream())
                .toList();
    }

    @Override
    public long positions(Size size) {
        return size.edges();
    }

    @Override
    public long mostTargets() {
        return counts.edges();
    }

    @Override
    public long selectingBytes(Size size) {
        return READING_BYTES * counts.edges()
                + 5 * size.nodes()
                + size.undirectedCopyBytes()
                + Edges.bytes(size.nodes(), size.edges());
    }

    /** With the targets, and their groups for the summary. */
    @Override
    public long bytes(Size size, long targetCount) {
        return (StoredRelationships.BYTES_EACH + 12) * targetCount;
    }

    @Override
    public int[] select() {
        Nodes nodes = source.nodes();
        BitSet isTarget = new BitSet();
        Arrays.stream(Targets.of(config, nodes)).forEach(isTarget::set);
        Graph graph = source.graph();
        if (graph.arcCount() == 0) {
            throw new KithException(
                    "The graph has no relationships. %s", source.selection().whyNoRelationships());
        }
        GraphBuilder.checkSize(nodes.count(), counts.edges(), true);
        Size size = Size.of(graph, 1);
        call.reserveAtLeast(source.residentBytes(size) + selectingBytes(size));

        EdgeList ends = new EdgeList((int) counts.edges(), false);
        LongArrayList ids = new LongArrayList((int) counts.edges());
        RelationshipScan.Sink sink = (id, _, start, end, _, _) -> {
            if ((isTarget.get(start) || isTarget.get(end))
                    && !nodes.isGone().test(start)
                    && !nodes.isGone().test(end)) {
                ids.add(id);
                ends.add(start, end, 1);
            }
        };
        new RelationshipScan(source.selection(), nodes, sink).run(counts);
        stored = new StoredRelationships(call, ids.toLongArray(), edgesOf(ends, Edges.of(graph, call.job)));
        return stored.all();
    }

    @Override
    public StoredRelationships stored() {
        return stored;
    }

    @Override
    public String whySkipped() {
        return "are self-loops"
                + (source instanceof NamedSource ? ", or newer than the named graph" : "")
                + (config.isGiven(CommonKeys.EMBEDDING_PROPERTY) ? ", or have an end without a vector." : ".");
    }

    private int[] edgesOf(EdgeList ends, Edges edges) {
        int[] found = new int[ends.size()];
        call.job.forEach(found.length, 32, (worker, from, to) -> {
            for (int i = from; i < to; i++) {
                found[i] = edges.between(ends.source(i), ends.target(i));
            }
        });
        return found;
    }
}
