package dev.kith.method;

import dev.kith.runtime.KithException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The checked values that a user gave. A parameter that was not given has its default. Immutable. */
public final class Config {
    public static final Config DEFAULTS = new Config(List.of());

    private record Given(String name, Object value) {}

    private final List<Given> given;

    private Config(List<Given> given) {
        this.given = given;
    }

    /** This configuration with one more value, which is parsed as if a user had typed it. */
    public Config with(Parameter<?> parameter, Object value) {
        List<Given> all = new ArrayList<>(given);
        all.add(0, new Given(parameter.name(), parameter.parse(value)));
        return new Config(all);
    }

    /** Whether it has a value other than its default. So the values in force can be passed in again, to no effect. */
    public boolean isGiven(Parameter<?> parameter) {
        return isTyped(parameter) && !find(parameter).equals(Optional.ofNullable(parameter.fallback()));
    }

    /** Whether it was named at all. */
    public boolean isTyped(Parameter<?> parameter) {
        return given.stream().anyMatch(entry -> entry.name.equals(parameter.name()));
    }

    /** The given value, else the default, else nothing. */
    @SuppressWarnings("unchecked") // Within one call, parameters of one name have one type.
    public <T> Optional<T> find(Parameter<T> parameter) {
        for (Given entry : given) {
            if (entry.name.equals(parameter.name())) {
                return Optional.of((T) entry.value);
            }
        }
        return Optional.ofNullable(parameter.fallback());
    }

    /** The embeddings that it was given to run, without those that they run in turn. */
    public List<Recipe> recipes() {
        return given.stream()
                .flatMap(entry -> entry.value instanceof List<?> list ? list.stream() : Stream.of(entry.value))
                .filter(Recipe.class::isInstance)
                .map(Recipe.class::cast)
                .toList();
    }

    public <T> T get(Parameter<T> parameter) {
        return find(parameter)
                .orElseThrow(() -> new KithException(
                        "%s is required, and must be %s. %s", parameter.name(), parameter.accepts(), parameter.help()));
    }
}
