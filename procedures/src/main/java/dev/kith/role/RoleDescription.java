package dev.kith.role;

import java.util.List;
import java.util.Map;

/**
 * One role in plain words.
 *
 * @param traits what its nodes are like, apart from the roles around them
 * @param telling the measures, those that set the role apart most first
 * @param nodeSense each measure of a node that is wholly in this role, as a multiple of the mean
 * @param neighbours the commonest roles among such a node's neighbours, commonest first
 * @param examples its most typical nodes
 */
public record RoleDescription(
        int roleId,
        String name,
        String traits,
        int size,
        List<Measure> telling,
        Profile profile,
        Profile overall,
        Map<Measure, Double> nodeSense,
        List<Neighbour> neighbours,
        List<Integer> examples) {
    /** A role, and the share of neighbours that have it. */
    public record Neighbour(int roleId, String name, double share) {}

    public String reason() {
        return traits + RoleWords.company(roleId, neighbours, most -> " role " + most.roleId + ", " + most.name);
    }

    /** For where a role's number would pass for a stored value. */
    public String reasonWithoutNumbers() {
        return traits + RoleWords.company(roleId, neighbours, most -> ": " + most.name);
    }
}
