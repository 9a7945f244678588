package dev.kith.role.equivalence;

import dev.kith.graph.Categories;
import dev.kith.graph.Groups;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.role.equivalence.Refinement.Agreement;
import dev.kith.runtime.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The orbits of the automorphism group, by individualization and refinement (McKay 1981). Orbits lie within exact roles
 * and hold whole classes of twins, so only what falls between the two is searched. Nodes join an orbit only by a
 * permutation that has been checked, and stay apart only once the {@link SymmetrySearch} is exhausted. The worst case
 * is exponential; at its work limit the method fails, and gives no partial answer.
 */
public final class Automorphic implements Equivalence {
    static final Parameter<Double> WORK_LIMIT = Parameter.number("workLimit", 1, 1e18)
            .withDefault(2e8)
            .describedAs("The call fails once the search for symmetries has looked at this many relationships.");

    @Override
    public Declaration declaration() {
        return Declaration.of("automorphic", Kind.ROLE, "equivalence")
                .describedAs("Nodes share a role if a symmetry of the whole graph maps one to the other.")
                .citing("McKay: Practical graph isomorphism, Congressus Numerantium 1981")
                .costing("O(m log n), and a search that workLimit bounds")
                .with(Trait.WEIGHTS, Trait.DIRECTION)
                .taking(Start.SEED_PROPERTY, Start.USE_LABELS, Ties.USE_TYPES, WORK_LIMIT);
    }

    @Override
    public long bytes(Size size, Config config) {
        long search = Refinement.bytes(size, Agreement.TOTAL_WEIGHT) + SymmetrySearch.BYTES_PER_NODE * size.nodes();
        return Ties.bytes(size, config, Math.max(search, Twins.structural().ownBytes(size)) + 8 * size.nodes());
    }

    @Override
    public Assignment run(Input input, Config config, Job job) {
        return Alike.largestFirst(orbits(Ties.of(input, config, true, job), Start.of(input, config, job), config, job));
    }

    @Override
    public Optional<Witness> verify(Input input, Categories roles, Config config, Job job) {
        Partition start = Start.of(input, config, job);
        return Start.verify(start, roles)
                .or(() -> Witness.ofSplitRole(
                        roles,
                        orbits(Ties.of(input, config, true, job), start, config, job),
                        (first, second) -> "No symmetry of the graph maps the first node to the second."));
    }

    /** Numbered in the order of their exact roles, so node order matters only among the orbits of one of those. */
    private static int[] orbits(Ties ties, Partition cells, Config config, Job job) {
        Unions orbits = new Unions(Twins.structural().classes(ties, cells, job));
        job.phase("refining roles");
        new Refinement(ties, cells, Agreement.TOTAL_WEIGHT, job).refine(Integer.MAX_VALUE);

        job.phase("searching for symmetries");
        SymmetrySearch search = new SymmetrySearch(ties, cells, config.get(WORK_LIMIT), job);
        int[] numbers = new int[ties.nodeCount()];
        int count = 0;
        int[] largestFirst = Groups.of(cells.cells(), cells.count()).largestFirst();
        // A symmetry of a small cell, such as two branches of a tree, settles much of the larger ones.
        for (int cell : IntArrays.reverse(largestFirst)) {
            int[] members = cells.members(cell);
            for (int leader : separate(members, orbits, search)) {
                numbers[orbits.find(leader)] = count++;
            }
            for (int node : members) {
                numbers[node] = numbers[orbits.find(node)];
            }
        }
        return numbers;
    }

    /** Joins what is symmetric among the members of an exact role, and gives one node of each orbit. */
    private static int[] separate(int[] members, Unions orbits, SymmetrySearch search) {
        if (Arrays.stream(members).allMatch(node -> orbits.find(node) == orbits.find(members[0]))) {
            return new int[] {members[0]};
        }
        Map<Long, IntArrayList> leadersByTrace = new TreeMap<>();
        for (int node : members) {
            if (!orbits.isMarked(node)) {
                IntArrayList leaders = leadersByTrace.computeIfAbsent(search.aimAt(node), trace -> new IntArrayList());
                if (leaders.intStream().noneMatch(leader -> search.joinIfSymmetric(leader, orbits))) {
                    leaders.add(node);
                    orbits.mark(node);
                }
            }
        }
        return leadersByTrace.values().stream()
                .flatMapToInt(IntArrayList::intStream)
                .toArray();
    }
}
