package dev.kith.analysis.evaluation;

import dev.kith.method.Recipe;
import dev.kith.method.Words;
import dev.kith.registry.Recipes;
import java.util.List;

/**
 * A way to describe nodes that can be recommended.
 *
 * @param kind that of its method, or "features", "mixed" or "none"
 * @param recipe what kith.embed is to run. A guess needs no vectors and has the cheapest, since kith.embed would take
 *     no configuration for its default method
 */
public record Candidate(String kind, String method, Recipe recipe) {
    static final Candidate MAJORITY = new Candidate("none", "majority", Recipes.of("degree"));

    static Candidate of(String kind, Recipe recipe) {
        return new Candidate(kind, recipe.name(), recipe);
    }

    static Candidate of(Recipe recipe) {
        return of(Words.of(recipe.method().declaration().kind()), recipe);
    }

    static Candidate mixed(Candidate one, Candidate other) {
        return of("mixed", Recipes.concat(List.of(one.recipe, other.recipe)));
    }
}
