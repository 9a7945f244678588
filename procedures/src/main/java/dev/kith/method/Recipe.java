package dev.kith.method;

import dev.kith.graph.Features;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** An embedding method with its configuration: what a map such as {@code {method: 'sgc', ...}} means inside another. */
public record Recipe(Embedder method, Config config) {
    public Recipe {
        if (method.givesCounts(config)) {
            throw new KithException(
                    "raw has no effect here, since only kith.embed itself hands out the exact counts of %s. Leave it out.",
                    method.declaration().name());
        }
    }

    public static Recipe of(Embedder method) {
        return new Recipe(method, Config.DEFAULTS);
    }

    /** A key that takes one. The procedure layer turns its map into a recipe. */
    public static Parameter<Recipe> parameter(String name) {
        return Parameter.of(
                name,
                "a map of a method or kind and its keys, as for kith.embed",
                value -> value instanceof Recipe recipe ? Optional.of(recipe) : Optional.empty());
    }

    public Recipe with(Parameter<?> key, Object value) {
        return new Recipe(method, config.with(key, value));
    }

    public String name() {
        return method.declaration().name();
    }

    public OptionalInt width() {
        return method.width(config);
    }

    /** For an input whose features are those that it names, unless it names none. */
    public long bytes(Size size) {
        if (size.featureWidth() > 0 && properties().isEmpty()) {
            return method.bytes(size.withFeatureWidth(0), config) + Features.BYTES_OF_NONE * size.nodes();
        }
        return method.bytes(size, config);
    }

    /** For an input with the features of {@code all} these properties, out of which its own may have to be copied. */
    public long bytes(Size size, List<String> all) {
        boolean copies = !properties().isEmpty() && !properties().equals(all);
        return bytes(size) + (copies ? Bytes.matrix(size.nodes(), size.featureWidth()) : 0);
    }

    /** Hands the method those of the input's features that its own configuration names. */
    public Embedding run(Input input, Job job) {
        if (method.declaration().has(Trait.NEEDS_TIMES) && !input.hasTimes()) {
            throw new KithException("%s needs relationshipTimeProperty in the projection.", name());
        }
        method.declaration().warnOfIgnored(input.graph(), job);

        return method.run(input.with(input.features().of(properties(), job)), config, job);
    }

    /** For a caller that centres each column, so that large feature values keep their differences as floats. */
    public Embedding runIgnoringOrigins(Input input, Job job) {
        return run(input.with(input.features().withoutOrigins()), job);
    }

    private List<String> properties() {
        return CommonKeys.propertiesRead(config);
    }
}
