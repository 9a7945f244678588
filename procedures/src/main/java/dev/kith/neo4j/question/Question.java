package dev.kith.neo4j.question;

import dev.kith.method.Config;
import dev.kith.method.MemoryKeys;
import dev.kith.method.Parameter;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.call.ProcedureContext;
import dev.kith.neo4j.compat.Refusal;
import dev.kith.neo4j.config.ConfigMaps;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.pipeline.Sources;
import dev.kith.neo4j.projection.Source;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A procedure of the form {@code (graph, config)} that is no job with modes: it reads, stores nothing, and yields a few
 * rows. It declares its keys here, and {@link #answer} does the rest.
 *
 * @param keys its own; {@code concurrency} and {@code randomSeed} are always accepted
 * @param memoryKeys the names of those integer keys that its memory grows with
 */
public record Question(String procedure, List<Parameter<?>> keys, List<String> memoryKeys) {
    Question(String procedure, List<Parameter<?>> keys) {
        this(procedure, keys, List.of());
    }

    /** Those that the reference lists. */
    public static List<Question> all() {
        return List.of(
                DiagnoseQuestion.DIAGNOSE,
                RoleQuestions.VERIFY,
                RoleQuestions.GRAPH,
                CommunityQuestions.LOCAL,
                CommunityQuestions.EVALUATE,
                CommunityQuestions.GRAPH,
                PlotQuestions.PLOT,
                SimilarQuestion.SIMILAR,
                AlignQuestion.ALIGN,
                EvaluationQuestions.RECOMMEND,
                EvaluationQuestions.CLASSIFICATION,
                EvaluationQuestions.REGRESSION,
                EvaluationQuestions.LINK_PREDICTION,
                AnomalyQuestions.ANOMALIES,
                DynamicsQuestions.OVERVIEW,
                DynamicsQuestions.STREAM);
    }

    Question taking(List<Parameter<?>> more) {
        return new Question(
                procedure, Stream.concat(keys.stream(), more.stream()).toList(), memoryKeys);
    }

    Question withMemoryKeys(String... names) {
        return new Question(procedure, keys, List.of(names));
    }

    /** Checks the configuration and opens the call. Its memory is released when {@code work} returns. */
    <T> Stream<T> answer(
            ProcedureContext context, Object graph, Map<String, Object> map, Function<Inquiry, List<T>> work) {
        return stream(context, graph, map, inquiry -> work.apply(inquiry).stream());
    }

    /** As {@link #answer}, for {@link Rows}, which keep the memory until the client has read them. */
    <T> Stream<T> stream(
            ProcedureContext context, Object graph, Map<String, Object> map, Function<Inquiry, Stream<T>> work) {
        return stream(context, graph, graph, map, work);
    }

    /** For work that opens a second graph, whose limit on threads must hold as well. */
    <T> Stream<T> stream(
            ProcedureContext context,
            Object graph,
            Object second,
            Map<String, Object> map,
            Function<Inquiry, Stream<T>> work) {
        return Refusal.plainly(() -> {
            Config config = ConfigMaps.parse(
                    map,
                    taking(List.of(Keys.CONCURRENCY, Keys.RANDOM_SEED)).keys,
                    procedure,
                    key -> ConfigMaps.find(Keys.PROJECTION, key)
                            .map(found -> "It belongs in the projection, which is the first argument."));
            try (Call call = Call.open(context, procedure, config, graph, second)) {
                Source source = Sources.open(graph, call);
                call.reservation.setKeysToLower(bytes -> Stream.concat(
                                findRaisedMemoryKeys(config),
                                MemoryKeys.findInRecipes(config, source.leastSize(), bytes))
                        .toList());
                return work.apply(new Inquiry(config, source));
            }
        });
    }

    /** Those that were given a value above their default, or that have no default. */
    private Stream<String> findRaisedMemoryKeys(Config config) {
        return keys.stream()
                .filter(key -> memoryKeys.contains(key.name())
                        && config.find(key).orElse(null) instanceof Integer value
                        && value > (key.fallback() instanceof Integer fallback ? fallback : 0))
                .map(Parameter::name);
    }
}
