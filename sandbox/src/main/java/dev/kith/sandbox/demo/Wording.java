package dev.kith.sandbox.demo;

import dev.kith.sandbox.graph.CsvGraph;
import java.util.Comparator;
import java.util.Locale;
import java.util.Set;
import org.neo4j.driver.Value;

/** How nodes and numbers are written, on the console and on the pages. */
public final class Wording {
    private Wording() {}

    public static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String count(long number, String one, String several) {
        return count(number) + " " + (number == 1 ? one : several);
    }

    static String percent(double share) {
        return Math.round(100 * share) + "%";
    }

    static String name(Value node) {
        return node.get(nameProperty(node.asMap().keySet())).asObject().toString();
    }

    static String nameProperty(Set<String> properties) {
        return properties.contains("name")
                ? "name"
                : properties.stream()
                        .filter(CsvGraph::isName)
                        .min(Comparator.naturalOrder())
                        .orElse("id");
    }
}
