package dev.kith.neo4j.config;

import dev.kith.method.Config;
import dev.kith.runtime.KithException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Bounds the embeddings nested in a configuration, since parsing and estimating them cannot be terminated. */
final class RecipeLimits {
    static final int MAX_DEPTH = 8;
    static final int MAX_COUNT = 64;

    private RecipeLimits() {}

    /** Runs on the value as it was given, before parsing recurses into it. */
    static void checkDepth(String key, Object value) {
        // An embedding is a map, which may stand in a list and may hold one.
        if (isDeeperThan(value, MAX_DEPTH, 2 * MAX_DEPTH + 1)) {
            throw new KithException(
                    "%s is nested deeper than the limit of %d levels. List the embeddings to join in one concat.",
                    key, MAX_DEPTH);
        }
    }

    static void checkCount(Config config) {
        if (countRecipes(config) > MAX_COUNT) {
            throw new KithException(
                    "The configuration holds more than the limit of %d embeddings, nested ones included. Give fewer"
                            + " parts, or store some and name them with {method: 'features', featureProperties: ...}.",
                    MAX_COUNT);
        }
    }

    private static boolean isDeeperThan(@Nullable Object value, int mapLevels, int allLevels) {
        return switch (value) {
            case Map<?, ?> map ->
                mapLevels == 0
                        || allLevels == 0
                        || map.values().stream().anyMatch(item -> isDeeperThan(item, mapLevels - 1, allLevels - 1));
            case List<?> list ->
                allLevels == 0 || list.stream().anyMatch(item -> isDeeperThan(item, mapLevels, allLevels - 1));
            case null, default -> false;
        };
    }

    private static int countRecipes(Config config) {
        return config.recipes().stream()
                .mapToInt(recipe -> 1 + countRecipes(recipe.config()))
                .sum();
    }
}
