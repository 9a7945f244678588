package dev.kith.neo4j.catalog;

import dev.kith.method.Config;
import dev.kith.method.Parameter;
import dev.kith.neo4j.config.ConfigMaps;
import dev.kith.neo4j.config.JobKeys;
import dev.kith.neo4j.config.Keys;
import dev.kith.runtime.KithException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The keys of a Cypher projection's configuration: those of GDS, and those of a projection map that apply. */
public final class CypherKeys {
    /** The one name that says by itself what a relationship's property is for. */
    static final String WEIGHT = "weight";

    static final Parameter<List<String>> UNDIRECTED_TYPES = Parameter.text("undirectedRelationshipTypes")
            .list()
            .describedAs("Instead of orientation: these types lose their direction, and the others keep it.");
    static final Parameter<List<String>> INVERSE_INDEXED_TYPES = Parameter.text("inverseIndexedRelationshipTypes")
            .list()
            .describedAs("Accepted as in GDS. Kith indexes incoming relationships whenever a method needs them.");
    static final Parameter<Integer> READ_CONCURRENCY =
            Parameter.integer("readConcurrency", 1, 4096).describedAs("GDS's name for concurrency.");

    public static final List<Parameter<?>> ALL = List.of(
            Keys.ORIENTATION,
            UNDIRECTED_TYPES,
            INVERSE_INDEXED_TYPES,
            Keys.WEIGHT_PROPERTY,
            Keys.DEFAULT_WEIGHT,
            Keys.TIME_PROPERTY,
            Keys.NODE_KEY_PROPERTY,
            Keys.CONCURRENCY,
            READ_CONCURRENCY);

    private CypherKeys() {}

    static Config parse(@Nullable Map<?, ?> map) {
        Config config = ConfigMaps.parse(map, ALL, "The configuration of a Cypher projection", CypherKeys::advice);
        requireOne(config, Keys.ORIENTATION, UNDIRECTED_TYPES);
        requireOne(config, Keys.CONCURRENCY, READ_CONCURRENCY);
        return config;
    }

    static int concurrency(Config config) {
        return config.find(Keys.CONCURRENCY)
                .or(() -> config.find(READ_CONCURRENCY))
                .orElse(Integer.MAX_VALUE);
    }

    private static void requireOne(Config config, Parameter<?> key, Parameter<?> other) {
        if (config.isTyped(key) && config.isTyped(other)) {
            throw new KithException(
                    "%s and %s decide the same thing. Give only one of them.", key.name(), other.name());
        }
    }

    private static Optional<String> advice(String key) {
        if (RowData.isKey(key)) {
            return Optional.of("It belongs in the data, the fourth argument.");
        }
        if (key.equalsIgnoreCase(Keys.NODE_PROPERTIES.name())) {
            return Optional.of("Give sourceNodeProperties and targetNodeProperties in the data, the fourth argument.");
        }
        if (ConfigMaps.find(Keys.PROJECTION, key).isPresent()) {
            return Optional.of("The query selects what is projected: use MATCH and WHERE.");
        }
        return JobKeys.isKey(key) ? Optional.of("It belongs in the configuration of a job.") : Optional.empty();
    }
}
