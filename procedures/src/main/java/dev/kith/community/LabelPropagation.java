package dev.kith.community;

import dev.kith.graph.Categories;
import dev.kith.graph.Graph;
import dev.kith.graph.Tally;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Method;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import java.util.Map;
import java.util.Optional;

/**
 * Label propagation (Raghavan, Albert, Kumara, Physical Review E 2007): in random order, each node takes the label
 * that weighs most among its neighbours, until all hold such a label. A label's disconnected pieces then become
 * communities of their own. Time O(m) a sweep.
 *
 * <p>Departures (see {@link Sweeps}, {@link Votes}): nodes vote in batches; after the first sweeps a node keeps its label in a tie;
 * and a label that holds much of the graph loses votes, where the paper's rule lets it flood most dense graphs.
 */
public final class LabelPropagation implements Method<Assignment> {
    static final Parameter<Integer> MAX_ITERATIONS = Parameter.integer("maxIterations", 1, 10_000)
            .withDefault(100)
            .describedAs("The most sweeps over the nodes. It stops sooner once no label changes.");
    static final Parameter<Double> GAMMA = Parameter.number("gamma", 0, 1000)
            .withDefault(1.0)
            .describedAs("How strongly a label is held back once it has a tenth of the graph's volume. At 0, as in"
                    + " the paper, one label may take over.");
    static final Parameter<String> SEED_PROPERTY = Parameter.text("seedProperty")
            .describedAs("Nodes that agree in this property, of any type, start with one label, which wins ties."
                    + " Nodes without it start alone. Any node may change its label.");

    @Override
    public Declaration declaration() {
        return Declaration.of("labelPropagation", Kind.COMMUNITY, "diffusion")
                .describedAs("Finds connected communities, and their number, by a repeated vote among neighbours.")
                .citing("Raghavan, Albert, Kumara: Near linear time algorithm to detect community structures in"
                        + " large-scale networks, Physical Review E 2007")
                .costing("O(sweeps·m)")
                .with(Trait.WEIGHTS)
                .taking(MAX_ITERATIONS, GAMMA, SEED_PROPERTY);
    }

    @Override
    public long bytes(Size size, Config config) {
        return size.undirectedCopyBytes() + 48 * size.nodes() + size.threads() * Tally.bytes(size.nodes());
    }

    @Override
    public Assignment run(Input input, Config config, Job job) {
        Graph graph = input.graph().undirected(job);
        Level level = Level.of(graph, job);
        Optional<Categories> seeds = config.find(SEED_PROPERTY).map(input::categories);
        int seedCount = seeds.map(Categories::count).orElse(0);
        int[] labels = new int[graph.nodeCount()];
        int fresh = seedCount;
        for (int node = 0; node < labels.length; node++) {
            int seed = seeds.isPresent() ? seeds.get().groups()[node] : Assignment.NONE;
            labels[node] = seed == Assignment.NONE ? fresh++ : seed;
        }

        Votes votes = new Votes(level, labels, seedCount, graph.volume(), config.get(GAMMA), job);
        int maxSweeps = config.get(MAX_ITERATIONS);
        int sweeps = 0;
        boolean settled = false;
        while (!settled && sweeps < maxSweeps) {
            job.phase("propagating labels", sweeps, maxSweeps);
            settled = votes.sweep(sweeps, Seeds.mix(job.seed(), sweeps));
            sweeps++;
        }
        if (!settled) {
            job.warn("The labels had not settled at maxIterations (" + maxSweeps + "). Raise it to let them.");
        }

        job.phase("splitting labels");
        return Assignment.largestFirst(
                level.connectedPieces(labels, job), labels.length, Map.of("ranIterations", (double) sweeps));
    }
}
