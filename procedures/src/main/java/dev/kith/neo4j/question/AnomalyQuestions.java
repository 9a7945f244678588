package dev.kith.neo4j.question;

import static org.neo4j.procedure.Mode.READ;

import dev.kith.analysis.anomaly.Anomalies;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Words;
import dev.kith.neo4j.call.ProcedureContext;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.projection.Targets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.NotThreadSafe;
import org.neo4j.procedure.Procedure;

/** The procedure that finds odd nodes. */
public class AnomalyQuestions extends ProcedureContext {
    private enum Sought {
        ROLE,
        COMMUNITY,
        BOTH;

        Set<Kind> kinds() {
            return switch (this) {
                case ROLE -> Set.of(Kind.ROLE);
                case COMMUNITY -> Set.of(Kind.COMMUNITY);
                case BOTH -> Set.of(Kind.ROLE, Kind.COMMUNITY);
            };
        }
    }

    private static final Parameter<Sought> KIND = Parameter.choice("kind", Sought.class)
            .withDefault(Sought.BOTH)
            .describedAs("'role' finds nodes of odd structure, and 'community' those whose neighbours do not belong"
                    + " together.");
    private static final Parameter<Integer> TOP_K =
            Parameter.integer("topK", 1, Integer.MAX_VALUE).withDefault(100).describedAs("The most nodes to yield.");

    static final Question ANOMALIES =
            new Question("kith.anomalies", List.of(KIND, TOP_K, Keys.TARGET_LABELS, Keys.TARGET_NODES));

    /** {@code score} is the higher of the two, and {@code kind} says which. One that was not asked for is null. */
    public record Anomaly(
            Node node,
            double score,
            String kind,
            long degree,
            @Nullable Double roleScore,
            @Nullable Double communityScore,
            String reason,
            List<String> warnings) {}

    @NotThreadSafe
    @Procedure(name = "kith.anomalies", mode = READ)
    @Description("The nodes that are least like others of their degree, oddest first, each with its reason.")
    public Stream<Anomaly> anomalies(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return ANOMALIES.stream(this, graph, config, AnomalyQuestions::oddest);
    }

    private static Stream<Anomaly> oddest(Inquiry inquiry) {
        Config config = inquiry.config();
        Set<Kind> kinds = config.get(KIND).kinds();
        Targets.validate(config, inquiry.source());
        Input input = inquiry.load(size -> Anomalies.bytes(size, kinds) + RankedRows.BYTES_PER_NODE * size.nodes());
        int[] targets = Targets.of(config, inquiry.source().nodes());
        Anomalies found = new Anomalies(input, kinds, inquiry.job());
        return RankedRows.of(
                inquiry,
                targets,
                found::score,
                config.get(TOP_K),
                (stored, node, warnings) -> new Anomaly(
                        stored,
                        found.score(node),
                        Words.of(found.kind(node)),
                        found.degree(node),
                        found.score(node, Kind.ROLE).orElse(null),
                        found.score(node, Kind.COMMUNITY).orElse(null),
                        found.reason(node),
                        warnings));
    }
}
