package dev.kith.neo4j.pipeline;

import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Size;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Request;
import dev.kith.neo4j.projection.Nodes;
import dev.kith.neo4j.projection.Source;
import dev.kith.neo4j.projection.Targets;
import java.util.List;
import java.util.stream.Stream;

/** Output for the target nodes. */
public record NodeScope(Source source, Config config) implements Scope {
    @Override
    public List<String> propertiesRead(Request<?> request) {
        return Stream.concat(
                        request.propertiesNamed().stream(),
                        source.selection().config().find(Keys.NODE_KEY_PROPERTY).stream())
                .toList();
    }

    @Override
    public long positions(Size size) {
        return size.nodes();
    }

    @Override
    public long mostTargets() {
        return source.greatestSize().nodes();
    }

    @Override
    public long selectingBytes(Size size) {
        return 0;
    }

    @Override
    public long bytes(Size size, long targetCount) {
        return 4 * size.nodes();
    }

    @Override
    public int[] select() {
        return Targets.of(config, source.nodes());
    }

    @Override
    public Nodes stored() {
        return source.nodes();
    }

    @Override
    public String whySkipped() {
        return config.isGiven(CommonKeys.EMBEDDING_PROPERTY)
                ? "have no vector."
                : "have no relationships to follow in this projection.";
    }
}
