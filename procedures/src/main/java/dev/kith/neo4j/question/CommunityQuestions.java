package dev.kith.neo4j.question;

import static org.neo4j.procedure.Mode.READ;

import dev.kith.community.Cut;
import dev.kith.community.LocalCommunity;
import dev.kith.community.Modularity;
import dev.kith.community.Staying;
import dev.kith.graph.Categories;
import dev.kith.graph.Graph;
import dev.kith.graph.Groups;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Words;
import dev.kith.neo4j.call.ProcedureContext;
import dev.kith.neo4j.catalog.NamedSource;
import dev.kith.neo4j.projection.Targets;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.NotThreadSafe;
import org.neo4j.procedure.Procedure;

/** The procedures that find one community, or look at stored ones. */
public class CommunityQuestions extends ProcedureContext {
    private static final long BYTES_PER_DESCRIPTION = 600;

    private static final Parameter<List<Object>> SOURCE_NODES =
            Targets.nodeList("sourceNodes").describedAs("The nodes to start from. They share one community.");
    private static final Parameter<String> COMMUNITY_PROPERTY = Parameter.text("communityProperty")
            .describedAs("The node property that holds the communities, as values of any type. Nodes without it lie"
                    + " outside all of them.");
    private static final Parameter<Integer> STEPS = Parameter.integer("steps", 1, 10_000)
            .withDefault(10)
            .describedAs("The steps of the walk whose stayProbability is given.");
    private static final Parameter<Boolean> LAZY =
            Parameter.flag("lazy").describedAs("Whether that walk rests at each step with probability one half.");

    static final Question LOCAL = new Question("kith.communities.local", List.of(SOURCE_NODES))
            .taking(LocalCommunity.KEYS)
            .withMemoryKeys("maxSize");
    static final Question EVALUATE =
            new Question("kith.communities.evaluate", List.of(COMMUNITY_PROPERTY, STEPS, LAZY));
    static final Question GRAPH = new Question(
                    "kith.communities.graph", List.of(COMMUNITY_PROPERTY, SummaryGraph.LIMIT))
            .withMemoryKeys("limit");

    /** The figures are those of the projection. {@code nodes} and their {@code scores} leave out deleted nodes. */
    public record Local(
            long size,
            double volume,
            double cut,
            @Nullable Double conductance,
            long relationshipsRead,
            List<String> warnings,
            List<Node> nodes,
            List<Double> scores) {}

    /** {@code communities} has a map for each, from the largest down. */
    public record Evaluation(
            double modularity,
            double normalizedCut,
            long communityCount,
            long nodeCount,
            long nodesSkipped,
            List<String> warnings,
            List<Map<String, @Nullable Object>> communities) {}

    @NotThreadSafe
    @Procedure(name = "kith.communities.local", mode = READ)
    @Description("The community around sourceNodes. On a named graph, its cost does not depend on the graph's size.")
    public Stream<Local> local(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return LOCAL.answer(this, graph, config, inquiry -> List.of(localCommunity(inquiry)));
    }

    @NotThreadSafe
    @Procedure(name = "kith.communities.evaluate", mode = READ)
    @Description("How well the communities in communityProperty are set apart, each and together.")
    public Stream<Evaluation> evaluate(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return EVALUATE.answer(this, graph, config, inquiry -> List.of(evaluation(inquiry)));
    }

    @NotThreadSafe
    @Procedure(name = "kith.communities.graph", mode = READ)
    @Description(
            "The communities in communityProperty and the relationships between them, as a graph that is not stored.")
    public Stream<SummaryRow> graph(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        return GRAPH.answer(this, graph, config, inquiry -> List.of(communityGraph(inquiry)));
    }

    private static Local localCommunity(Inquiry inquiry) {
        LocalCommunity search = new LocalCommunity(inquiry.config());
        if (inquiry.config().get(SOURCE_NODES).isEmpty()) {
            throw new KithException("sourceNodes is empty. Give at least one node to start from.");
        }
        if (inquiry.source() instanceof NamedSource source && source.selection().isDirected()) {
            throw new KithException(
                    "The graph %s is directed, and finding the relationships into a node would mean reading all of it."
                            + " Project it with orientation: 'UNDIRECTED'.",
                    Words.show(source.named().name));
        }
        Graph graph = undirected(inquiry.loadGraph(Size::undirectedCopyBytes), inquiry.job());
        int[] seeds =
                Targets.listed(inquiry.config(), SOURCE_NODES, inquiry.source().nodes());
        LocalCommunity.Found found = search.around(seeds, graph, inquiry.call()::reserveMore, inquiry.job());
        if (found.cut().volume() == 0) {
            inquiry.job()
                    .warn("The source nodes have no relationships in this graph, so they are all of the community.");
        }

        List<Node> nodes = new ArrayList<>();
        List<Double> scores = new ArrayList<>();
        for (int i = 0; i < found.nodes().length; i++) {
            inquiry.job().check();
            if (nodes.addAll(inquiry.source().nodes().existing(List.of(found.nodes()[i])))) {
                scores.add(found.scores()[i]);
            }
        }
        return new Local(
                found.nodes().length,
                found.cut().volume(),
                found.cut().weight(),
                orNull(found.cut().conductance()),
                found.arcsRead(),
                inquiry.job().warnings(),
                nodes,
                scores);
    }

    private static Evaluation evaluation(Inquiry inquiry) {
        Config config = inquiry.config();
        Job job = inquiry.job();
        String property = config.get(COMMUNITY_PROPERTY);
        Input input = inquiry.load(size -> Cut.bytes(size) + Staying.bytes(size));
        Categories communities = input.categories(property);
        inquiry.call().reserveMore(BYTES_PER_DESCRIPTION * communities.count());
        Graph graph = undirected(input.graph(), job);
        int[] groupOf = communities.groups();

        job.phase("measuring cuts");
        double modularity = Modularity.of(graph, new Assignment(communities.count(), groupOf, null, Map.of()), job);
        List<Cut> cuts = Cut.ofGroups(graph, groupOf, communities.count(), job);
        Staying walk = new Staying(config.get(STEPS), config.get(LAZY));
        double[] staying = walk.probabilities(graph, groupOf, communities.count(), job);

        Groups members = communities.members();
        List<Map<String, @Nullable Object>> described = new ArrayList<>();
        for (int community : members.largestFirst()) {
            job.check();
            Cut cut = cuts.get(community);
            OptionalDouble escape = cut.escape();
            Map<String, @Nullable Object> figures = new LinkedHashMap<>();
            figures.put("community", communities.values().get(community));
            figures.put("size", (long) members.size(community));
            figures.put("volume", cut.volume());
            figures.put("cut", cut.weight());
            figures.put("conductance", orNull(cut.conductance()));
            figures.put("stayProbability", escape.isPresent() ? staying[community] : null);
            figures.put("stayBound", escape.isPresent() ? walk.bound(escape.getAsDouble()) : null);
            described.add(figures);
        }
        return new Evaluation(
                modularity,
                Cut.normalized(cuts),
                communities.count(),
                groupOf.length,
                Arrays.stream(groupOf).filter(group -> group < 0).count(),
                job.warnings(),
                described);
    }

    private static SummaryRow communityGraph(Inquiry inquiry) {
        Config config = inquiry.config();
        Job job = inquiry.job();
        String property = config.get(COMMUNITY_PROPERTY);
        Input input =
                inquiry.load(size -> SummaryGraph.bytes(size, config) + size.undirectedCopyBytes() + 16 * size.nodes());
        SummaryGraph summary = new SummaryGraph(input.graph(), input.categories(property), config, job);
        Categories shown = summary.shown();
        List<Cut> cuts = Cut.ofGroups(input.graph().undirected(job), shown.groups(), shown.count(), job);
        return summary.draw("Community", "community", community -> {
            Cut cut = cuts.get(community);
            Map<String, Object> figures = new HashMap<>(Map.of("volume", cut.volume(), "cut", cut.weight()));
            cut.conductance().ifPresent(conductance -> figures.put("conductance", conductance));
            return figures;
        });
    }

    private static Graph undirected(Graph graph, Job job) {
        if (graph.isDirected()) {
            job.warn("The graph is treated as undirected.");
        }
        return graph.undirected(job);
    }

    private static @Nullable Double orNull(OptionalDouble value) {
        return value.isPresent() ? value.getAsDouble() : null;
    }
}
