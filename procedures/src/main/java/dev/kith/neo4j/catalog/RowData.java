package dev.kith.neo4j.catalog;

import dev.kith.method.Words;
import dev.kith.neo4j.config.ConfigMaps;
import dev.kith.runtime.KithException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The data argument of a Cypher projection, for one row after another. */
final class RowData {
    enum Key {
        SOURCE_LABELS("sourceNodeLabels"),
        TARGET_LABELS("targetNodeLabels"),
        SOURCE_PROPERTIES("sourceNodeProperties"),
        TARGET_PROPERTIES("targetNodeProperties"),
        TYPE("relationshipType"),
        PROPERTIES("relationshipProperties");

        final String word;

        Key(String word) {
            this.word = word;
        }
    }

    private static final List<Key> KEYS = List.of(Key.values());

    private final Map<String, Key> bySpelling = new HashMap<>();
    private final Map<Key, Object> values = new EnumMap<>(Key.class);

    static boolean isKey(String spelling) {
        return find(spelling).isPresent();
    }

    void read(@Nullable Map<String, ?> data) {
        values.clear();
        if (data != null) {
            data.forEach(this::put);
        }
    }

    @Nullable
    Object get(Key key) {
        return values.get(key);
    }

    /** Empty if the row has none. */
    Map<?, ?> properties(Key key) {
        Object value = get(key);
        if (value instanceof Map<?, ?> map) {
            return map;
        }
        if (value != null) {
            throw wrong(key, "a map, such as x {.age} or properties(x)", value);
        }
        return Map.of();
    }

    static KithException wrong(Key key, String accepts, @Nullable Object value) {
        return new KithException(
                "%s must be %s, but is %s.", key.word, accepts, value == null ? "null" : Words.show(value));
    }

    private void put(String spelling, @Nullable Object value) {
        Key key = bySpelling.computeIfAbsent(spelling, RowData::require);
        if (value != null) {
            if (get(key) != null) {
                throw new KithException(
                        "The key %s is given twice, in different letter case. Remove one.", Words.show(key.word));
            }
            values.put(key, value);
        }
    }

    private static Key require(String spelling) {
        return find(spelling)
                .orElseThrow(() -> new KithException(
                        "The data of a Cypher projection has no key %s. %s",
                        Words.show(spelling),
                        ConfigMaps.find(CypherKeys.ALL, spelling).isPresent()
                                ? "It belongs in the configuration, the fifth argument; the fourth may be {}."
                                : Words.suggest(
                                        spelling,
                                        KEYS.stream().map(key -> key.word).toList(),
                                        "keys")));
    }

    private static Optional<Key> find(String spelling) {
        return KEYS.stream().filter(key -> key.word.equalsIgnoreCase(spelling)).findFirst();
    }
}
