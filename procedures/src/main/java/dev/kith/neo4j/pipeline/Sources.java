package dev.kith.neo4j.pipeline;

import dev.kith.method.Words;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.catalog.Catalog;
import dev.kith.neo4j.config.ConfigMaps;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Selection;
import dev.kith.neo4j.gds.GdsSource;
import dev.kith.neo4j.projection.Source;
import dev.kith.neo4j.projection.StoreSource;
import dev.kith.runtime.KithException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Opens the graph argument of a procedure. */
public final class Sources {
    private Sources() {}

    public static Source open(@Nullable Object argument, Call call) {
        if (argument instanceof String name) {
            return Catalog.open(name, call);
        }
        if (argument instanceof Map<?, ?> map) {
            return ConfigMaps.peek(map, Keys.GDS_GRAPH).isPresent()
                    ? new GdsSource(Selection.ofGdsGraph(map), call)
                    : new StoreSource(Selection.parse(map, call.transaction), call);
        }
        throw new KithException(
                "The first argument must be the name of a graph or a projection map such as {nodeLabels: ['Person']},"
                        + " but is %s. For the whole database, pass {}.",
                argument == null ? "null" : Words.show(argument));
    }
}
