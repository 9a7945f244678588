package dev.kith.analysis.evaluation;

import static dev.kith.method.CommonKeys.FEATURE_PROPERTIES;

import com.google.errorprone.annotations.FormatMethod;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Recipe;
import dev.kith.method.Size;
import dev.kith.method.Words;
import dev.kith.registry.Recipes;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds the embedding that predicts a label best, by scoring one fast method of each kind, and pairs of them, in one
 * {@link Experiment}. Each is computed once, and only the examples' vectors are kept.
 *
 * <p>The best is the simplest candidate that no other clearly beats, and of equally simple ones that with the highest
 * score. The next is chosen in the same way from the rest.
 */
public final class Recommender {
    /** Where one class has this share, always guessing it is hard to beat at micro-F1, however useful the vectors. */
    private static final double LOPSIDED = 0.9;

    private static final int FEW_RARE_EXAMPLES = 20;

    /** From the simplest up. */
    private enum Effort {
        GUESS,
        DEGREE,
        FEATURES,
        EMBEDDING,
        COMBINATION;

        boolean isBaseline() {
            return this == GUESS || this == DEGREE || this == FEATURES;
        }
    }

    /** A candidate in its place. */
    public record Ranked(Candidate candidate, boolean isBaseline, Score score, String reason) {}

    /** {@code metric} names the scores. */
    public record Result(List<Ranked> ranking, String metric, OptionalDouble homophily) {}

    /** {@code reads} says what a model sees of a node, in words that follow "from". */
    private record Plan(Candidate candidate, Effort effort, String reads, List<Plan> parts) {}

    private record Tried(Plan plan, Score score) {
        String name() {
            return plan.parts.isEmpty()
                    ? plan.candidate.method()
                    : plan.parts.stream().map(part -> part.candidate.method()).collect(Collectors.joining(" with "));
        }
    }

    private final List<Plan> plans = new ArrayList<>();

    public Recommender(List<String> featureProperties) {
        plan(Candidate.MAJORITY, Effort.GUESS, "the sizes of the classes alone");
        plan(Candidate.of("role", Recipes.of("degree")), Effort.DEGREE, "a node's degree alone");
        Plan community = plan(Candidate.of(Recipes.of(Kind.COMMUNITY)), Effort.EMBEDDING, "where a node lies");
        Plan role = plan(Candidate.of(Recipes.of(Kind.ROLE)), Effort.EMBEDDING, "the structure around a node");
        combine(community, role, "where a node lies and the structure around it");
        if (!featureProperties.isEmpty()) {
            Recipe raw = Recipes.of("features").with(FEATURE_PROPERTIES, featureProperties);
            Recipe diffused = Recipes.of("sgc").with(FEATURE_PROPERTIES, featureProperties);
            Plan features = plan(Candidate.of("features", raw), Effort.FEATURES, "a node's own features");
            plan(Candidate.of(diffused), Effort.EMBEDDING, "the features of a node and of those near it");
            combine(features, community, "a node's features and where it lies");
            combine(features, role, "a node's features and the structure around it");
        }
    }

    /** Beside what {@code reserveMore} hears of. */
    public long bytes(Size size, Config config) {
        long examples = Math.min(size.nodes(), config.get(Protocol.SAMPLE_SIZE));
        long kept = 0;
        long peak = 0;
        for (Plan plan : plans) {
            if (plan.parts.isEmpty() && plan.effort != Effort.GUESS) {
                Recipe recipe = plan.candidate.recipe();
                peak = Math.max(peak, kept + recipe.bytes(size));
                kept += Bytes.matrix(examples, recipe.width().orElse(size.featureWidth()));
            }
        }
        return Experiment.bytes(size.nodes()) + Math.max(peak, kept);
    }

    public Result rank(Input input, Classes classes, Protocol protocol, LongConsumer reserveMore, Job job) {
        Experiment<Classes.Figures> experiment =
                new Experiment<>(classes, new Items.Nodes(input.graph().nodeCount()), protocol, reserveMore, job);
        double commonShare = classes.largestShare();
        long rare = Math.round((1 - commonShare) * experiment.exampleCount());
        if (commonShare >= LOPSIDED && rare < FEW_RARE_EXAMPLES) {
            job.warn(format(
                    "The rarer classes have only about %s among the %,d, so the scores are rough. Label more of them,"
                            + " or raise sampleSize if it leaves some out.",
                    Words.count(rare, "example"), experiment.exampleCount()));
        }
        Map<Plan, Table> tables = new HashMap<>();
        List<Classes.Figures> figures = new ArrayList<>();
        for (Plan plan : plans) {
            String name = plan.candidate.method();
            Table table = switch (plan.effort) {
                case GUESS -> Table.blank(experiment.exampleCount());
                case DEGREE, FEATURES, EMBEDDING ->
                    experiment.table(
                            plan.candidate
                                    .recipe()
                                    .runIgnoringOrigins(input, job)
                                    .rows(),
                            name);
                case COMBINATION ->
                    Table.sideBySide(plan.parts.stream().map(tables::get).toList());
            };
            tables.put(plan, table);
            figures.add(experiment.score(table, name));
        }
        boolean byArea = commonShare >= LOPSIDED && figures.get(0).rocAuc().isPresent();
        List<Tried> tried = IntStream.range(0, plans.size())
                .mapToObj(i -> new Tried(
                        plans.get(i),
                        byArea
                                ? figures.get(i).rocAuc().orElseThrow()
                                : figures.get(i).microF1()))
                .toList();
        List<Tried> order = bestFirst(tried);
        List<Ranked> ranking = order.stream()
                .map(one -> new Ranked(one.plan.candidate, one.plan.effort.isBaseline(), one.score, reason(one, order)))
                .toList();
        return new Result(ranking, byArea ? "rocAuc" : "microF1", Homophily.of(input.graph(), classes, job));
    }

    private Plan plan(Candidate candidate, Effort effort, String reads, Plan... parts) {
        Plan plan = new Plan(candidate, effort, reads, List.of(parts));
        plans.add(plan);
        return plan;
    }

    private void combine(Plan one, Plan other, String reads) {
        plan(Candidate.mixed(one.candidate, other.candidate), Effort.COMBINATION, reads, one, other);
    }

    private static List<Tried> bestFirst(List<Tried> tried) {
        List<Tried> rest = new ArrayList<>(tried);
        List<Tried> order = new ArrayList<>();
        while (!rest.isEmpty()) {
            Tried next = rest.stream()
                    .filter(one -> rest.stream().noneMatch(other -> other.score.clearlyBeats(one.score)))
                    .min(Comparator.comparing((Tried one) -> one.plan.effort)
                            .thenComparingDouble(one -> -one.score.value()))
                    .orElseThrow();
            rest.remove(next);
            order.add(next);
        }
        return order;
    }

    private static String reason(Tried one, List<Tried> order) {
        return judgement(one, order)
                + (one.plan.effort == Effort.GUESS
                        ? " A guess needs no vectors, so its configuration is that of degree, the cheapest."
                        : "");
    }

    private static String judgement(Tried one, List<Tried> order) {
        Tried best = order.get(0);
        if (one.equals(best)) {
            return verdict(best, order);
        }
        String standing = order.stream()
                .filter(other -> other.score.clearlyBeats(one.score))
                .findFirst()
                .map(other -> format("is %.3f behind %s", other.score.value() - one.score.value(), other.name()))
                .orElseGet(() -> format(
                        "ties with %s (%+.3f, within noise), and is no simpler",
                        best.name(), one.score.value() - best.score.value()));
        return format("Predicting from %s %s.", one.plan.reads, standing);
    }

    private static String verdict(Tried best, List<Tried> all) {
        return switch (best.plan.effort) {
            case GUESS ->
                "Nothing clearly beats this baseline, which always guesses the commonest class. Label more nodes, or"
                        + " give featureProperties that bear on the label.";
            case DEGREE, FEATURES ->
                format(
                        "No embedding clearly beats this baseline: the label is predicted as well from %s.",
                        best.plan.reads);
            case EMBEDDING, COMBINATION -> {
                Tried baseline = all.stream()
                        .filter(one -> one.plan.effort.isBaseline())
                        .max(Comparator.comparingDouble(one -> one.score.value()))
                        .orElseThrow();
                yield format(
                        "The label is best predicted from %s: %+.3f against the best baseline, %s.",
                        best.plan.reads, best.score.value() - baseline.score.value(), baseline.name());
            }
        };
    }

    @FormatMethod
    private static String format(String format, Object... arguments) {
        return String.format(Locale.ROOT, format, arguments);
    }
}
