package dev.kith.neo4j.question;

import dev.kith.method.ChosenVectors;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Recipe;
import dev.kith.registry.Recipes;
import java.util.List;

/** The keys by which a question is told which vectors it is about. */
final class VectorKeys {
    static final Parameter<Kind> KIND =
            Kind.parameter().describedAs("Without stored vectors: computes the default embedding of this kind.");
    static final Parameter<Recipe> EMBEDDING =
            Recipe.parameter("embedding").describedAs("Without stored vectors: computes this embedding.");
    static final List<Parameter<?>> ALL = List.of(CommonKeys.EMBEDDING_PROPERTY, KIND, EMBEDDING);

    private VectorKeys() {}

    static ChosenVectors choose(Config config, Kind fallback) {
        ChosenVectors.requireOne(config, ALL);
        return ChosenVectors.of(
                config,
                () -> config.find(EMBEDDING)
                        .orElseGet(() -> Recipes.of(config.find(KIND).orElse(fallback))));
    }
}
