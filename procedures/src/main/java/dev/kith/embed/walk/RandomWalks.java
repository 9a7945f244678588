package dev.kith.embed.walk;

import dev.kith.graph.Graph;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Walks from every node, along arcs in proportion to their weight, with node2vec's second-order bias. A walk ends
 * early at a node with no way out.
 *
 * <p>The bias is exact, by rejection, so it needs no table per pair of arcs. Having come from t, a candidate x counts
 * as near if there is an arc from t to x.
 */
public final class RandomWalks extends Walks {
    public static final Parameter<Integer> WALK_LENGTH =
            Parameter.integer("walkLength", 2, 10_000).withDefault(80).describedAs("The nodes in each walk.");
    public static final Parameter<Integer> WALKS_PER_NODE = Parameter.integer("walksPerNode", 1, 10_000)
            .withDefault(10)
            .describedAs("The walks that start at each node.");

    /** Rejections after which weighing every neighbour once is the cheaper way. */
    private static final int MAX_REJECTIONS = 32;

    private final Graph graph;
    private final double returnBias;
    private final double outwardBias;
    private final double[] strengths;
    private final @Nullable AliasTables byWeight;

    public RandomWalks(Graph graph, int length, int rounds, double returnFactor, double inOutFactor, Job job) {
        this(graph, Seeds.permutation(job.seed(), graph.nodeCount()), length, rounds, returnFactor, inOutFactor, job);
    }

    /** Walks from {@code starts} alone, in their order in each round. */
    public RandomWalks(
            Graph graph, int[] starts, int length, int rounds, double returnFactor, double inOutFactor, Job job) {
        super(starts, length, rounds);
        this.graph = graph;
        this.returnBias = 1 / returnFactor;
        this.outwardBias = 1 / inOutFactor;
        this.strengths = returnBias > 1 ? graph.strengths(job) : new double[0];
        this.byWeight = graph.isWeighted() ? aliasTables(graph, job) : null;
    }

    public static long bytes(Size size) {
        return 12 * size.nodes() + (size.weighted() ? 8 * size.arcs() + 12 * size.nodes() : 0);
    }

    private static AliasTables aliasTables(Graph graph, Job job) {
        AliasTables tables = new AliasTables(graph.arcCount());
        graph.forEachNode(job, 8, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                tables.fill(graph.offsets()[node], graph.offsets()[node + 1], graph::weight);
            }
        });
        return tables;
    }

    @Override
    public int vocabularySize() {
        return graph.nodeCount();
    }

    @Override
    int advance(int state, int[] tokens, int count, SplittableRandom random) {
        int node = tokens[count - 1];
        if (graph.degree(node) == 0) {
            return STUCK;
        }
        boolean biased = count > 1 && (returnBias != 1 || outwardBias != 1);
        tokens[count] = biased ? biasedStep(tokens[count - 2], node, random) : step(node, random);
        return state;
    }

    /** From a node that has a way out. */
    int step(int node, SplittableRandom random) {
        int from = graph.offsets()[node];
        int to = graph.offsets()[node + 1];
        long bits = random.nextLong();
        return graph.targets()[byWeight == null ? AliasTables.uniform(from, to, bits) : byWeight.draw(from, to, bits)];
    }

    int biasedStep(int previous, int node, SplittableRandom random) {
        double ceiling = Math.max(1, outwardBias);
        // A way back that towers over the rest is drawn apart (Yang et al., SOSP 2019), or it would get them rejected.
        int back = returnBias > ceiling ? graph.findArc(node, previous) : -1;
        double excess = back < 0 ? 0 : (returnBias - ceiling) * graph.weight(back);
        double floor = Math.min(1, outwardBias);
        for (int tries = Math.max(MAX_REJECTIONS, graph.degree(node)); tries > 0; tries--) {
            if (excess > 0 && random.nextDouble() * (excess + ceiling * strengths[node]) < excess) {
                return previous;
            }
            int candidate = step(node, random);
            double height = random.nextDouble() * ceiling;
            // Below both near and far, the outcome is known without searching for an arc.
            boolean accepted =
                    candidate == previous ? height < returnBias : height < floor || height < bias(previous, candidate);
            if (accepted) {
                return candidate;
            }
        }
        return weighEveryNeighbour(previous, node, random);
    }

    private int weighEveryNeighbour(int previous, int node, SplittableRandom random) {
        int chosen = previous;
        double total = 0;
        for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
            double weight = graph.weight(arc) * bias(previous, graph.targets()[arc]);
            total += weight;
            if (random.nextDouble() * total < weight) {
                chosen = graph.targets()[arc];
            }
        }
        return chosen;
    }

    private double bias(int previous, int candidate) {
        if (candidate == previous) {
            return returnBias;
        }
        return graph.findArc(previous, candidate) >= 0 ? 1 : outwardBias;
    }
}
