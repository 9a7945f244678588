package dev.kith.neo4j.question;

import static org.neo4j.procedure.Mode.READ;

import dev.kith.analysis.diagnosis.Diagnosis;
import dev.kith.method.ChosenVectors;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Size;
import dev.kith.method.Words;
import dev.kith.neo4j.call.ProcedureContext;
import dev.kith.runtime.KithException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.NotThreadSafe;
import org.neo4j.procedure.Procedure;

/** Tells which kind an embedding is. */
public class DiagnoseQuestion extends ProcedureContext {
    static final Question DIAGNOSE = new Question("kith.diagnose", VectorKeys.ALL);

    /** The scores run from 0, which is chance, to 1. */
    public record Finding(
            String verdict,
            double communityScore,
            double roleScore,
            String explanation,
            long nodesSampled,
            List<String> warnings) {}

    @NotThreadSafe
    @Procedure(name = "kith.diagnose", mode = READ)
    @Description("Whether the vectors in embeddingProperty, Kith's or not, hold communities, roles, both or neither.")
    public Stream<Finding> diagnose(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return DIAGNOSE.answer(this, graph, config, inquiry -> List.of(finding(inquiry)));
    }

    private static Finding finding(Inquiry inquiry) {
        if (VectorKeys.ALL.stream().noneMatch(inquiry.config()::isTyped)) {
            throw new KithException("kith.diagnose needs embeddingProperty, the node property that holds the vectors.");
        }
        ChosenVectors chosen = VectorKeys.choose(inquiry.config(), Kind.COMMUNITY);
        Input input = inquiry.load(chosen::bytes);
        float[][] vectors = chosen.rows(input, inquiry.job());
        int width = ChosenVectors.width(vectors);
        inquiry.call()
                .reserveMore(
                        Diagnosis.bytes(Size.of(input.graph(), inquiry.job().threads()), width));
        Diagnosis diagnosis = Diagnosis.of(input.graph(), vectors, inquiry.job());
        return new Finding(
                Words.of(diagnosis.best().verdict()),
                diagnosis.best().community(),
                diagnosis.best().role(),
                diagnosis.explanation(),
                diagnosis.nodesSampled(),
                inquiry.job().warnings());
    }
}
