package dev.kith.embed.structural;

import static dev.kith.embed.structural.Graphlets.FIRST_ORBIT;

import dev.kith.graph.Graph;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.stream.Stream;

/**
 * Graphlet degree vectors (Pržulj, Bioinformatics 2007). For graphlets of up to four nodes they are exact, in time
 * O(m·a²/64) at worst and O(m·a) on most graphs, a being the arboricity; ORCA's sum of squared degrees, which hubs
 * ruin, is avoided. Exact counts for five nodes take a step for each connected set of four, and are refused past a
 * limit on those; sampling has no such limit.
 */
public final class Orbits implements Embedder {
    public static final Parameter<Boolean> RAW =
            Parameter.flag("raw").describedAs("Gives the exact counts as integers, in place of ln(1 + count).");
    static final Parameter<Integer> GRAPHLET_SIZE = Parameter.integer("graphletSize", 4, 5)
            .withDefault(4)
            .describedAs("The most nodes in a subgraph: 4 gives 15 orbits, 5 gives 73. Exact counts for 5 are refused"
                    + " if the graph has over a billion connected subgraphs of 4 nodes; see samplesPerNode.");
    static final Parameter<Integer> SAMPLES = Parameter.integer("samplesPerNode", 1, 10_000_000)
            .describedAs("With graphletSize 5, estimates the 58 five-node counts without bias, from this many random"
                    + " subgraphs at each node. Rare orbits may come out as 0, and the estimates depend on randomSeed"
                    + " and on node order.");

    private static final double MAX_FOUR_NODE_SETS = 1e9;

    private static final List<String> NAMES =
            Stream.concat(OrbitCounts.NAMES.stream(), Graphlets.NAMES.stream()).toList();

    @Override
    public Declaration declaration() {
        return Declaration.of("orbits", Kind.ROLE, "graphlets")
                .describedAs("Counts how often a node holds each of the 15 positions in subgraphs of up to 4 nodes, or"
                        + " of the 73 in those of up to 5.")
                .citing("Pržulj: Biological network comparison using graphlet degree distribution, Bioinformatics 2007")
                .costing("O(m·arboricity), more where 4-cliques abound; for 5 nodes, O(4-node subgraphs·degree) or"
                        + " O(n·samplesPerNode)")
                .with(Trait.ORDER_INDEPENDENT, Trait.TRANSFERS)
                .taking(RAW, GRAPHLET_SIZE, SAMPLES);
    }

    @Override
    public void validate(Config config) {
        if (config.isGiven(SAMPLES) && config.get(GRAPHLET_SIZE) == 4) {
            throw new KithException(
                    "Orbits of up to 4 nodes are always exact. Leave out samplesPerNode, or add graphletSize: 5.");
        }
        if (config.isGiven(SAMPLES) && config.get(RAW)) {
            throw new KithException("raw gives exact counts, and samplesPerNode estimates. Leave out one of them.");
        }
    }

    @Override
    public OptionalInt width(Config config) {
        return OptionalInt.of(orbits(config));
    }

    @Override
    public boolean givesCounts(Config config) {
        return config.get(RAW);
    }

    @Override
    public long bytes(Size size, Config config) {
        boolean enumerates = config.get(GRAPHLET_SIZE) == 5 && !config.isGiven(SAMPLES);
        long fiveNodes = enumerates ? size.simpleCopyBytes() + FiveNodeCounts.bytes(size) : 0;
        return Math.max(OrbitCounts.bytes(size), fiveNodes)
                + Bytes.matrix(size.nodes(), orbits(config)) * (config.get(RAW) ? 3 : 1);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        Graph graph = input.graph().simple(job);
        int width = orbits(config);
        float[][] rows = new float[graph.nodeCount()][];
        long[][] exact = config.get(RAW) ? new long[rows.length][] : null;
        DoubleAdder fourNodeSets = new DoubleAdder();
        OrbitCounts.count(graph, job, (node, counts) -> {
            rows[node] = new float[width];
            double inFourNodeSets = 0;
            for (int orbit = 0; orbit < OrbitCounts.ORBITS; orbit++) {
                double count = OrbitCounts.value(counts, orbit);
                rows[node][orbit] = (float) Math.log(1 + count);
                inFourNodeSets += orbit >= 4 ? count : 0;
            }
            fourNodeSets.add(inFourNodeSets / 4);
            if (exact != null) {
                if (counts[0] > OrbitCounts.MAX_EXACT_DEGREE) {
                    throw new KithException(
                            "A node has %,d neighbours, and past %,d its counts do not fit 64 bits. Leave out raw.",
                            counts[0], OrbitCounts.MAX_EXACT_DEGREE);
                }
                exact[node] = Arrays.copyOf(counts, width);
            }
        });
        if (config.isGiven(SAMPLES)) {
            FiveNodeSampler.estimate(graph, config.get(SAMPLES), job, (node, estimates) -> {
                for (int orbit = 0; orbit < estimates.length; orbit++) {
                    rows[node][FIRST_ORBIT + orbit] = (float) Math.log(1 + estimates[orbit]);
                }
            });
        } else if (config.get(GRAPHLET_SIZE) == 5) {
            checkWork(fourNodeSets.sum());
            FiveNodeCounts.count(graph, job, (node, counts) -> {
                for (int orbit = 0; orbit < counts.length; orbit++) {
                    rows[node][FIRST_ORBIT + orbit] = (float) Math.log(1.0 + counts[orbit]);
                }
                if (exact != null) {
                    System.arraycopy(counts, 0, exact[node], FIRST_ORBIT, counts.length);
                }
            });
        }
        return new Embedding(width, rows, NAMES.subList(0, width), exact);
    }

    private static int orbits(Config config) {
        return config.get(GRAPHLET_SIZE) == 4 ? OrbitCounts.ORBITS : NAMES.size();
    }

    private static void checkWork(double fourNodeSets) {
        if (fourNodeSets > MAX_FOUR_NODE_SETS) {
            throw new KithException(
                    "Exact five-node orbits visit every connected subgraph of 4 nodes. This graph has %,.0f, and the"
                            + " limit is %,.0f. Add samplesPerNode: 1000 (without raw) for an estimate, or use"
                            + " graphletSize: 4.",
                    fourNodeSets, MAX_FOUR_NODE_SETS);
        }
    }
}
