package dev.kith.sandbox.demo;

import static dev.kith.sandbox.demo.Wording.count;
import static dev.kith.sandbox.demo.Wording.percent;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** The roles or the communities of a graph, in words. */
public record Grouping(String headline, List<Group> groups, List<String> notes) {
    private static final int SHOWN_COMMUNITIES = 10;
    private static final int SHOWN_MEMBERS = 3;

    /** The name and the reason of a community are empty. */
    public record Group(long id, String name, String reason, String makeUp, String examples) {}

    static Grouping ofRoles(Record summary, Groups groups) {
        List<Group> roles = summary.get("roles")
                .asList(role -> new Group(
                        role.get("roleId").asLong(),
                        role.get("name").asString(),
                        role.get("reason").asString(),
                        makeUp(groups, role.get("roleId").asLong()),
                        names(role.get("examples").asList(Function.identity()))));
        String headline = count(summary.get("roleCount").asLong(), "role", "roles")
                + " (nodes with the same structure around them)";
        return new Grouping(headline, roles, agreement("role", groups));
    }

    static Grouping ofCommunities(Record summary, Groups groups) {
        List<Long> ids = groups.largestFirst();
        List<Group> largest = ids.stream()
                .limit(SHOWN_COMMUNITIES)
                .map(id -> new Group(id, "", "", makeUp(groups, id), names(groups.members(id))))
                .toList();
        List<String> notes = new ArrayList<>();
        if (ids.size() > largest.size()) {
            notes.add("and " + count(ids.size() - largest.size()) + " more");
        }
        notes.addAll(agreement("community", groups));
        String headline = String.format(
                Locale.ROOT,
                "%s (nodes that are densely linked), modularity %.3f",
                count(summary.get("communityCount").asLong(), "community", "communities"),
                summary.get("modularity").asDouble());
        return new Grouping(headline, largest, notes);
    }

    private static List<String> agreement(String group, Groups groups) {
        return groups.overallMajority().stream()
                .map(overall -> percent((double) groups.agreeing() / overall.total())
                        + " of nodes have the commonest " + groups.knownProperty() + " of their " + group + "; "
                        + percent(overall.share()) + " have that of the whole graph.")
                .toList();
    }

    private static String makeUp(Groups groups, long id) {
        return count(groups.members(id).size(), "node", "nodes")
                + groups.majority(id)
                        .map(top -> ", " + percent(top.share()) + " with " + groups.knownProperty() + " " + top.value())
                        .orElse("");
    }

    private static String names(List<Value> nodes) {
        return nodes.stream().limit(SHOWN_MEMBERS).map(Wording::name).collect(joining(", "));
    }
}
