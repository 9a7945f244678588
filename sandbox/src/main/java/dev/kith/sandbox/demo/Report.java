package dev.kith.sandbox.demo;

import static dev.kith.sandbox.demo.Wording.count;
import static dev.kith.sandbox.demo.Wording.name;
import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** Words the results of a demo for the console. */
final class Report {
    private final Example example;
    private final PrintWriter out;

    Report(Example example, PrintWriter out) {
        this.example = example;
        this.out = out;
    }

    void title() {
        out.println();
        line("== " + example.title() + ": " + example.size() + " ==");
        out.println();
    }

    /** As Browser and cypher-shell take it, so that the calls printed after it can be pasted there. */
    void projection() {
        line(":param graph => (" + example.projectionInCypher() + ")");
    }

    void summary(Record summary, double seconds) {
        long skipped = summary.get("nodesSkipped").asLong();
        line("  " + summary.get("method").asString() + ": "
                + count(summary.get("nodePropertiesWritten").asLong())
                + String.format(Locale.ROOT, " properties written in %.2f s", seconds)
                + (skipped == 0 ? "" : ", " + count(skipped) + " nodes skipped"));
        summary.get("warnings").asList(Value::asString).forEach(warning -> line("  warning: " + warning));
    }

    void roles(Grouping roles) {
        out.println();
        line(roles.headline());
        for (Grouping.Group role : roles.groups()) {
            line("  role " + role.id() + ", " + role.name() + ": " + role.makeUp());
            line("    " + role.reason());
            line("    such as " + role.examples());
        }
        roles.notes().forEach(note -> line("  " + note));
    }

    void communities(Grouping communities) {
        out.println();
        line(communities.headline());
        for (Grouping.Group community : communities.groups()) {
            line("  community " + community.id() + ": " + community.makeUp() + "; around " + community.examples());
        }
        communities.notes().forEach(note -> line("  " + note));
    }

    void nearest(String kind, String index, List<Record> rows) {
        out.println();
        if (rows.isEmpty()) {
            line("The vector index " + index + " holds fewer than two nodes.");
            return;
        }
        line("Nearest to " + described(rows.get(0).get("source")) + " by " + kind + ", from the vector index " + index);
        rows.forEach(row -> line("  " + described(row.get("node"))));
    }

    private String described(Value node) {
        String known = List.of(example.knownCommunities(), "community", "role").stream()
                .filter(key -> !node.get(key).isNull())
                .map(key -> key + " " + node.get(key).asObject())
                .collect(joining(", "));
        return name(node) + " (" + known + ")";
    }

    /** Names come from the user's files, and must not steer the terminal. */
    void line(String text) {
        out.println(text.replaceAll("\\p{Cc}", " "));
    }
}
