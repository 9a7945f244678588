package dev.kith.neo4j.question;

import dev.kith.graph.Categories;
import dev.kith.graph.Graph;
import dev.kith.graph.GroupLinks;
import dev.kith.graph.Groups;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.neo4j.compat.Virtual;
import dev.kith.runtime.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Relationship;

/** The largest groups of a stored assignment as virtual nodes, and the edges between them as virtual relationships. */
final class SummaryGraph {
    static final Parameter<Integer> LIMIT = Parameter.integer("limit", 1, 300)
            .withDefault(25)
            .describedAs("Only this many of the largest groups are shown.");

    private static final String TYPE = "LINKED";
    private static final int BYTES_PER_RELATIONSHIP = 600;

    private final Graph graph;
    private final Job job;
    private final Categories shown;

    SummaryGraph(Graph graph, Categories all, Config config, Job job) {
        this.graph = graph;
        this.job = job;
        int[] order = all.members().largestFirst();
        int[] rank = new int[all.count()];
        Arrays.fill(rank, Assignment.NONE);
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < Math.min(order.length, config.get(LIMIT)); i++) {
            rank[order[i]] = i;
            values.add(all.values().get(order[i]));
        }
        shown = new Categories(
                Arrays.stream(all.groups())
                        .map(group -> group < 0 ? group : rank[group])
                        .toArray(),
                values);
        if (shown.count() < all.count()) {
            job.warn("Only the " + shown.count() + " largest of " + all.count()
                    + " groups are shown; limit sets how many.");
        }
    }

    static long bytes(Size size, Config config) {
        long groups = Math.min(size.nodes(), config.get(LIMIT));
        return 32 * size.nodes()
                + GroupLinks.bytes(groups)
                + BYTES_PER_RELATIONSHIP * Math.min(size.edges(), groups * groups);
    }

    /** The groups that are shown, numbered from the largest down. */
    Categories shown() {
        return shown;
    }

    /** The members of each of {@link #shown}. */
    Groups groups() {
        return shown.members();
    }

    /**
     * @param key the property that holds a group's stored value
     * @param details further properties of each of {@link #groups}; its {@code name} is the value unless these have one
     */
    SummaryRow draw(String label, String key, IntFunction<Map<String, Object>> details) {
        job.phase("summarizing");
        Groups groups = groups();
        List<Map<String, Object>> described = new ArrayList<>();
        for (int group = 0; group < groups.count(); group++) {
            Object value = shown.values().get(group);
            Map<String, Object> properties =
                    new TreeMap<>(Map.of(key, value, "name", value.toString(), "size", (long) groups.size(group)));
            properties.putAll(details.apply(group));
            described.add(properties);
        }
        List<Node> nodes = described.stream()
                .map(properties -> Virtual.node(label, properties))
                .toList();
        List<Relationship> relationships = new ArrayList<>();
        List<Map<String, Object>> links = new ArrayList<>();
        for (GroupLinks.Link link : GroupLinks.of(graph, shown.groups(), shown.count(), job)) {
            Map<String, Object> properties = Map.of(
                    "source", shown.values().get(link.source()),
                    "target", shown.values().get(link.target()),
                    "count", link.count(),
                    "weight", link.weight());
            links.add(properties);
            relationships.add(
                    Virtual.relationship(nodes.get(link.source()), TYPE, nodes.get(link.target()), properties));
        }
        return new SummaryRow(nodes, relationships, described, links, job.warnings());
    }
}
