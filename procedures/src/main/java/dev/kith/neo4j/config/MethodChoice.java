package dev.kith.neo4j.config;

import dev.kith.method.Declaration;
import dev.kith.method.Kind;
import dev.kith.method.Method;
import dev.kith.method.Transfer;
import dev.kith.method.Words;
import dev.kith.registry.Families;
import dev.kith.registry.Family;
import dev.kith.registry.Registry;
import dev.kith.registry.RelationshipRegistry;
import dev.kith.runtime.KithException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the method that a configuration means by its model, its method or its kind. */
final class MethodChoice {
    private MethodChoice() {}

    static <M extends Method<?>> M of(Family<M> family, @Nullable Map<?, ?> map, Optional<Transfer> transfer) {
        Optional<Kind> kind = ConfigMaps.peek(map, Keys.KIND);
        Optional<String> named = ConfigMaps.peek(map, Keys.METHOD);
        M method = transfer.map(trained -> methodOf(trained, family, named))
                .or(() -> named)
                .map(name -> family.find(name).orElseThrow(() -> unknownMethod(family, name)))
                .or(() -> kind.map(wanted -> family.defaultFor(wanted).orElseThrow(() -> noMethodOf(wanted, family))))
                .orElse(family.methods().get(0));
        Declaration declaration = method.declaration();
        if (kind.isPresent() && kind.get() != declaration.kind() && !declaration.takes(Keys.KIND)) {
            throw new KithException(
                    "%s is %s, but kind is '%s'. Leave one of them out; kith.methods() gives each method's kind.",
                    declaration.name(),
                    declaration.kind() == Kind.OTHER
                            ? "of neither kind"
                            : "a " + Words.of(declaration.kind()) + " method",
                    Words.of(kind.get()));
        }
        return method;
    }

    private static String methodOf(Transfer trained, Family<?> family, Optional<String> named) {
        if (!trained.job().equals(family.job())) {
            throw new KithException("The model is for kith.%s, not for kith.%s.", trained.job(), family.job());
        }
        if (named.filter(name -> !name.strip().equalsIgnoreCase(trained.method()))
                .isPresent()) {
            throw new KithException(
                    "The model is one of %s, not of %s. Leave method out.", trained.method(), Words.show(named.get()));
        }
        return trained.method();
    }

    /** The jobs on the same entities. */
    private static List<Family<?>> siblings(Family<?> family) {
        return RelationshipRegistry.ALL.contains(family) ? RelationshipRegistry.ALL : Registry.ALL;
    }

    private static KithException noMethodOf(Kind kind, Family<?> family) {
        String jobs = siblings(family).stream()
                .filter(other -> other.defaultFor(kind).isPresent())
                .map(other -> "kith." + other.job())
                .collect(Collectors.joining(" or "));
        return new KithException(
                "kith.%s has no %s method. Leave kind out, or call %s.", family.job(), Words.of(kind), jobs);
    }

    private static String suggestMethod(Family<?> family, String name) {
        return Families.ALL.stream()
                .filter(other -> family.find(name).isEmpty() && other.find(name).isPresent())
                .findFirst()
                .map(other -> "Did you mean " + Words.show(name) + ", a method of kith." + other.job() + "?")
                .orElseGet(() -> Words.suggest(name, family.names(), "methods"));
    }

    private static KithException unknownMethod(Family<?> family, String name) {
        String advice = Stream.concat(siblings(family).stream(), Families.ALL.stream())
                .filter(other -> other.find(name).isPresent())
                .findFirst()
                .map(other -> "It is a method of kith." + other.job() + ".")
                .orElseGet(() -> suggestMethod(family, ForeignNames.translateMethod(name)));
        return new KithException("kith.%s has no method %s. %s", family.job(), Words.show(name), advice);
    }
}
