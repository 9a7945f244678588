package dev.kith.neo4j.projection;

import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.config.Selection;
import dev.kith.neo4j.value.Tokens;
import java.util.List;
import org.neo4j.graphdb.Result;
import org.neo4j.graphdb.Transaction;

/**
 * Bounds on the size of a selection, from Neo4j's count store and so in constant time.
 *
 * @param nodes at least as many as are selected
 * @param leastNodes at most as many as are selected
 * @param edges at least as many as are selected
 * @param leastEdges at most as many as are selected
 * @param ofTypes relationships of the selected types, between any nodes
 * @param atNodes relationships of any type that start or end at a selected node
 */
public record StoreCounts(
        long nodes, long leastNodes, long edges, long leastEdges, long ofTypes, long atNodes, long allEdges) {
    public static StoreCounts of(Selection selection, Call call) {
        Transaction transaction = call.transaction;
        List<String> labels = patterns(selection.labels());
        List<String> types = patterns(selection.types());
        List<String> any = patterns(List.of());
        long allNodes = count(transaction, "(x)");
        if (allNodes >= Call.PARALLEL_READING || edges(transaction, any, any, any) >= Call.PARALLEL_READING) {
            // Planning the queries below can take locks, which would pass for the caller's and rule out parallel
            // reading.
            call.caller();
        }
        long nodes = 0;
        long leastNodes = 0;
        for (String label : labels) {
            long count = count(transaction, "(x" + label + ")");
            nodes = Math.min(allNodes, nodes + count);
            leastNodes = Math.max(leastNodes, count);
        }
        long allEdges = edges(transaction, any, any, any);
        long ofTypes = edges(transaction, any, types, any);
        if (leastNodes == allNodes) {
            return new StoreCounts(
                    nodes, nodes, ofTypes, selection.hasWindow() ? 0 : ofTypes, ofTypes, 2 * allEdges, allEdges);
        }
        long leaving = edges(transaction, labels, types, any);
        long arriving = edges(transaction, any, types, labels);
        long atNodes = edges(transaction, labels, any, any) + edges(transaction, any, any, labels);
        // Those that leave and those that arrive must overlap once they are more than all there are.
        long leastEdges = labels.size() > 1 || selection.hasWindow() ? 0 : Math.max(0, leaving + arriving - ofTypes);
        return new StoreCounts(
                nodes,
                leastNodes,
                Math.min(ofTypes, Math.min(leaving, arriving)),
                leastEdges,
                ofTypes,
                atNodes,
                allEdges);
    }

    private static List<String> patterns(List<String> names) {
        return names.isEmpty()
                ? List.of("")
                : names.stream().map(name -> ":" + Tokens.quote(name)).toList();
    }

    private static long edges(Transaction transaction, List<String> sources, List<String> types, List<String> targets) {
        long sum = 0;
        for (String source : sources) {
            for (String type : types) {
                for (String target : targets) {
                    sum += count(transaction, "(" + source + ")-[x" + type + "]->(" + target + ")");
                }
            }
        }
        return sum;
    }

    private static long count(Transaction transaction, String pattern) {
        try (Result result = transaction.execute("MATCH " + pattern + " RETURN count(x) AS count")) {
            return result.<Long>columnAs("count").next();
        }
    }
}
