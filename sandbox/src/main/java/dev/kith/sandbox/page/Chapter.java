package dev.kith.sandbox.page;

import static java.util.stream.Collectors.toMap;

import dev.kith.sandbox.demo.Example;
import dev.kith.sandbox.demo.Findings;
import dev.kith.sandbox.demo.Grouping;
import dev.kith.sandbox.server.Server;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.neo4j.driver.Record;

/** What the templates can ask about one graph. A picture is drawn when one of them asks for it. */
record Chapter(Server server, Findings findings) {
    /** Enough to show the shape, in a page that stays small. */
    private static final int PLOTTED_NODES = 2_000;

    // The limits of kith.diagnose and kith.recommend.
    private static final int LEAST_DIAGNOSED = 8;
    private static final int LEAST_EXAMPLES = 10;
    private static final int MOST_CLASSES = 1_000;

    Example example() {
        return findings.example();
    }

    List<Picture> plots() {
        return List.of(plot("community", "community"), plot("role", "role"));
    }

    List<Picture> crossedPlots() {
        return List.of(plot("community", "role"), plot("role", "community"));
    }

    Picture roleGraph() {
        Record graph = call("kith.roles.graph", Map.of("roleProperty", "role"));
        Map<Long, String> names =
                findings.roles().groups().stream().collect(toMap(Grouping.Group::id, Grouping.Group::name));
        return new Picture("The role graph", Pages.fill("role-graph.svg", RoleGraph.of(graph, names)));
    }

    /** The property to call nodes by, as Cypher. A column's name is the user's text, so an odd one is passed over. */
    String nameKey() {
        String property = example().nameProperty();
        if (property.matches("[a-z]\\w*")) {
            return property;
        }
        return property.matches("[\\p{L}\\p{N}_ -]+") ? "`" + property + "`" : "id";
    }

    boolean canDiagnose() {
        return example().graph().edges().stream()
                        .filter(edge -> edge.source() != edge.target())
                        .filter(edge -> !(edge.properties().get("weight") instanceof Number weight
                                && weight.doubleValue() == 0))
                        .flatMap(edge -> Stream.of(edge.source(), edge.target()))
                        .distinct()
                        .limit(LEAST_DIAGNOSED)
                        .count()
                == LEAST_DIAGNOSED;
    }

    /** The known properties that kith.recommend can measure embeddings on. */
    List<String> classProperties() {
        return Stream.of(example().knownCommunities(), example().knownRoles())
                .distinct()
                .filter(this::holdsClasses)
                .toList();
    }

    private boolean holdsClasses(String property) {
        List<String> values = example().graph().nodes().stream()
                .map(node -> node.get(property))
                .filter(Objects::nonNull)
                .map(Object::toString)
                .toList();
        long classes = values.stream().distinct().count();
        // Kith would take "a;b" for a class of its own.
        return values.size() >= LEAST_EXAMPLES
                && classes >= 2
                && classes <= Math.min(MOST_CLASSES, values.size() / 2)
                && values.stream().noneMatch(value -> value.contains(";"));
    }

    private Picture plot(String vectors, String colours) {
        String title = "Nodes placed by " + vectors + ", coloured by " + colours;
        Map<String, Object> config = Map.ofEntries(
                Map.entry("embeddingProperty", vectors + "Vector"),
                Map.entry("colorProperty", colours.equals("role") ? "roleName" : colours),
                Map.entry("captionProperty", example().nameProperty()),
                Map.entry("title", title),
                Map.entry("limit", PLOTTED_NODES));
        return new Picture(title, call("kith.plot", config).get("svg").asString());
    }

    private Record call(String procedure, Map<String, Object> config) {
        Map<String, Object> parameters = Map.of("graph", example().projection(), "config", config);
        return server.query("CALL " + procedure + "($graph, $config)", parameters)
                .get(0);
    }
}
