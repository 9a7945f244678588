package dev.kith.neo4j.config;

import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Embedder;
import dev.kith.method.Kind;
import dev.kith.method.Method;
import dev.kith.method.Parameter;
import dev.kith.method.Recipe;
import dev.kith.method.Trait;
import dev.kith.method.Transfer;
import dev.kith.method.Words;
import dev.kith.model.Model;
import dev.kith.registry.Family;
import dev.kith.registry.Registry;
import dev.kith.runtime.KithException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A job's configuration map, checked against its mode and the declaration of its method.
 *
 * @param given the keys that the map itself holds, as against those that follow from them
 */
public record Request<M extends Method<?>>(
        M method, Mode mode, Config config, List<Parameter<?>> keys, Model model, List<Parameter<?>> given) {
    public static <M extends Method<?>> Request<M> parse(
            Family<M> family, Mode mode, @Nullable Map<String, Object> map) {
        Optional<Transfer> transfer = ConfigMaps.peek(map, Keys.MODEL).map(text -> new Transfer(Model.read(text)));
        M method = MethodChoice.of(family, map, transfer);
        Declaration declaration = method.declaration();
        requireTrainable(family, declaration, mode, transfer.isPresent());
        JobKeys jobKeys = new JobKeys(family, declaration, mode);
        List<Parameter<?>> keys = new ArrayList<>(jobKeys.accepted());
        Config typed = ConfigMaps.parse(map, keys, declaration.name(), jobKeys::whereItBelongs);
        Config config = typed.with(Keys.METHOD, declaration.name());
        if (declaration.kind() != Kind.OTHER) {
            config = config.with(Keys.KIND, ConfigMaps.peek(map, Keys.KIND).orElse(declaration.kind()));
        }
        if (transfer.isPresent()) {
            config = withModel(config, declaration, transfer.get());
        }
        method.validate(config);
        // The summary shows the keys that the model stands for, and not its long text.
        keys.remove(Keys.MODEL);
        Request<M> request = new Request<>(
                method,
                mode,
                config,
                keys,
                transfer.map(Transfer::model).orElseGet(Model::blank),
                keys.stream().filter(typed::isTyped).toList());
        request.requireDistinctOutputs();
        return request;
    }

    /** An embedding's map within another configuration. */
    static Recipe recipe(Map<?, ?> map) {
        Embedder method = MethodChoice.of(Registry.EMBED, map, Optional.empty());
        Declaration declaration = method.declaration();
        List<Parameter<?>> keys = new ArrayList<>(List.of(Keys.METHOD, Keys.KIND));
        keys.addAll(declaration.parameters());
        keys.removeIf(key -> key.name().equals(CommonKeys.EMBEDDING_PROPERTY.name()));
        Config config = ConfigMaps.parse(map, keys, declaration.name(), key -> {
            if (key.equalsIgnoreCase(CommonKeys.EMBEDDING_PROPERTY.name()) || key.equalsIgnoreCase(Keys.MODEL.name())) {
                return Optional.of(
                        "Store those vectors first, and name them with {method: 'features', featureProperties: ...}.");
            }
            return ConfigMaps.find(Keys.EVERY_JOB, key).isPresent()
                            || ConfigMaps.find(Mode.ESTIMATE.keys, key).isPresent()
                    ? Optional.of("It belongs in the outer map.")
                    : new JobKeys(Registry.EMBED, declaration, Mode.STREAM).whereItBelongs(key);
        });
        method.validate(config);
        JobKeys.needs(declaration).stream()
                .filter(key -> !Keys.PROJECTION.contains(key))
                .forEach(key -> require(declaration, key, config));
        return new Recipe(method, config);
    }

    public boolean gives(Parameter<?> key) {
        return given.contains(key);
    }

    /** The properties to store: the main one, then that for memberships if asked for. None in some modes. */
    public List<String> outputProperties() {
        Optional<String> main = switch (mode) {
            case MUTATE -> Optional.of(config.get(Keys.MUTATE_PROPERTY));
            case WRITE -> Optional.of(config.get(Keys.WRITE_PROPERTY));
            case STREAM, STATS, TRAIN, ESTIMATE -> config.find(Keys.WRITE_PROPERTY);
        };
        return main.isEmpty()
                ? List.of()
                : Stream.concat(main.stream(), config.find(Keys.MEMBERSHIP_PROPERTY).stream())
                        .toList();
    }

    public void requireNeeds(Selection selection) {
        for (Parameter<?> key : JobKeys.needs(method.declaration())) {
            require(method.declaration(), key, Keys.PROJECTION.contains(key) ? selection.config() : config);
        }
    }

    private static void require(Declaration method, Parameter<?> key, Config config) {
        if (config.find(key).filter(value -> !List.of().equals(value)).isEmpty()) {
            throw new KithException(
                    "%s needs %s in the %s. %s",
                    method.name(),
                    key.name(),
                    Keys.PROJECTION.contains(key) ? "projection" : "configuration",
                    key.help());
        }
    }

    /** The node properties that the method's keys name. Such a key ends in Property or Properties; a model reads only features. */
    public List<String> propertiesNamed() {
        return propertiesNamed(method.declaration(), config, model.isGiven() ? "featureProperties" : ".*Propert(y|ies)")
                .toList();
    }

    private static Stream<String> propertiesNamed(Declaration method, Config config, String keyPattern) {
        Stream<String> own = method.parameters().stream()
                .filter(key -> key.name().matches(keyPattern))
                .flatMap(key -> config.find(key).stream())
                .flatMap(value -> value instanceof List<?> names ? names.stream() : Stream.of(value))
                .map(Object::toString);
        return Stream.concat(
                own,
                config.recipes().stream()
                        .flatMap(part -> propertiesNamed(part.method().declaration(), part.config(), keyPattern)));
    }

    /** Refuses to store a result over something that the call reads. */
    public void requireNotInput(List<String> inputs) {
        for (String output : outputProperties()) {
            if (inputs.contains(output)) {
                throw new KithException(
                        "This call reads the property %s, so storing the result there would destroy its own input."
                                + " Choose another property.",
                        Words.show(output));
            }
        }
    }

    private void requireDistinctOutputs() {
        List<String> outputs = outputProperties();
        if (outputs.stream().distinct().count() < outputs.size()) {
            throw new KithException(
                    "membershipProperty is %s, like the result itself. Give it another name.",
                    Words.show(outputs.get(0)));
        }
    }

    private static void requireTrainable(Family<?> family, Declaration method, Mode mode, boolean hasModel) {
        if (mode == Mode.TRAIN && hasModel) {
            throw new KithException("train makes a new model. Leave model out, or apply it in another mode.");
        }
        if ((mode == Mode.TRAIN || hasModel) && !method.has(Trait.TRANSFERS)) {
            throw new KithException(
                    "%s has no model, since its results do not carry over to another graph. These do: %s.",
                    method.name(),
                    family.methods().stream()
                            .map(Method::declaration)
                            .filter(other -> other.has(Trait.TRANSFERS))
                            .map(Declaration::name)
                            .collect(Collectors.joining(", ")));
        }
    }

    private static Config withModel(Config given, Declaration method, Transfer trained) {
        for (Parameter<?> key : method.parameters()) {
            if (given.isTyped(key) && !key.name().equals(CommonKeys.FEATURE_PROPERTIES.name())) {
                throw new KithException(
                        "%s cannot be given with a model. The model fixes it: leave it out, or train again.",
                        key.name());
            }
        }
        return trained.configure(method, given).with(Keys.RANDOM_SEED, trained.seed());
    }
}
