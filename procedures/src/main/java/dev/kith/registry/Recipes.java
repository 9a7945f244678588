package dev.kith.registry;

import dev.kith.embed.other.Concat;
import dev.kith.method.Kind;
import dev.kith.method.Recipe;
import java.util.List;

/** Registered embedding methods at their defaults. */
public final class Recipes {
    private Recipes() {}

    public static Recipe of(Kind kind) {
        return Recipe.of(Registry.EMBED.defaultFor(kind).orElseThrow());
    }

    public static Recipe of(String method) {
        return Recipe.of(Registry.EMBED.find(method).orElseThrow());
    }

    public static Recipe concat(List<Recipe> parts) {
        return of("concat").with(Concat.PARTS, parts);
    }
}
