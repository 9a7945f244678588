package dev.kith.role.equivalence;

import dev.kith.graph.Categories;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.method.Words;
import dev.kith.role.equivalence.Refinement.Agreement;
import dev.kith.runtime.Job;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The coarsest exact (Everett, Borgatti 1994) or regular (White, Reitz 1983) roles that refine a start partition: nodes
 * of one role have the same total weight of ties, or just any tie or none, to each role. O(m log n) steps of
 * {@link Refinement}. Regular equivalence is about sets, so weights have no part in it.
 */
public final class StableRoles implements Equivalence {
    static final Parameter<Integer> MAX_DEPTH = Parameter.integer("maxDepth", 1, Integer.MAX_VALUE)
            .describedAs("Only structure within this many hops counts; by default, all.");

    private final Agreement agreement;
    private final Declaration declaration;

    private StableRoles(Agreement agreement, Declaration declaration) {
        this.agreement = agreement;
        this.declaration = declaration
                .costing("O(m log n)")
                .taking(Start.SEED_PROPERTY, Start.USE_LABELS, Ties.USE_TYPES, MAX_DEPTH);
    }

    public static StableRoles exact() {
        return new StableRoles(
                Agreement.TOTAL_WEIGHT,
                Declaration.of("exact", Kind.ROLE, "equivalence")
                        .describedAs("The fewest roles such that nodes of one role have equally many neighbours, or"
                                + " equal weight, in each role: the coarsest equitable partition.")
                        .citing("Everett, Borgatti: Regular equivalence: general theory, J. Math. Sociology 1994")
                        .with(Trait.WEIGHTS, Trait.DIRECTION, Trait.ORDER_INDEPENDENT));
    }

    public static StableRoles regular() {
        return new StableRoles(
                Agreement.PRESENCE,
                Declaration.of("regular", Kind.ROLE, "equivalence")
                        .describedAs("The fewest roles such that nodes of one role have neighbours in the same roles,"
                                + " however many. It needs direction, types or a start partition to tell nodes apart.")
                        .citing("White, Reitz: Graph and semigroup homomorphisms on networks of relations, Social"
                                + " Networks 1983")
                        .with(Trait.DIRECTION, Trait.ORDER_INDEPENDENT));
    }

    @Override
    public Declaration declaration() {
        return declaration;
    }

    @Override
    public long bytes(Size size, Config config) {
        return Ties.bytes(size, config, Refinement.bytes(size, agreement));
    }

    @Override
    public Assignment run(Input input, Config config, Job job) {
        if (agreement == Agreement.PRESENCE
                && !input.graph().isDirected()
                && !Start.isGiven(config)
                && !config.get(Ties.USE_TYPES)) {
            job.warn("In an undirected graph all nodes that have a neighbour are regularly equivalent. Project it with"
                    + " orientation 'NATURAL', or give seedProperty, useLabels or useRelationshipTypes.");
        }
        Partition roles = Start.of(input, config, job);
        int depth =
                refine(ties(input, config, job), roles, config.find(MAX_DEPTH).orElse(Integer.MAX_VALUE), job);
        return Assignment.largestFirst(roles.cells(), roles.count(), Map.of("depth", (double) depth));
    }

    @Override
    public Optional<Witness> verify(Input input, Categories roles, Config config, Job job) {
        Partition start = Start.of(input, config, job);
        return Start.verify(start, roles).or(() -> {
            Ties ties = ties(input, config, job);
            if (config.isGiven(MAX_DEPTH)) {
                refine(ties, start, config.get(MAX_DEPTH), job);
                String reason = "The two nodes' surroundings differ within maxDepth " + config.get(MAX_DEPTH) + ".";
                return Witness.ofSplitRole(roles, start.cells(), (first, second) -> reason);
            }
            Partition given = new Partition(ties.nodeCount());
            given.splitEach(roles.members());
            refine(ties, given, 1, job);
            return Witness.ofSplitRole(roles, given.cells(), (first, second) -> difference(ties, roles, first, second));
        });
    }

    private Ties ties(Input input, Config config, Job job) {
        return Ties.of(input, config, declaration.has(Trait.WEIGHTS), job);
    }

    private int refine(Ties ties, Partition partition, int maxRounds, Job job) {
        job.phase("refining roles");
        return new Refinement(ties, partition, agreement, job).refine(maxRounds);
    }

    private String difference(Ties ties, Categories roles, int first, int second) {
        record Target(int role, int kind) {}
        Map<Target, long[]> totals =
                new TreeMap<>(Comparator.comparingInt(Target::role).thenComparingInt(Target::kind));
        int[] pair = {first, second};
        for (int side = 0; side < 2; side++) {
            for (int tie = ties.from(pair[side]); tie < ties.to(pair[side]); tie++) {
                Target target = new Target(roles.groups()[ties.neighbour(tie)], ties.kind(tie));
                totals.computeIfAbsent(target, absent -> new long[2])[side] += ties.weight(tie);
            }
        }
        Map.Entry<Target, long[]> differing = totals.entrySet().stream()
                .filter(entry -> agreement == Agreement.PRESENCE
                        ? Math.min(entry.getValue()[0], entry.getValue()[1]) == 0
                        : entry.getValue()[0] != entry.getValue()[1])
                .findFirst()
                .orElseThrow();
        Target target = differing.getKey();
        return "With %s, the first node has %s and the second has %s."
                .formatted(
                        target.role < 0
                                ? "nodes that have no role"
                                : "role " + Words.show(roles.values().get(target.role)),
                        ties.describe(target.kind, differing.getValue()[0]),
                        ties.describe(target.kind, differing.getValue()[1]));
    }
}
