package dev.kith.graph;

import java.util.List;

/**
 * A node property of any type, read as groups of equal values.
 *
 * @param groups for each node the position of its value, or -1 if it has none
 * @param values the distinct values, in an order that does not depend on that of the nodes
 */
public record Categories(int[] groups, List<Object> values) {
    public int count() {
        return values.size();
    }

    public Groups members() {
        return Groups.of(groups, count());
    }
}
