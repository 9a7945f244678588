package dev.kith.neo4j.question;

import static org.neo4j.procedure.Mode.READ;

import dev.kith.graph.Categories;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Parameter;
import dev.kith.method.Words;
import dev.kith.neo4j.call.ProcedureContext;
import dev.kith.neo4j.compat.Refusal;
import dev.kith.neo4j.config.ConfigMaps;
import dev.kith.neo4j.projection.LoadedInput;
import dev.kith.registry.Registry;
import dev.kith.role.RoleExplainer;
import dev.kith.role.equivalence.Equivalence;
import dev.kith.role.equivalence.Witness;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.NotThreadSafe;
import org.neo4j.procedure.Procedure;

/** The procedures that look at a stored role assignment. */
public class RoleQuestions extends ProcedureContext {
    private static final List<Equivalence> EQUIVALENCES = Registry.ROLES.methods().stream()
            .filter(Equivalence.class::isInstance)
            .map(Equivalence.class::cast)
            .toList();

    private static final Parameter<String> ROLE_PROPERTY = Parameter.text("roleProperty")
            .describedAs(
                    "The node property that holds the roles, as values of any type. Nodes without it are skipped.");
    private static final Parameter<Equivalence> EQUIVALENCE = Parameter.of(
                    "equivalence",
                    EQUIVALENCES.stream()
                            .map(method -> Words.show(method.declaration().name()))
                            .collect(Collectors.joining(", ", "one of ", "")),
                    value -> Registry.ROLES
                            .find(value.toString())
                            .filter(Equivalence.class::isInstance)
                            .map(Equivalence.class::cast))
            .describedAs("The definition to check. The keys of that method apply as well.");

    static final Question VERIFY = new Question("kith.roles.verify", List.of(ROLE_PROPERTY, EQUIVALENCE));
    static final Question GRAPH =
            new Question("kith.roles.graph", List.of(ROLE_PROPERTY, SummaryGraph.LIMIT)).withMemoryKeys("limit");

    /** If the equivalence does not hold, {@code witness} has two nodes of {@code role} that break it. */
    public record Verdict(
            boolean holds,
            String reason,
            @Nullable Object role,
            List<Node> witness,
            long roleCount,
            long nodeCount,
            long nodesSkipped,
            List<String> warnings) {}

    @NotThreadSafe
    @Procedure(name = "kith.roles.verify", mode = READ)
    @Description(
            "Checks whether the roles in roleProperty satisfy an equivalence, and if not gives two nodes that break it.")
    public Stream<Verdict> verify(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        Equivalence equivalence = Refusal.plainly(
                () -> ConfigMaps.peek(config, EQUIVALENCE).orElseGet(() -> Config.DEFAULTS.get(EQUIVALENCE)));
        return VERIFY.taking(equivalence.declaration().parameters())
                .answer(this, graph, config, inquiry -> List.of(verdict(equivalence, inquiry)));
    }

    @NotThreadSafe
    @Procedure(name = "kith.roles.graph", mode = READ)
    @Description("The roles in roleProperty and the relationships between them, as a graph that is not stored.")
    public Stream<SummaryRow> graph(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return GRAPH.answer(this, graph, config, inquiry -> List.of(roleGraph(inquiry)));
    }

    private static Verdict verdict(Equivalence equivalence, Inquiry inquiry) {
        Config config = inquiry.config();
        String property = config.get(ROLE_PROPERTY);
        equivalence.validate(config);
        LoadedInput input = inquiry.load(size -> equivalence.bytes(size, config) + 40 * size.nodes());
        input.warnOfIgnored(equivalence.declaration(), config);
        Categories roles = input.categories(property);
        Optional<Witness> witness = equivalence.verify(input, roles, config, inquiry.job());
        return new Verdict(
                witness.isEmpty(),
                witness.map(Witness::reason).orElse("Every two nodes that share a role meet the definition."),
                witness.map(pair -> roles.values().get(roles.groups()[pair.first()]))
                        .orElse(null),
                witness.map(pair -> inquiry.source().nodes().existing(List.of(pair.first(), pair.second())))
                        .orElse(List.of()),
                roles.count(),
                roles.groups().length,
                IntStream.range(0, roles.groups().length)
                        .filter(node ->
                                roles.groups()[node] < 0 || input.features().rows()[node] == null)
                        .count(),
                inquiry.job().warnings());
    }

    private static SummaryRow roleGraph(Inquiry inquiry) {
        Config config = inquiry.config();
        String property = config.get(ROLE_PROPERTY);
        Input input = inquiry.load(size -> SummaryGraph.bytes(size, config) + RoleExplainer.bytes(size));
        SummaryGraph summary = new SummaryGraph(input.graph(), input.categories(property), config, inquiry.job());
        Map<Integer, Map<String, Object>> words = new HashMap<>();
        RoleExplainer.explain(input.graph(), summary.groups(), inquiry.job())
                .forEach(role ->
                        words.put(role.roleId(), Map.of("name", role.name(), "reason", role.reasonWithoutNumbers())));
        return summary.draw("Role", "role", role -> words.getOrDefault(role, Map.of()));
    }
}
