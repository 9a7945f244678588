package dev.kith.sandbox.demo;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** The members of each role or community, and how they line up with a property known beforehand. */
final class Groups {
    /** The commonest known value among some nodes: {@code count} of the {@code total} that have any value have it. */
    record Majority(String value, long count, long total) {
        double share() {
            return (double) count / total;
        }
    }

    private final Map<Long, List<Value>> members = new TreeMap<>();
    private final String known;

    /** Rows hold {@code group} and {@code node}; members keep their order. */
    Groups(List<Record> rows, String known) {
        this.known = known;
        rows.stream()
                .collect(groupingBy(row -> row.get("group").asLong()))
                .forEach((group, found) -> members.put(
                        group, found.stream().map(row -> row.get("node")).toList()));
    }

    String knownProperty() {
        return known;
    }

    List<Long> largestFirst() {
        return members.keySet().stream()
                .sorted(Comparator.comparingInt(group -> -members(group).size()))
                .toList();
    }

    List<Value> members(long group) {
        return members.getOrDefault(group, List.of());
    }

    Optional<Majority> majority(long group) {
        return majorityOf(members(group));
    }

    Optional<Majority> overallMajority() {
        return majorityOf(members.values().stream().flatMap(List::stream).toList());
    }

    /** How many nodes have the commonest value of their own group. */
    long agreeing() {
        return members.keySet().stream()
                .flatMap(group -> majority(group).stream())
                .mapToLong(Majority::count)
                .sum();
    }

    private Optional<Majority> majorityOf(List<Value> nodes) {
        List<String> cells = nodes.stream()
                .map(node -> node.get(known))
                .filter(value -> !value.isNull())
                .map(value -> value.asObject().toString())
                .toList();
        // A node may have several values, joined by semicolons.
        Map<String, Long> counts = cells.stream()
                .flatMap(cell ->
                        Arrays.stream(cell.split(";")).map(String::strip).distinct())
                .collect(groupingBy(Function.identity(), TreeMap::new, counting()));
        return counts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(top -> new Majority(top.getKey(), top.getValue(), cells.size()));
    }
}
