package dev.kith.registry;

import dev.kith.method.Kind;
import dev.kith.method.Method;
import java.util.List;
import java.util.Optional;

/** The methods of one job. The first is its default, and the first of each kind the default for that kind. */
public record Family<M extends Method<?>>(String job, List<M> methods) {
    /** Ignores letter case. */
    public Optional<M> find(String name) {
        return methods.stream()
                .filter(method -> method.declaration().name().equalsIgnoreCase(name.strip()))
                .findFirst();
    }

    public Optional<M> defaultFor(Kind kind) {
        return methods.stream()
                .filter(method -> method.declaration().kind() == kind && kind != Kind.OTHER)
                .findFirst();
    }

    public List<String> names() {
        return methods.stream().map(method -> method.declaration().name()).toList();
    }
}
