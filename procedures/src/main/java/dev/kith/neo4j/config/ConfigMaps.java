package dev.kith.neo4j.config;

import dev.kith.method.Config;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Recipe;
import dev.kith.method.Words;
import dev.kith.neo4j.value.Moment;
import dev.kith.neo4j.value.StoredValues;
import dev.kith.registry.Recipes;
import dev.kith.runtime.KithException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns Cypher maps into checked configurations, and back. Keys ignore letter case, and null is as good as absent. */
public final class ConfigMaps {
    private ConfigMaps() {}

    /**
     * Refuses any key that is not {@code accepted}.
     *
     * @param subject what takes the keys, for messages
     * @param whereItBelongs advice on a key that is not accepted here but is elsewhere
     */
    public static Config parse(
            @Nullable Map<?, ?> map,
            List<Parameter<?>> accepted,
            String subject,
            Function<String, Optional<String>> whereItBelongs) {
        Config config = Config.DEFAULTS;
        for (Map.Entry<String, Object> entry : entries(map).entrySet()) {
            String key = entry.getKey();
            Parameter<?> parameter = find(accepted, key)
                    .orElseThrow(() -> new KithException(
                            "%s has no key %s. %s",
                            subject, Words.show(key), adviseOnKey(key, accepted, whereItBelongs)));
            RecipeLimits.checkDepth(key, entry.getValue());
            config = config.with(parameter, takesRecipes(parameter) ? toRecipes(entry.getValue()) : entry.getValue());
        }
        RecipeLimits.checkCount(config);
        return config;
    }

    /** One value, ahead of the rest: the method decides which other keys there are. */
    public static <T> Optional<T> peek(@Nullable Map<?, ?> map, Parameter<T> parameter) {
        return Optional.ofNullable(entries(map).get(parameter.name())).map(parameter::parse);
    }

    /** The most threads that a call may use: as its configuration says, or else the lowest that a projection map allows. */
    public static int concurrency(Config config, List<?> graphs) {
        return config.find(Keys.CONCURRENCY)
                .orElseGet(() -> graphs.stream()
                        .flatMap(graph ->
                                peek(graph instanceof Map<?, ?> projection ? projection : null, Keys.CONCURRENCY)
                                        .stream())
                        .reduce(Integer.MAX_VALUE, Math::min));
    }

    public static Optional<Parameter<?>> find(List<Parameter<?>> parameters, String key) {
        return parameters.stream()
                .filter(parameter -> parameter.name().equalsIgnoreCase(key))
                .findFirst();
    }

    /** The values in force, defaults included, in a form that can be passed in again. */
    public static Map<String, Object> describe(Config config, List<Parameter<?>> parameters) {
        Map<String, Object> map = new TreeMap<>();
        for (Parameter<?> parameter : parameters) {
            config.find(parameter).ifPresent(value -> map.put(parameter.name(), toCypher(value)));
        }
        return map;
    }

    public static Object toCypher(Object value) {
        if (value instanceof List<?> list) {
            List<Object> items = new ArrayList<>();
            list.forEach(item -> items.add(toCypher(item)));
            return items;
        }
        if (value instanceof Recipe recipe) {
            Map<String, Object> map = new TreeMap<>(Map.of(Keys.METHOD.name(), recipe.name()));
            map.putAll(describe(
                    recipe.config(),
                    recipe.method().declaration().parameters().stream()
                            .filter(recipe.config()::isGiven)
                            .toList()));
            return map;
        }
        if (value instanceof Enum<?> constant) {
            return Words.of(constant);
        }
        if (value instanceof Integer number) {
            return number.longValue();
        }
        return value instanceof Moment moment ? moment.given() : value;
    }

    private static String adviseOnKey(
            String key, List<Parameter<?>> accepted, Function<String, Optional<String>> whereItBelongs) {
        return whereItBelongs
                .apply(key)
                .or(() -> ForeignNames.explainNeedlessKey(key))
                .or(() -> ForeignNames.translateKey(key)
                        .flatMap(name -> find(accepted, name).isPresent()
                                ? Optional.of("Did you mean " + Words.show(name) + "?")
                                : whereItBelongs
                                        .apply(name)
                                        .map(advice -> "Kith calls it " + Words.show(name) + ". " + advice)))
                .orElseGet(() -> Words.suggest(
                        key, accepted.stream().map(Parameter::name).toList(), "keys"));
    }

    private static boolean takesRecipes(Parameter<?> parameter) {
        return parameter.parser().apply(Recipes.of(Kind.ROLE)).isPresent();
    }

    /** A method's name stands for that method at its defaults. */
    private static Object toRecipes(Object value) {
        if (value instanceof List<?> list) {
            return list.stream()
                    .map(item -> item == null ? null : toRecipes(item))
                    .toList();
        }
        if (value instanceof String name) {
            return Request.recipe(Map.of(Keys.METHOD.name(), name));
        }
        return value instanceof Map<?, ?> map ? Request.recipe(map) : value;
    }

    private static Map<String, Object> entries(@Nullable Map<?, ?> map) {
        Map<String, Object> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (map != null) {
            map.forEach((key, value) -> {
                if (value != null && entries.put(key.toString(), StoredValues.asList(value)) != null) {
                    throw new KithException(
                            "The key %s is given twice, in different letter case. Remove one.", Words.show(key));
                }
            });
        }
        return entries;
    }
}
