package dev.kith.neo4j.question;

import static org.neo4j.procedure.Mode.READ;

import dev.kith.analysis.dynamics.Changes;
import dev.kith.analysis.dynamics.RoleDynamics;
import dev.kith.analysis.dynamics.Snapshots;
import dev.kith.graph.Graph;
import dev.kith.graph.Relationships;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.neo4j.call.ProcedureContext;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.projection.Targets;
import dev.kith.role.RolX;
import dev.kith.role.RoleDescription;
import dev.kith.runtime.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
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

/** The procedures that follow roles over time. */
public class DynamicsQuestions extends ProcedureContext {
    private static final long BYTES_PER_MAP = 200;

    private static final Parameter<Integer> TOP_K =
            Parameter.integer("topK", 1, Integer.MAX_VALUE).describedAs("The most nodes to yield; by default all.");

    static final Question OVERVIEW = new Question(
                    "kith.roles.dynamics", List.of(Windows.COUNT, Windows.SIZE, RolX.ROLE_COUNT))
            .withMemoryKeys("windowCount", "roleCount");
    static final Question STREAM = new Question("kith.roles.dynamics.stream", OVERVIEW.keys(), OVERVIEW.memoryKeys())
            .taking(List.of(TOP_K, Keys.TARGET_LABELS, Keys.TARGET_NODES));

    /**
     * Joiners, leavers, switchers and transitions are relative to the window before, so the first has none.
     *
     * @param legend for the name of each role, what sets it apart
     */
    public record Window(
            long window,
            Object from,
            Object until,
            long nodeCount,
            long relationshipCount,
            long joiners,
            long leavers,
            long switchers,
            List<String> warnings,
            List<Map<String, Object>> roles,
            List<Map<String, Object>> transitions,
            Map<String, Object> legend) {}

    /** {@code window} and {@code from} tell when it changed most. {@code roles} has a name or null for each window. */
    public record Change(
            Node node,
            double changeScore,
            @Nullable Long window,
            @Nullable Object from,
            String reason,
            List<@Nullable String> roles,
            List<String> warnings) {}

    private record Followed(Windows windows, RoleDynamics dynamics) {}

    @NotThreadSafe
    @Procedure(name = "kith.roles.dynamics", mode = READ)
    @Description("A row for each window of time: the sizes of the roles, who joined and left, and who changed role.")
    public Stream<Window> overview(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return OVERVIEW.answer(this, graph, config, DynamicsQuestions::windows);
    }

    @NotThreadSafe
    @Procedure(name = "kith.roles.dynamics.stream", mode = READ)
    @Description("Each node's role in each window of time, those that changed most first, each with its reason.")
    public Stream<Change> stream(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return STREAM.stream(this, graph, config, DynamicsQuestions::changes);
    }

    private static List<Window> windows(Inquiry inquiry) {
        Followed followed = follow(load(inquiry), inquiry);
        long states = followed.dynamics.inactive() + 1L;
        inquiry.call().reserveMore(BYTES_PER_MAP * states * states * followed.windows.count());
        Map<String, Object> legend = followed.dynamics.roles().stream()
                .collect(Collectors.toMap(RoleDescription::name, RoleDescription::reason));
        return IntStream.range(0, followed.windows.count())
                .mapToObj(window -> row(window, followed, legend, inquiry.job()))
                .toList();
    }

    private static Stream<Change> changes(Inquiry inquiry) {
        Config config = inquiry.config();
        Targets.validate(config, inquiry.source());
        Input input = load(inquiry);
        int[] targets = Targets.of(config, inquiry.source().nodes());
        Followed followed = follow(input, inquiry);
        RoleDynamics dynamics = followed.dynamics;
        Windows windows = followed.windows;
        Changes changes = dynamics.changes(inquiry.job());
        return RankedRows.of(
                inquiry,
                targets,
                changes::score,
                config.find(TOP_K).orElse(Integer.MAX_VALUE),
                (stored, node, warnings) -> {
                    Optional<Integer> window = changes.window(node);
                    return new Change(
                            stored,
                            changes.score(node),
                            window.map(Long::valueOf).orElse(null),
                            window.map(windows::from).orElse(null),
                            changes.reason(node),
                            dynamics.history(node),
                            warnings);
                });
    }

    private static Input load(Inquiry inquiry) {
        Windows.validate(inquiry.config(), inquiry.source().selection());
        return inquiry.load(size -> RankedRows.BYTES_PER_NODE * size.nodes());
    }

    /** What the roles take is known only once the windows are cut, so memory is reserved step by step. */
    private static Followed follow(Input input, Inquiry inquiry) {
        Job job = inquiry.job();
        Graph graph = input.graph();
        Relationships relationships = input.relationships();
        Windows windows = Windows.of(relationships, inquiry);
        long building = Snapshots.bytes(
                graph.nodeCount(), relationships.ids().length, windows.count(), graph.isDirected(), graph.isWeighted());
        inquiry.call().reserveMore(building + (long) Windows.BYTES_PER_RELATIONSHIP * relationships.ids().length);
        Snapshots snapshots = new Snapshots(graph, windows.assignWindows(relationships, job), windows.cuts(), job);
        long following =
                RoleDynamics.bytes(Size.of(snapshots.graph(), job.threads()), windows.count(), inquiry.config());
        inquiry.call().reserveMore(snapshots.residentBytes() + following - building);
        long empty = IntStream.range(0, windows.count())
                .filter(window -> snapshots.nodeCount(window) == 0)
                .count();
        if (empty > 0) {
            job.warn("No relationship lies in " + empty + " of the " + windows.count()
                    + " windows. Longer ones may show more.");
        }
        return new Followed(windows, new RoleDynamics(input, snapshots, inquiry.config(), job));
    }

    private static Window row(int window, Followed followed, Map<String, Object> legend, Job job) {
        RoleDynamics dynamics = followed.dynamics;
        int inactive = dynamics.inactive();
        int[] sizes = dynamics.sizes(window, job);
        int[][] moves = dynamics.moves(window, job);
        long nodeCount = dynamics.snapshots().nodeCount(window);
        long joiners = Arrays.stream(moves[inactive]).sum();
        long steady =
                IntStream.range(0, inactive).map(role -> moves[role][role]).sum();
        return new Window(
                window,
                followed.windows.from(window),
                followed.windows.until(window),
                nodeCount,
                dynamics.snapshots().relationshipCount(window),
                joiners,
                Arrays.stream(moves).mapToInt(from -> from[inactive]).sum(),
                window == 0 ? 0 : nodeCount - joiners - steady,
                job.warnings(),
                IntStream.range(0, inactive)
                        .mapToObj(role -> Map.<String, Object>of(
                                "roleId", (long) role, "name", dynamics.name(role), "size", (long) sizes[role]))
                        .toList(),
                transitions(moves, dynamics),
                legend);
    }

    /** The commonest first. A share is of the nodes that left the same state. */
    private static List<Map<String, Object>> transitions(int[][] moves, RoleDynamics dynamics) {
        record Move(int from, int to, long count) {}
        List<Move> made = new ArrayList<>();
        for (int from = 0; from < moves.length; from++) {
            for (int to = 0; to < moves.length; to++) {
                made.add(new Move(from, to, moves[from][to]));
            }
        }
        return made.stream()
                .filter(move -> move.count > 0)
                .sorted(Comparator.comparingLong(move -> -move.count))
                .map(move -> Map.<String, Object>of(
                        "from",
                        dynamics.name(move.from),
                        "to",
                        dynamics.name(move.to),
                        "count",
                        move.count,
                        "share",
                        (double) move.count / Arrays.stream(moves[move.from]).sum()))
                .toList();
    }
}
