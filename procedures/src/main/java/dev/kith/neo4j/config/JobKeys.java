package dev.kith.neo4j.config;

import dev.kith.method.CommonKeys;
import dev.kith.method.Declaration;
import dev.kith.method.Method;
import dev.kith.method.Parameter;
import dev.kith.method.Trait;
import dev.kith.method.Words;
import dev.kith.registry.Families;
import dev.kith.registry.Family;
import dev.kith.registry.Registry;
import dev.kith.registry.RelationshipRegistry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The keys that one method takes in one mode of a job, and advice on those that it does not. */
public record JobKeys(Family<?> family, Declaration method, Mode mode) {
    /** A key of some modes that only some jobs or methods have. */
    private record Restriction(Parameter<?> key, Predicate<JobKeys> allows, String advice) {}

    private static final List<Restriction> RESTRICTIONS = List.of(
            new Restriction(
                    Keys.MEMBERSHIP_PROPERTY,
                    call -> call.method.has(Trait.SOFT),
                    "Only soft methods give memberships; leave it out."),
            new Restriction(
                    Keys.MUTATE_PROPERTY,
                    call -> !RelationshipRegistry.ALL.contains(call.family),
                    "A named graph keeps no properties of relationships; use writeProperty."),
            new Restriction(Keys.EXPLAIN, call -> call.family.equals(Registry.ROLES), "It belongs to kith.roles."),
            new Restriction(
                    Keys.ONLY_MISSING, call -> call.family.equals(Registry.EMBED), "It belongs to kith.embed.write."));

    /** Whether any job or method takes it. */
    public static boolean isKey(String key) {
        return Stream.concat(
                        Stream.of(Keys.EVERY_JOB, Mode.ESTIMATE.keys),
                        Families.ALL.stream()
                                .flatMap(family -> family.methods().stream())
                                .map(method -> method.declaration().parameters()))
                .anyMatch(parameters -> ConfigMaps.find(parameters, key).isPresent());
    }

    /** The keys without which a method cannot run. */
    public static List<Parameter<?>> needs(Declaration method) {
        List<Parameter<?>> keys = new ArrayList<>();
        if (method.has(Trait.NEEDS_FEATURES)) {
            keys.add(CommonKeys.FEATURE_PROPERTIES);
        }
        if (method.has(Trait.NEEDS_CLASSES)) {
            keys.add(CommonKeys.LABEL_PROPERTY);
        }
        if (method.has(Trait.NEEDS_TIMES)) {
            keys.add(Keys.TIME_PROPERTY);
        }
        return keys;
    }

    List<Parameter<?>> accepted() {
        return Stream.of(Keys.EVERY_JOB, method.parameters(), mode.keys)
                .flatMap(List::stream)
                .filter(key -> restriction(key.name()).isEmpty())
                .toList();
    }

    /** For a key that is not accepted here; nothing if it is unknown. */
    Optional<String> whereItBelongs(String key) {
        if (ConfigMaps.find(Keys.PROJECTION, key).isPresent()) {
            return Optional.of(
                    "It belongs in the projection: the first argument, or the map given to kith.graph.project.");
        }
        return restriction(key).or(() -> otherModes(key)).or(() -> otherMethods(key));
    }

    private Optional<String> restriction(String key) {
        return RESTRICTIONS.stream()
                .filter(rule -> rule.key.name().equalsIgnoreCase(key) && !rule.allows.test(this))
                .map(Restriction::advice)
                .findFirst();
    }

    private Optional<String> otherModes(String key) {
        String modes = Arrays.stream(Mode.values())
                .filter(other -> other != Mode.ESTIMATE
                        && ConfigMaps.find(other.keys, key).isPresent())
                .map(other -> "kith." + family.job() + "." + Words.of(other))
                .collect(Collectors.joining(" and "));
        return modes.isEmpty()
                ? Optional.empty()
                : Optional.of("It belongs to " + modes + ", not to " + Words.of(mode) + ".");
    }

    private Optional<String> otherMethods(String key) {
        String methods = family.methods().stream()
                .map(Method::declaration)
                .filter(other -> ConfigMaps.find(other.parameters(), key).isPresent())
                .map(Declaration::name)
                .collect(Collectors.joining(", "));
        String own = method.parameters().stream().map(Parameter::name).collect(Collectors.joining(", "));
        return methods.isEmpty()
                ? Optional.empty()
                : Optional.of("It belongs to " + methods + ". Set method to one of those, or use the keys of "
                        + method.name() + ": " + own + ".");
    }
}
