package dev.kith.neo4j.question;

import static org.neo4j.procedure.Mode.READ;

import dev.kith.analysis.plot.Plot;
import dev.kith.analysis.plot.Values;
import dev.kith.method.ChosenVectors;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.neo4j.call.ProcedureContext;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.projection.Nodes;
import dev.kith.neo4j.projection.PropertyReader;
import dev.kith.neo4j.projection.Targets;
import dev.kith.neo4j.value.StoredValues;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.NotThreadSafe;
import org.neo4j.procedure.Procedure;

/** The procedure that draws an embedding. */
public class PlotQuestions extends ProcedureContext {
    static final Question PLOT = new Question("kith.plot", VectorKeys.ALL)
            .taking(Plot.KEYS)
            .taking(List.of(Keys.TARGET_LABELS, Keys.TARGET_NODES))
            .withMemoryKeys("limit");

    /** {@code nodesSkipped} have no vector. */
    public record Drawing(long nodesDrawn, long nodesSkipped, List<String> warnings, String svg) {}

    @NotThreadSafe
    @Procedure(name = "kith.plot", mode = READ)
    @Description("An SVG picture of an embedding, coloured by colorProperty.")
    public Stream<Drawing> plot(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return PLOT.answer(this, graph, config, inquiry -> List.of(drawing(inquiry)));
    }

    private static Drawing drawing(Inquiry inquiry) {
        Config config = inquiry.config();
        Plot plot = new Plot(config);
        ChosenVectors chosen = VectorKeys.choose(config, Kind.COMMUNITY);
        Targets.validate(config, inquiry.source());
        Input input = inquiry.load(size -> chosen.bytes(size) + 9 * size.nodes());
        int[] targets = existing(
                Targets.of(config, inquiry.source().nodes()), inquiry.source().nodes());
        Optional<Values> colours = values(inquiry, Plot.COLOR_PROPERTY);
        Optional<Values> captions = values(inquiry, Plot.CAPTION_PROPERTY);

        float[][] vectors = chosen.rows(input, inquiry.job());
        int width = ChosenVectors.width(vectors);
        inquiry.call()
                .reserveMore(plot.bytes(vectors.length, width, inquiry.job().threads()));
        Plot.Result result = plot.draw(input.graph(), vectors, targets, colours, captions, inquiry.job());
        return new Drawing(
                result.nodesDrawn(), result.nodesSkipped(), inquiry.job().warnings(), result.svg());
    }

    /** A named graph may hold nodes that have been deleted. */
    private static int[] existing(int[] targets, Nodes nodes) {
        boolean[] exists = new boolean[nodes.count()];
        nodes.read(targets, (node, stored, reader) -> exists[node] = true);
        return Arrays.stream(targets).filter(node -> exists[node]).toArray();
    }

    private static Optional<Values> values(Inquiry inquiry, Parameter<String> key) {
        return inquiry.config().find(key).map(property -> {
            Object[] stored = PropertyReader.values(property, inquiry.source());
            return new Values(
                    property, stored.length, node -> stored[node] == null ? null : StoredValues.asList(stored[node]));
        });
    }
}
