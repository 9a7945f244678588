package dev.kith.analysis.evaluation;

import static dev.kith.method.CommonKeys.FEATURE_PROPERTIES;

import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Trait;
import dev.kith.method.Words;
import dev.kith.registry.Recipes;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.CaseUtils;

/**
 * Where to start on a task when there are no labels to measure with. That homophily calls for communities, and that
 * only roles carry over to another graph, is from Rossi et al. (TKDD 2020); the rest follows from how the methods work.
 */
public record Advice(Candidate candidate, String reason) {
    /** What the vectors are for. */
    private enum Task {
        CLASSIFICATION,
        LINK_PREDICTION,
        CLUSTERING,
        TRANSFER,
        ALIGNMENT,
        ENTITY_RESOLUTION,
        GRAPH_SIMILARITY,
        ANOMALIES,
        VISUALIZATION;

        /** As users type it. */
        String title() {
            return CaseUtils.toCamelCase(name(), false, '_');
        }
    }

    public static final Parameter<String> TASK = Parameter.of(
                    "task",
                    Arrays.stream(Task.values())
                            .map(task -> Words.show(task.title()))
                            .collect(Collectors.joining(", ", "one of ", "")),
                    value -> find(value.toString().strip()).map(Task::title))
            .withDefault(Task.CLASSIFICATION.title())
            .describedAs("Without labelProperty: what the vectors are for.");

    /** The best first. A method that needs features or times is named only if there are any. */
    public static List<Advice> on(Config config, boolean hasTimes) {
        List<String> features = config.get(FEATURE_PROPERTIES);
        List<Advice> advice = on(find(config.get(TASK)).orElseThrow())
                .filter(one -> hasTimes || !one.declaration().has(Trait.NEEDS_TIMES))
                .filter(one -> !features.isEmpty() || !one.declaration().has(Trait.NEEDS_FEATURES))
                .toList();
        if (features.isEmpty()) {
            return advice;
        }
        if (advice.stream().noneMatch(one -> one.declaration().takes(FEATURE_PROPERTIES))) {
            throw new KithException(
                    "No method advised for %s reads featureProperties. Leave them out.", Words.show(config.get(TASK)));
        }
        return advice.stream().map(one -> one.reading(features)).toList();
    }

    private static Stream<Advice> on(Task task) {
        Candidate community = Candidate.of(Recipes.of(Kind.COMMUNITY));
        Candidate role = Candidate.of(Recipes.of(Kind.ROLE));
        return switch (task) {
            case CLASSIFICATION ->
                Stream.of(
                        of("sgc", "If linked nodes tend to share their class, and the features bear on it."),
                        new Advice(
                                community,
                                "If linked nodes tend to share their class, as with topics or interests. Give a"
                                        + " labelProperty to measure that."),
                        new Advice(role, "If the class is what a node does, as with hubs, brokers or bots."));
            case LINK_PREDICTION ->
                Stream.of(
                        new Advice(
                                community,
                                "Most new links join nodes that are close already. Measure it with"
                                        + " kith.evaluate.linkPrediction."),
                        of("ctdne", "Follows relationships in the order of their times."),
                        of("sgc", "If nodes with like features link, which also serves nodes with few links."),
                        new Advice(
                                Candidate.mixed(community, role),
                                "If links join nodes that complement each other, or that lie far apart."));
            case CLUSTERING ->
                Stream.of(
                        new Advice(
                                community, "Groups nodes that are densely linked; kith.communities does it directly."),
                        of("sgc", "Groups nodes that are close and have like features."),
                        new Advice(role, "Groups nodes that do the same job; kith.roles does it directly."));
            case TRANSFER ->
                Stream.of(
                        new Advice(
                                role,
                                "Only roles mean the same in another graph, and these vectors are comparable as they are."),
                        of("deepGL", "Learns richer structural features: train it on one graph, and apply its model."));
            case ALIGNMENT ->
                Stream.of(of(
                        "xNetMF", "Two graphs share structure, but no communities. kith.align matches their nodes."));
            case ENTITY_RESOLUTION ->
                Stream.of(
                        of("node2bits", "One entity's identities behave alike, and are seldom linked to each other."));
            case GRAPH_SIMILARITY ->
                Stream.of(
                        new Advice(
                                role,
                                "Graphs are alike if they hold the same roles. kith.subgraphs.embed.stream gives a vector for each."));
            case ANOMALIES ->
                Stream.of(
                        new Advice(role, "Shows nodes whose structure is rare. kith.anomalies ranks them."),
                        new Advice(community, "Shows nodes that do not fit among their neighbours."));
            case VISUALIZATION ->
                Stream.of(
                        new Advice(community, "Shows the graph's regions. kith.plot draws it."),
                        new Advice(role, "Shows which sorts of node there are."));
        };
    }

    private static Optional<Task> find(String title) {
        return Arrays.stream(Task.values())
                .filter(task -> task.title().equalsIgnoreCase(title))
                .findFirst();
    }

    private static Advice of(String method, String reason) {
        return new Advice(Candidate.of(Recipes.of(method)), reason);
    }

    private Declaration declaration() {
        return candidate.recipe().method().declaration();
    }

    private Advice reading(List<String> features) {
        return declaration().takes(FEATURE_PROPERTIES)
                ? new Advice(Candidate.of(candidate.recipe().with(FEATURE_PROPERTIES, features)), reason)
                : this;
    }
}
