package dev.kith.role.equivalence;

import dev.kith.graph.Categories;
import java.util.Arrays;
import java.util.Optional;

/**
 * Two nodes of one role that are not equivalent.
 *
 * @param reason a sentence that calls them "the first" and "the second"
 */
public record Witness(int first, int second, String reason) {
    /** Says why two nodes are in different classes. */
    interface Reason {
        String of(int first, int second);
    }

    /** The first role that does not lie within one of {@code classes}. Nodes that lack either are passed over. */
    static Optional<Witness> ofSplitRole(Categories roles, int[] classes, Reason reason) {
        int[] firstOf = new int[roles.count()];
        Arrays.fill(firstOf, -1);
        for (int node = 0; node < classes.length; node++) {
            int role = roles.groups()[node];
            if (role < 0 || classes[node] < 0) {
                continue;
            }
            if (firstOf[role] < 0) {
                firstOf[role] = node;
            } else if (classes[firstOf[role]] != classes[node]) {
                return Optional.of(new Witness(firstOf[role], node, reason.of(firstOf[role], node)));
            }
        }
        return Optional.empty();
    }
}
