package dev.kith.method;

import dev.kith.runtime.KithException;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the configuration keys that a memory estimate depends on, for the advice in a refusal. */
public final class MemoryKeys {
    /** A key counts if halving its value saves at least this share of the bytes needed. */
    private static final double MIN_SAVING = 0.1;

    private MemoryKeys() {}

    /** The integer keys of {@code method}, and of the embeddings nested in {@code config}. */
    public static Stream<String> findInMethod(Method<?> method, Config config, Size size, long neededBytes) {
        long bytes = method.bytes(size, config);
        Stream<String> ownKeys = method.declaration().parameters().stream()
                .filter(key -> halveValue(key, config, method)
                        .filter(halved -> bytes - method.bytes(size, halved) >= MIN_SAVING * neededBytes)
                        .isPresent())
                .map(Parameter::name);
        return Stream.concat(ownKeys, findInRecipes(config, size, neededBytes)).distinct();
    }

    public static Stream<String> findInRecipes(Config config, Size size, long neededBytes) {
        return config.recipes().stream()
                .flatMap(recipe -> findInMethod(recipe.method(), recipe.config(), size, neededBytes))
                .distinct();
    }

    /** Empty unless the value is an integer and {@code method} accepts its half. */
    private static Optional<Config> halveValue(Parameter<?> key, Config config, Method<?> method) {
        if (!(config.find(key).orElse(null) instanceof Integer value)) {
            return Optional.empty();
        }
        try {
            Config halved = config.with(key, value / 2);
            method.validate(halved);
            return Optional.of(halved);
        } catch (KithException _) {
            return Optional.empty();
        }
    }
}
