package dev.kith.neo4j.question;

import static dev.kith.method.CommonKeys.FEATURE_PROPERTIES;
import static org.neo4j.procedure.Mode.READ;

import dev.kith.analysis.evaluation.Advice;
import dev.kith.analysis.evaluation.Candidate;
import dev.kith.analysis.evaluation.Experiment;
import dev.kith.analysis.evaluation.LinkPrediction;
import dev.kith.analysis.evaluation.Outcome;
import dev.kith.analysis.evaluation.Protocol;
import dev.kith.analysis.evaluation.Recommender;
import dev.kith.analysis.evaluation.Score;
import dev.kith.method.ChosenVectors;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Recipe;
import dev.kith.method.Words;
import dev.kith.neo4j.call.ProcedureContext;
import dev.kith.neo4j.compat.Refusal;
import dev.kith.neo4j.config.ConfigMaps;
import dev.kith.neo4j.config.Keys;
import dev.kith.registry.Recipes;
import dev.kith.runtime.KithException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.NotThreadSafe;
import org.neo4j.procedure.Procedure;

/** The procedures that score embeddings on a task, and that choose one for it. */
public class EvaluationQuestions extends ProcedureContext {
    private static final Parameter<String> LABEL = CommonKeys.LABEL_PROPERTY.describedAs(
            "The property that holds the known classes, of any type; a list means several. It may be missing on some.");
    private static final Parameter<String> TARGET = Parameter.text("targetProperty")
            .describedAs("The property that holds the known numbers. It may be missing on some.");

    static final Question CLASSIFICATION = new Question(
                    "kith.evaluate.classification",
                    List.of(
                            LABEL.describedAs(LABEL.help() + " For relationships, the default is their type."),
                            KnownValues.ELEMENTS))
            .taking(VectorKeys.ALL)
            .taking(Protocol.KEYS)
            .withMemoryKeys("repeats", "sampleSize");
    static final Question REGRESSION = new Question("kith.evaluate.regression", List.of(TARGET, KnownValues.ELEMENTS))
            .taking(VectorKeys.ALL)
            .taking(Protocol.KEYS)
            .withMemoryKeys("repeats", "sampleSize");
    static final Question LINK_PREDICTION = new Question(
                    "kith.evaluate.linkPrediction", List.of(VectorKeys.KIND, VectorKeys.EMBEDDING))
            .taking(LinkPrediction.KEYS)
            .withMemoryKeys("repeats", "sampleSize");
    static final Question RECOMMEND = new Question("kith.recommend", List.of(LABEL, FEATURE_PROPERTIES, Advice.TASK))
            .taking(Protocol.KEYS)
            .withMemoryKeys("repeats", "sampleSize");

    /** {@code score} is micro-F1, and {@code spread} its standard error. */
    public record ClassificationRow(
            String method,
            double score,
            double spread,
            double macroF1,
            double accuracy,
            @Nullable Double rocAuc,
            boolean baseline,
            long examples,
            List<String> warnings) {}

    /** {@code score} is R². */
    public record RegressionRow(
            String method,
            double score,
            double spread,
            double rmse,
            double mae,
            boolean baseline,
            long examples,
            List<String> warnings) {}

    /** {@code score} is the area under the ROC curve. */
    public record LinkRow(
            String method,
            double score,
            double spread,
            double averagePrecision,
            boolean baseline,
            String split,
            long testLinks,
            List<String> warnings) {}

    /** Advice without labels has no figures. */
    public record Recommendation(
            String kind,
            String method,
            @Nullable Double score,
            @Nullable Double homophily,
            String reason,
            Map<String, Object> configuration,
            @Nullable Double spread,
            @Nullable String metric,
            boolean baseline,
            List<String> warnings) {}

    private record Scored<R>(String method, boolean isBaseline, R figures, int examples) {}

    @NotThreadSafe
    @Procedure(name = "kith.evaluate.classification", mode = READ)
    @Description("How well an embedding predicts the classes of nodes or relationships, beside trivial baselines.")
    public Stream<ClassificationRow> classification(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return CLASSIFICATION.answer(this, graph, config, EvaluationQuestions::classification);
    }

    @NotThreadSafe
    @Procedure(name = "kith.evaluate.regression", mode = READ)
    @Description("How well an embedding predicts a number on nodes or relationships, beside trivial baselines.")
    public Stream<RegressionRow> regression(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return REGRESSION.answer(this, graph, config, EvaluationQuestions::regression);
    }

    @NotThreadSafe
    @Procedure(name = "kith.evaluate.linkPrediction", mode = READ)
    @Description("How well an embedding predicts links that it has not seen, beside trivial baselines.")
    public Stream<LinkRow> linkPrediction(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        if (Refusal.plainly(() -> ConfigMaps.peek(config, CommonKeys.EMBEDDING_PROPERTY))
                .isPresent()) {
            throw Refusal.of(
                    new KithException("Stored vectors have seen the links that they would be tested on. Instead of"
                            + " embeddingProperty, give kind or embedding, such as embedding: {method: 'node2vec'}; it is"
                            + " then computed without those links."));
        }
        return LINK_PREDICTION.answer(this, graph, config, EvaluationQuestions::linkPrediction);
    }

    @NotThreadSafe
    @Procedure(name = "kith.recommend", mode = READ)
    @Description("Which embedding to use, best first: measured on labelProperty or, without one, advised for a task.")
    public Stream<Recommendation> recommend(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return RECOMMEND.answer(
                this, graph, config, inquiry -> inquiry.config().isGiven(LABEL) ? measured(inquiry) : advised(inquiry));
    }

    private static List<ClassificationRow> classification(Inquiry inquiry) {
        KnownValues known = new KnownValues(inquiry, LABEL, true);
        return compare(inquiry, known, known::classes, "majority").stream()
                .map(scored -> new ClassificationRow(
                        scored.method,
                        scored.figures.microF1().value(),
                        scored.figures.microF1().standardError(),
                        scored.figures.macroF1(),
                        scored.figures.accuracy(),
                        scored.figures.rocAuc().map(Score::value).orElse(null),
                        scored.isBaseline,
                        scored.examples,
                        warnings(inquiry)))
                .toList();
    }

    private static List<RegressionRow> regression(Inquiry inquiry) {
        KnownValues known = new KnownValues(inquiry, TARGET, false);
        return compare(inquiry, known, known::amounts, "mean").stream()
                .map(scored -> new RegressionRow(
                        scored.method,
                        scored.figures.rSquared().value(),
                        scored.figures.rSquared().standardError(),
                        scored.figures.rootMeanSquaredError(),
                        scored.figures.meanAbsoluteError(),
                        scored.isBaseline,
                        scored.examples,
                        warnings(inquiry)))
                .toList();
    }

    /** The chosen vectors, the degree, and a guess by that name. */
    private static <R> List<Scored<R>> compare(
            Inquiry inquiry, KnownValues known, Function<Input, Outcome<R>> outcome, String guess) {
        ChosenVectors vectors = VectorKeys.choose(inquiry.config(), Kind.COMMUNITY);
        Recipe degree = Recipes.of("degree");
        Input input = inquiry.load(
                size -> Experiment.bytes(size.nodes()) + Math.max(vectors.bytes(size), degree.bytes(size)));
        Experiment<R> experiment = new Experiment<>(
                outcome.apply(input),
                known.items(input),
                protocol(inquiry),
                inquiry.call()::reserveMore,
                inquiry.job());
        R chosen = vectors.recipe()
                .map(recipe -> experiment.score(recipe, input))
                .orElseGet(() -> experiment.score(input.features().rows(), vectors.describe()));
        int examples = experiment.exampleCount();
        List<Scored<R>> rows = new ArrayList<>(List.of(new Scored<>(vectors.describe(), false, chosen, examples)));
        if (input.graph().arcCount() > 0) {
            rows.add(new Scored<>(degree.name(), true, experiment.score(degree, input), examples));
        }
        rows.add(new Scored<>(guess, true, experiment.scoreGuess(), examples));
        return rows;
    }

    private static List<LinkRow> linkPrediction(Inquiry inquiry) {
        Config config = inquiry.config();
        Recipe recipe = VectorKeys.choose(config, Kind.COMMUNITY).recipe().orElseThrow();
        Input input = inquiry.load(size -> LinkPrediction.bytes(size, config) + recipe.bytes(size));
        LinkPrediction.Result result =
                LinkPrediction.evaluate(recipe, input, config, inquiry.call()::reserveMore, inquiry.job());
        return result.figures().stream()
                .map(figures -> new LinkRow(
                        figures.method(),
                        figures.rocAuc().value(),
                        figures.rocAuc().standardError(),
                        figures.averagePrecision(),
                        figures.isBaseline(),
                        Words.of(result.order()),
                        result.testLinks(),
                        warnings(inquiry)))
                .toList();
    }

    private static List<Recommendation> measured(Inquiry inquiry) {
        Config config = inquiry.config();
        if (config.isGiven(Advice.TASK)) {
            throw new KithException(
                    "labelProperty measures classification, and task is %s. Leave one of them out.",
                    Words.show(config.get(Advice.TASK)));
        }
        KnownValues known = new KnownValues(inquiry, LABEL, false);
        Recommender recommender = new Recommender(config.get(FEATURE_PROPERTIES));
        Input input = inquiry.load(size -> recommender.bytes(size, config));
        Recommender.Result result = recommender.rank(
                input, known.classes(input), protocol(inquiry), inquiry.call()::reserveMore, inquiry.job());
        return result.ranking().stream()
                .map(ranked -> new Recommendation(
                        ranked.candidate().kind(),
                        ranked.candidate().method(),
                        ranked.score().value(),
                        result.homophily().isPresent() ? result.homophily().getAsDouble() : null,
                        ranked.reason(),
                        configuration(ranked.candidate(), config),
                        ranked.score().standardError(),
                        result.metric(),
                        ranked.isBaseline(),
                        warnings(inquiry)))
                .toList();
    }

    /** It reads no relationship. */
    private static List<Recommendation> advised(Inquiry inquiry) {
        Config config = inquiry.config();
        Protocol.KEYS.stream().filter(config::isGiven).findFirst().ifPresent(key -> {
            throw new KithException("%s has no effect without labelProperty. Give one, or leave it out.", key.name());
        });
        KnownValues.requireOnNodes(config.get(FEATURE_PROPERTIES), inquiry);
        boolean hasTimes = inquiry.source().hasTimes();
        return Advice.on(config, hasTimes).stream()
                .map(advice -> new Recommendation(
                        advice.candidate().kind(),
                        advice.candidate().method(),
                        null,
                        null,
                        advice.reason(),
                        configuration(advice.candidate(), config),
                        null,
                        null,
                        false,
                        warnings(inquiry)))
                .toList();
    }

    /** With the call's seed, so that it gives the vectors that were scored. */
    private static Map<String, Object> configuration(Candidate candidate, Config config) {
        Map<String, Object> map = new TreeMap<>();
        ((Map<?, ?>) ConfigMaps.toCypher(candidate.recipe())).forEach((key, value) -> map.put(key.toString(), value));
        if (config.isGiven(Keys.RANDOM_SEED)) {
            map.put(Keys.RANDOM_SEED.name(), config.get(Keys.RANDOM_SEED));
        }
        return map;
    }

    /** The default seed gives the splits of the seeds 0, 1 and so on, which the published scores use. */
    private static Protocol protocol(Inquiry inquiry) {
        return new Protocol(inquiry.config(), inquiry.job().seed() - Config.DEFAULTS.get(Keys.RANDOM_SEED));
    }

    private static List<String> warnings(Inquiry inquiry) {
        return inquiry.job().warnings();
    }
}
