package dev.kith.neo4j.pipeline;

import dev.kith.method.Config;
import dev.kith.method.Size;
import dev.kith.method.Words;
import dev.kith.model.Model;
import dev.kith.neo4j.catalog.NamedSource;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Request;
import dev.kith.neo4j.projection.FeatureReader;
import dev.kith.neo4j.projection.Nodes;
import dev.kith.neo4j.projection.Source;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Output for those target nodes that lack the vector which others have in {@code writeProperty}. */
public final class MissingScope implements Scope {
    private final NodeScope all;
    private final FeatureReader reader;
    private final Object sample;
    private float[] @Nullable [] vectors = {};
    private boolean complete;

    public MissingScope(Source source, Config config) {
        String property = config.get(Keys.WRITE_PROPERTY);
        // The result goes to the database, so a named graph's own property of that name says nothing.
        Source store =
                source instanceof NamedSource named ? new NamedSource(named.named(), Map.of(), named.nodes()) : source;
        sample = store.sample(property)
                .orElseThrow(() -> new KithException(
                        "No node of the graph has a vector in %s yet. Check the name, or write once without"
                                + " onlyMissing.",
                        Words.show(property)));
        all = new NodeScope(source, config);
        reader = new FeatureReader(List.of(property), store);
    }

    /** One of the stored values. */
    Object sample() {
        return sample;
    }

    /** Null for a node that lacks one. Known after {@link #select}. */
    float[] @Nullable [] vectors() {
        return vectors;
    }

    /** Whether {@link #select} found nothing to do. */
    boolean isComplete() {
        return complete;
    }

    @Override
    public int[] select() {
        int[] targets = all.select();
        vectors = reader.read(true, Model.blank()).rows();
        int[] missing =
                Arrays.stream(targets).filter(node -> vectors[node] == null).toArray();
        complete = missing.length == 0;
        return missing;
    }

    @Override
    public Source source() {
        return all.source();
    }

    @Override
    public List<String> propertiesRead(Request<?> request) {
        return all.propertiesRead(request);
    }

    @Override
    public long positions(Size size) {
        return all.positions(size);
    }

    @Override
    public long mostTargets() {
        return all.mostTargets();
    }

    /** The vectors are held while the relationships are read. */
    @Override
    public long selectingBytes(Size size) {
        return reader.bytes(size.nodes()) + source().loadingBytes(size);
    }

    @Override
    public long bytes(Size size, long targetCount) {
        return all.bytes(size, targetCount) + reader.bytes(size.nodes());
    }

    @Override
    public Nodes stored() {
        return all.stored();
    }

    @Override
    public String whySkipped() {
        return "have no path to a node with a vector in this projection.";
    }
}
