package dev.kith.method;

import dev.kith.model.Model;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.List;
import java.util.Optional;

/**
 * What every model holds beside its method's own parts: the job, the method, every parameter in force, the seed, and
 * the kind of graph. With these fixed, a later change of defaults cannot change what a stored model does.
 */
public record Transfer(Model model) {
    private static final String CONFIG = "config.";

    /** The text of the model that a run has just learned. */
    public static String export(String jobName, Declaration method, Config config, Input input, Job job) {
        Model model = input.model();
        model.text("job", () -> jobName);
        model.text("method", method::name);
        model.text("seed", () -> Long.toString(job.seed()));
        for (Parameter<?> parameter : method.parameters()) {
            config.find(parameter).ifPresent(value -> model.texts(CONFIG + parameter.name(), () -> texts(value)));
        }
        new Transfer(model).requireLike(method, input);
        return model.text();
    }

    public String job() {
        return stored("job");
    }

    public String method() {
        return stored("method");
    }

    public long seed() {
        Optional<Long> seed = Parameter.whole(stored("seed"));
        model.require(seed.isPresent(), "seed");
        return seed.orElseThrow();
    }

    /** Adds the parameters of training, but for those that {@code given} has. */
    public Config configure(Declaration method, Config given) {
        Config config = given;
        for (Parameter<?> parameter : method.parameters()) {
            if (model.has(CONFIG + parameter.name()) && !given.isTyped(parameter)) {
                List<String> values = model.texts(CONFIG + parameter.name(), List::of);
                config = config.with(parameter, values.size() == 1 ? values.get(0) : values);
            }
        }
        return config;
    }

    /** Refuses a graph that lacks something which the model has learned to use, or that has more. */
    public void requireLike(Declaration method, Input input) {
        if (method.has(Trait.DIRECTION)) {
            requireSame("direction", input.graph().isDirected() ? "directed" : "undirected", "orientation");
        }
        if (method.has(Trait.WEIGHTS)) {
            requireSame(
                    "weights", input.graph().isWeighted() ? "weighted" : "unweighted", "relationshipWeightProperty");
        }
        requireSame("features", "with " + input.features().width() + " feature values a node", "featureProperties");
    }

    private void requireSame(String part, String here, String key) {
        String trained = model.text(part, () -> here);
        if (!trained.equals(here)) {
            throw new KithException(
                    "The model is for a graph that is %s, and this one is %s. Change %s to match, or train again.",
                    Words.show(trained), Words.show(here), key);
        }
    }

    private String stored(String part) {
        return model.text(part, () -> "");
    }

    private static List<String> texts(Object value) {
        return value instanceof List<?> list
                ? list.stream().map(Object::toString).toList()
                : List.of(value.toString());
    }
}
