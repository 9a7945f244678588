package dev.kith.embed.factorization;

import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.SparseMatrix;
import dev.kith.linalg.SparseRows;
import dev.kith.linalg.Svd;
import dev.kith.linalg.Vectors;
import dev.kith.method.CommonKeys;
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
import dev.kith.runtime.PerWorker;
import dev.kith.runtime.Seeds;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * GraRep (Cao, Lu, Xu, CIKM 2015): for each walk length k, a block UΣ^½ with unit rows from the SVD of
 * X = ln max(1, n·P^k / column sums of P^k). With L entries a node, time O(steps·(m·L + n·L·d + n·d²)) and memory
 * O(n·(L + d)).
 *
 * <p>P^k fills in, so a row of it or of X that has more than L entries is thinned to L by unbiased sampling; dropping
 * the small entries instead would drain later powers. The column sums stay exact. The SVD is randomized, and the
 * dimension is that of all blocks together.
 */
public final class GraRep implements Embedder {
    private static final int EXACT_NODES = 4096;
    private static final int SAMPLED_ENTRIES = 8_000_000;
    private static final int MIN_ENTRIES = 48;

    static final Parameter<Integer> DIMENSION = CommonKeys.dimension(Svd.MAX_RANK)
            .describedAs("The length of each vector, shared evenly by the steps; the first take what is left over.");
    static final Parameter<Integer> STEPS = Parameter.integer("steps", 1, 32)
            .withDefault(4)
            .describedAs("The longest walk. Each length from 1 up gets a block of columns.");
    static final Parameter<Integer> ENTRIES = Parameter.integer("entriesPerNode", 1, Integer.MAX_VALUE)
            .describedAs("The most entries in a row of a matrix; a longer row is sampled, so the node count makes all"
                    + " exact. Beyond " + EXACT_NODES + " nodes, the default is " + SAMPLED_ENTRIES
                    + " / the node count, and at least " + MIN_ENTRIES + ".");

    private static final int POWER_ROUNDS = 4;

    @Override
    public Declaration declaration() {
        return Declaration.of("graRep", Kind.COMMUNITY, "factorization")
                .describedAs("A block of columns for each walk length, from a randomized SVD of where such walks end."
                        + " By default the matrices are exact up to " + EXACT_NODES + " nodes, and sampled beyond.")
                .citing("Cao, Lu, Xu: GraRep: Learning Graph Representations with Global Structural Information,"
                        + " CIKM 2015")
                .costing("O(steps·(entriesPerNode·(m + n·d) + n·d²))")
                .with(Trait.WEIGHTS, Trait.DIRECTION, Trait.SEPARATES_SIDES)
                .taking(DIMENSION, STEPS, ENTRIES);
    }

    @Override
    public long bytes(Size size, Config config) {
        long nodes = size.nodes();
        long entries = Math.max(size.arcs(), nodes * entries(nodes, config));
        long sampling = 2 * RowSampler.Samples.bytes(nodes, entries) + SparseRows.bytes(nodes, entries);
        // An eighth more, since G1 rounds each large array up to whole regions.
        long factorizing = 3 * SparseRows.bytes(nodes, entries + entries / 8)
                + Svd.randomizedBytes(nodes, blockWidth(1, config), size.threads());
        return size.undirectedCopyBytes()
                + 40 * nodes
                + Math.max(sampling, factorizing)
                + size.threads() * RowSampler.bytes(nodes)
                + Bytes.matrix(nodes, config.get(DIMENSION));
    }

    private static int entries(long nodes, Config config) {
        long byDefault = nodes <= EXACT_NODES ? nodes : Math.max(MIN_ENTRIES, SAMPLED_ENTRIES / nodes);
        return (int) Math.min(nodes, config.find(ENTRIES).orElse((int) byDefault));
    }

    private static int blockWidth(int step, Config config) {
        return (config.get(DIMENSION) + config.get(STEPS) - step) / config.get(STEPS);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        int nodes = input.graph().nodeCount();
        if ((long) nodes * entries(nodes, config) > Graph.MAX_SIZE) {
            throw new KithException(
                    "graRep holds at most %,d entries, and %,d nodes may need %,d each. Lower %s, or use the default method.",
                    Graph.MAX_SIZE, nodes, entries(nodes, config), ENTRIES.name());
        }
        int steps = Math.min(config.get(STEPS), config.get(DIMENSION));
        Powers powers = new Powers(input.graph(), entries(nodes, config), job);
        float[][] rows = Dense.zeros(nodes, config.get(DIMENSION), job);
        int filled = 0;
        for (int step = 1; step <= steps; step++) {
            job.phase("extending walks", step - 1, steps);
            int width = blockWidth(step, config);
            float[][] block =
                    factorize(powers.next(), Math.min(width, nodes), nodes, job).rows();
            int offset = filled;
            job.forEach(nodes, 2L * width, (worker, from, to) -> {
                for (int node = from; node < to; node++) {
                    Vectors.normalize(block[node]);
                    System.arraycopy(block[node], 0, rows[node], offset, block[node].length);
                }
            });
            filled += width;
        }
        int[] blockWidths = IntStream.rangeClosed(1, steps)
                .map(step -> blockWidth(step, config))
                .toArray();
        ColumnMixing.mixBlocksIfSmall(rows, blockWidths, job);
        return Embedding.of(config.get(DIMENSION), rows);
    }

    static Svd.Factors factorize(SparseRows x, int rank, int nodes, Job job) {
        return Svd.randomized(nodes, x.operator(job), x.transposed(job).operator(job), rank, POWER_ROUNDS, 0.5, job);
    }

    /** Steps through the powers of P. */
    static final class Powers {
        private final Graph graph;
        private final Graph reversed;
        private final int limit;
        private final Job job;
        private final double[] strengths;
        private final PerWorker<RowSampler> samplers;
        private SparseRows power;
        private double[] columnSums;
        private int exponent;

        Powers(Graph graph, int limit, Job job) {
            this.graph = graph;
            this.limit = limit;
            this.job = job;
            reversed = graph.reversed(job);
            strengths = graph.strengths(job);
            samplers = new PerWorker<>(job, () -> new RowSampler(graph.nodeCount()));
            power = SparseRows.identity(graph.nodeCount());
            columnSums = new double[graph.nodeCount()];
            Arrays.fill(columnSums, 1);
        }

        /** Moves on to the next power, and gives its X. */
        SparseRows next() {
            int nodes = graph.nodeCount();
            Arrays.setAll(columnSums, node -> strengths[node] == 0 ? 0 : columnSums[node] / strengths[node]);
            columnSums = SparseMatrix.adjacencyTimes(reversed, columnSums, job);
            RowSampler.Change logRatio = logRatio();
            exponent++;
            RowSampler.Samples nextPower = new RowSampler.Samples(nodes);
            RowSampler.Samples x = new RowSampler.Samples(nodes);
            long seed = Seeds.mix(job.seed(), -exponent);
            graph.forEachNode(job, 4L * limit, (worker, from, to) -> {
                RowSampler row = samplers.get(worker);
                for (int node = from; node < to; node++) {
                    for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                        job.checkEvery(arc);
                        row.add((float) (graph.weight(arc) / strengths[node]), power, graph.targets()[arc]);
                    }
                    row.finishSum();
                    SplittableRandom random = Seeds.random(seed, node);
                    row.store(nextPower, node, limit, random.nextDouble());
                    row.change(logRatio);
                    // The first X is as sparse as the graph, and so is never sampled.
                    row.store(x, node, exponent == 1 ? nodes : limit, random.nextDouble());
                }
            });
            // The old power first makes room.
            power = SparseRows.identity(0);
            power = nextPower.join(job);
            return x.join(job);
        }

        private RowSampler.Change logRatio() {
            int nodes = columnSums.length;
            float[] inverseMeans = new float[nodes];
            for (int node = 0; node < nodes; node++) {
                inverseMeans[node] = (float) (nodes / columnSums[node]);
            }
            // No true ratio passes n, but a sampled one can.
            return (column, chance) -> TruncatedLog.of(Math.min(chance * inverseMeans[column], nodes));
        }
    }
}
