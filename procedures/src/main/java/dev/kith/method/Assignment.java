package dev.kith.method;

import dev.kith.graph.Groups;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A role or a community for each node.
 *
 * @param groups numbers below {@code count}, or {@link #NONE}
 * @param memberships from a soft method: each node's share of each group, adding up to 1; null where it has no group
 * @param statistics figures that the method reports in the summary
 */
public record Assignment(
        int count, int[] groups, float @Nullable [] @Nullable [] memberships, Map<String, Double> statistics) {
    /** The group of a node that the method cannot place. */
    public static final int NONE = -1;

    /** Renumbers groups from the largest down, dropping empty ones; those of equal size keep their order. */
    public static Assignment largestFirst(int[] groups, int count, Map<String, Double> statistics) {
        int[] order = Groups.of(groups, count).largestFirst();
        int[] rank = new int[count];
        for (int i = 0; i < order.length; i++) {
            rank[order[i]] = i;
        }
        int[] renumbered = new int[groups.length];
        Arrays.setAll(renumbered, node -> groups[node] == NONE ? NONE : rank[groups[node]]);
        return new Assignment(order.length, renumbered, null, statistics);
    }
}
