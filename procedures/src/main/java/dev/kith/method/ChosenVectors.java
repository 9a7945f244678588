package dev.kith.method;

import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The node vectors that a method or a question works on: stored ones, or ones that it computes.
 *
 * @param recipe how to compute them; nothing if they are stored
 * @param describe the name of the method or of the property
 */
public record ChosenVectors(Optional<Recipe> recipe, String describe) {
    /** Those in the configuration's {@code embeddingProperty}, if it names one. */
    public static ChosenVectors of(Config config, Supplier<Recipe> otherwise) {
        if (config.isGiven(CommonKeys.EMBEDDING_PROPERTY)) {
            return new ChosenVectors(Optional.empty(), config.get(CommonKeys.EMBEDDING_PROPERTY));
        }
        Recipe recipe = otherwise.get();
        return new ChosenVectors(Optional.of(recipe), recipe.name());
    }

    /** Refuses a configuration that has more than one of the keys that choose vectors. */
    public static void requireOne(Config config, List<Parameter<?>> keys) {
        List<String> given =
                keys.stream().filter(config::isTyped).map(Parameter::name).toList();
        if (given.size() > 1) {
            throw new KithException("%s each say which vectors to use. Give one of them.", String.join(" and ", given));
        }
    }

    /** The length of the vectors among {@code rows}; 0 if there is none. */
    public static int width(float[] @Nullable [] rows) {
        return Arrays.stream(rows)
                .filter(Objects::nonNull)
                .mapToInt(row -> row.length)
                .findFirst()
                .orElse(0);
    }

    /** Their length, unless it depends on the data. */
    public OptionalInt width() {
        return recipe.map(Recipe::width).orElse(OptionalInt.empty());
    }

    /** The peak of {@link #rows}. */
    public long bytes(Size size) {
        return recipe.map(chosen -> chosen.bytes(size)).orElse(0L);
    }

    /**
     * The peak of {@link #rows} and of the work that follows, for a recipe of known width.
     *
     * @param work what that takes beside vectors of a given length
     */
    public long bytes(Size size, IntToLongFunction work) {
        if (recipe.isEmpty()) {
            return work.applyAsLong(size.featureWidth());
        }
        int width = width().orElseThrow();
        return Math.max(bytes(size), Bytes.matrix(size.nodes(), width) + work.applyAsLong(width));
    }

    /** Not to be written to; null for a node without a vector. */
    public float[] @Nullable [] rows(Input input, Job job) {
        return recipe.map(chosen -> chosen.run(input, job).rows())
                .orElseGet(() -> input.features().rows());
    }
}
