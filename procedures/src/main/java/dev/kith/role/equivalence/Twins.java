package dev.kith.role.equivalence;

import dev.kith.graph.Categories;
import dev.kith.graph.Groups;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import dev.kith.runtime.Seeds;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Optional;

/**
 * Structural equivalence (Lorrain, White 1971): exchanging two nodes, and no others, leaves the graph as it is. In the
 * strong form they have the very same neighbours, so without self-loops they are not adjacent. Neighbourhoods are
 * hashed in O(m), and every match is confirmed tie by tie.
 */
public final class Twins implements Equivalence {
    private static final int ITSELF = -2;

    private final boolean strong;

    private Twins(boolean strong) {
        this.strong = strong;
    }

    public static Twins structural() {
        return new Twins(false);
    }

    public static Twins strongStructural() {
        return new Twins(true);
    }

    @Override
    public Declaration declaration() {
        return Declaration.of(strong ? "strongStructural" : "structural", Kind.ROLE, "equivalence")
                .describedAs(
                        strong
                                ? "Nodes share a role if they have the very same neighbours."
                                : "Nodes share a role if they have the same neighbours apart from each other.")
                .citing("Lorrain, White: Structural equivalence of individuals in social networks, J. Math. Sociology"
                        + " 1971")
                .costing("O(m log n)")
                .with(Trait.WEIGHTS, Trait.DIRECTION)
                .taking(Start.SEED_PROPERTY, Start.USE_LABELS, Ties.USE_TYPES);
    }

    @Override
    public long bytes(Size size, Config config) {
        return Ties.bytes(size, config, ownBytes(size));
    }

    long ownBytes(Size size) {
        return (Partition.BYTES_PER_NODE + Alike.BYTES_PER_ITEM + 16 + (strong ? 0 : 8L * size.threads()))
                * size.nodes();
    }

    @Override
    public Assignment run(Input input, Config config, Job job) {
        return Alike.largestFirst(
                Alike.numbers(classes(Ties.of(input, config, true, job), Start.of(input, config, job), job)));
    }

    @Override
    public Optional<Witness> verify(Input input, Categories roles, Config config, Job job) {
        Partition start = Start.of(input, config, job);
        return Start.verify(start, roles).or(() -> {
            Ties ties = Ties.of(input, config, true, job);
            return Witness.ofSplitRole(roles, Alike.numbers(classes(ties, start, job)), (first, second) -> {
                int ofFirst = unmatched(ties, first, second);
                int tie = ofFirst >= 0 ? ofFirst : unmatched(ties, second, first);
                return "The %s node has %s with some node, and the %s does not."
                        .formatted(
                                ofFirst >= 0 ? "first" : "second",
                                ties.describe(ties.kind(tie), ties.weight(tie)),
                                ofFirst >= 0 ? "second" : "first");
            });
        });
    }

    Groups classes(Ties ties, Partition start, Job job) {
        job.phase("hashing neighbourhoods");
        long[] hashes = new long[ties.nodeCount()];
        job.forEach(hashes.length, workPerNode(ties), (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                long hash = start.cellOf(node);
                for (int tie = ties.from(node); tie < ties.to(node); tie++) {
                    int neighbour = ties.neighbour(tie);
                    hash += hashOfTie(ties, tie) * hashOfNode(neighbour == node && !strong ? ITSELF : neighbour);
                }
                hashes[node] = hash;
            }
        });
        job.phase("confirming twins");
        Alike.Test twins = (a, b) ->
                start.cellOf(a) == start.cellOf(b) && ties.degree(a) == ties.degree(b) && unmatched(ties, a, b) < 0;
        return Alike.group(strong ? hashes : withAdjacentTwins(ties, hashes, twins, job), twins, job);
    }

    /** Adjacent twins form a clique. Each takes the hash of the lowest, whose own differs only in their ties. */
    private static long[] withAdjacentTwins(Ties ties, long[] hashes, Alike.Test twins, Job job) {
        long[] shared = hashes.clone();
        PerWorker<long[]> scratch = new PerWorker<>(job, () -> new long[hashes.length]);
        job.forEach(hashes.length, workPerNode(ties), (worker, from, to) -> {
            long[] between = scratch.get(worker);
            IntArrayList candidates = new IntArrayList();
            for (int node = from; node < to; node++) {
                for (int tie = ties.from(node); tie < ties.to(node); tie++) {
                    int other = ties.neighbour(tie);
                    if (other < node && ties.degree(other) == ties.degree(node)) {
                        between[other] += hashOfTie(ties, tie);
                        candidates.add(other);
                    }
                }
                for (int i = 0; i < candidates.size(); i++) {
                    int other = candidates.getInt(i);
                    if (hashes[node] - hashes[other] == between[other] * (hashOfNode(other) - hashOfNode(node))
                            && twins.alike(node, other)) {
                        shared[node] = hashes[other];
                        break;
                    }
                }
                while (!candidates.isEmpty()) {
                    between[candidates.popInt()] = 0;
                }
            }
        });
        return shared;
    }

    private int unmatched(Ties ties, int a, int b) {
        return ties.unmatched(a, b, node -> strong || (node != a && node != b) ? node : node == a ? b : a);
    }

    private static long hashOfTie(Ties ties, int tie) {
        return Seeds.mix(ties.weight(tie), ties.kind(tie)) | 1;
    }

    private static long hashOfNode(int node) {
        return Seeds.mix(1, node);
    }

    private static long workPerNode(Ties ties) {
        return 8L * (1 + ties.count() / ties.nodeCount());
    }
}
