package dev.kith.community;

import dev.kith.embed.factorization.Mnmf;
import dev.kith.embed.factorization.ModularFactors;
import dev.kith.embed.factorization.ModularFactors.Partition;
import dev.kith.graph.Graph;
import dev.kith.linalg.Svd;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Memberships;
import dev.kith.method.Method;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.Optional;

/**
 * The memberships H of M-NMF, as shares; see {@link ModularFactors} for the paper, the cost and the departures. The
 * vectors beside them have one dimension for each community. The paper needs k; without it, {@link Leiden} gives both k
 * and the start.
 */
public final class MnmfCommunities implements Method<Assignment> {
    private static final int MAX_CHOSEN_COUNT = 64;

    static final Parameter<Integer> K = Parameter.integer("k", 1, Svd.MAX_RANK)
            .describedAs(
                    "The number of communities. By default, as many as leiden finds, up to " + MAX_CHOSEN_COUNT + ".");

    @Override
    public Declaration declaration() {
        return Declaration.of("mnmf", Kind.COMMUNITY, "factorization")
                .describedAs("Soft communities from a non-negative factorization that also raises modularity.")
                .citing(ModularFactors.CITATION)
                .costing("O(iterations·(m·k + n·k²))")
                .with(Trait.WEIGHTS, Trait.SOFT)
                .taking(K)
                .taking(ModularFactors.PARAMETERS);
    }

    @Override
    public void validate(Config config) {
        ModularFactors.validate(config);
    }

    @Override
    public long bytes(Size size, Config config) {
        int k = config.find(K).orElse(MAX_CHOSEN_COUNT);
        long starting = config.isGiven(K) ? Mnmf.clusteringBytes(size, k) : new Leiden().bytes(size, Config.DEFAULTS);
        return size.undirectedCopyBytes() + Math.max(starting, ModularFactors.bytes(size, k, k));
    }

    @Override
    public Assignment run(Input input, Config config, Job job) {
        Graph graph = input.graph().undirected(job);
        Optional<Integer> k = config.find(K);
        Partition start = k.isPresent()
                ? Mnmf.clusterings(input, graph, job, k.get()).get(0)
                : largest(new Leiden().run(input, Config.DEFAULTS, job), graph, job);
        float[][] h = ModularFactors.fit(graph, start, start, config, job).memberships();
        Arrays.setAll(h, node -> graph.degree(node) == 0 ? null : h[node]);
        Assignment result = Memberships.renumbered(h, Memberships.largestFirst(h, start.count()), job);
        if (result.count() < k.orElse(1)) {
            job.warn("k is " + k.orElseThrow() + ", but only " + result.count()
                    + " of them are some node's main community.");
        }
        return result;
    }

    /** Without nodes that have no relationships, each of which Leiden makes a community. */
    private static Partition largest(Assignment leiden, Graph graph, Job job) {
        int[] groups = leiden.groups();
        Arrays.setAll(groups, node -> graph.degree(node) == 0 ? Assignment.NONE : groups[node]);
        Assignment linked = Assignment.largestFirst(groups, leiden.count(), leiden.statistics());
        if (linked.count() > MAX_CHOSEN_COUNT) {
            job.warn("The graph has about " + linked.count() + " communities, and all but the " + MAX_CHOSEN_COUNT
                    + " largest were merged into those. Set k for more, or use 'leiden'.");
        }
        return new Partition(
                Math.min(linked.count(), MAX_CHOSEN_COUNT),
                Arrays.stream(linked.groups())
                        .map(group -> group < MAX_CHOSEN_COUNT ? group : Assignment.NONE)
                        .toArray());
    }
}
