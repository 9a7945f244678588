package dev.kith.subgraph;

import dev.kith.embed.structural.XNetMF;
import dev.kith.graph.ColourHashes;
import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.Svd;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Randomized grid mapping (Heimann, Safavi, Koutra, ICDM 2019): all nodes are embedded in one space by {@link XNetMF},
 * and a subgraph's vector counts its nodes in each cell of ever finer random grids. Nodes of different types or
 * Weisfeiler-Leman colours are counted apart. Time that of xNetMF, plus O(n·levels·nodeDimension + subgraphs·d).
 *
 * <p>Departures: cells are hashed into d columns with random signs, which keeps dot products in expectation, where the
 * paper has a sparse column for each. A level has four grids rather than one, or the likeness of two small subgraphs
 * would rest on a few draws. And the nodes' unit vectors are divided by √nodeDimension, which makes their L1 distances
 * about their Euclidean ones; otherwise even the coarsest grid parts nearly all nodes that differ.
 */
public final class Rgm implements SubgraphEmbedder {
    static final Parameter<Integer> DIMENSION = CommonKeys.DIMENSION
            .withDefault(1024)
            .describedAs("The length of each vector. In a shorter one, more cells share a column.");
    static final Parameter<Integer> NODE_DIMENSION = Parameter.integer("nodeDimension", 1, Svd.MAX_RANK)
            .withDefault(100)
            .describedAs("The length of the nodes' xNetMF vectors.");
    static final Parameter<Integer> LEVELS = Parameter.integer("levels", 1, 16)
            .withDefault(5)
            .describedAs("The number of grid sizes. Each is twice as fine as the one before.");
    static final Parameter<Integer> REFINEMENTS = Parameter.integer("refinements", 0, 16)
            .withDefault(2)
            .describedAs("Nodes are also counted by the types within 1, 2 and up to this many hops of them.");

    static final int GRIDS_PER_LEVEL = 4;

    private static final XNetMF NODES = new XNetMF();
    private static final Parameter<Double> DISCOUNT = XNetMF.DISCOUNT.withDefault(0.1);

    @Override
    public Declaration declaration() {
        Declaration own = Declaration.of("rgm", Kind.ROLE, "random grids")
                .describedAs("Counts a subgraph's nodes by their type and by where their xNetMF vectors lie.")
                .citing("Heimann, Safavi, Koutra: Distribution of Node Embeddings as Multiresolution Features for"
                        + " Graphs, ICDM 2019")
                .costing("that of xNetMF, and O(n·levels·nodeDimension + subgraphs·d)")
                .with(Trait.ORDER_INDEPENDENT)
                .taking(Subgraphs.PROPERTY)
                .taking(Types.KEYS)
                .taking(DIMENSION, LEVELS, REFINEMENTS, NODE_DIMENSION, DISCOUNT);
        return own.taking(NODES.declaration().parameters().stream()
                .filter(key -> !own.takes(key))
                .toList());
    }

    @Override
    public void validate(Config config) {
        NODES.validate(config);
    }

    @Override
    public long bytes(Size size, long count, Config config) {
        long cells = 8L * GRIDS_PER_LEVEL * config.get(LEVELS) * size.nodes();
        long colours = 8L * (1 + config.get(REFINEMENTS)) * size.nodes();
        long counts = Bytes.matrix(count + 2L * size.threads(), config.get(DIMENSION));
        return cells + Math.max(NODES.bytes(size, ofNodes(config)), colours + Math.max(size.simpleCopyBytes(), counts));
    }

    @Override
    public float[][] embed(Subgraphs subgraphs, Config config, Job job) {
        int levels = config.get(LEVELS);
        long[][] cells = cells(points(subgraphs, config, job), levels, job);
        long[][] colours = colours(subgraphs, config, job);
        float[] weights = new float[cells.length];
        for (int grid = 0; grid < cells.length; grid++) {
            weights[grid] = (float) Math.sqrt(Math.scalb(1.0, grid / GRIDS_PER_LEVEL + 1 - levels) / GRIDS_PER_LEVEL);
        }
        Subgraphs.Contribution toItsCells = (node, counts) -> {
            for (int grid = 0; grid < cells.length; grid++) {
                for (int round = 0; round < colours.length; round++) {
                    long hash = Seeds.mix(cells[grid][node] + round, colours[round][node]);
                    int column = (int) (((hash >>> 32) * counts.length) >>> 32);
                    counts[column] += (float) (2 * (hash & 1) - 1) * weights[grid];
                }
            }
        };
        return subgraphs.sums(config.get(DIMENSION), toItsCells, job);
    }

    private static float[][] points(Subgraphs subgraphs, Config config, Job job) {
        float[][] points = NODES.embed(subgraphs, ofNodes(config), job).rows();
        Dense.scale(points, (float) (1 / Math.sqrt(config.get(NODE_DIMENSION))), job);
        return points;
    }

    private static Config ofNodes(Config config) {
        return config.with(DIMENSION, config.get(NODE_DIMENSION)).with(DISCOUNT, config.get(DISCOUNT));
    }

    private static long[][] colours(Subgraphs subgraphs, Config config, Job job) {
        job.phase("refining colours");
        Graph simple = subgraphs.graph().simple(job);
        return Stream.iterate(Types.of(subgraphs, config, job), colours -> ColourHashes.refined(simple, colours, job))
                .limit(1L + config.get(REFINEMENTS))
                .toArray(long[][]::new);
    }

    /** For each grid, a hash of each point's cell. Two points share one with probability exp(−2^(level+1)·‖x − y‖₁). */
    static long[][] cells(float[][] points, int levels, Job job) {
        job.phase("placing nodes in grids");
        Grid[] grids = new Grid[levels * GRIDS_PER_LEVEL];
        Arrays.setAll(
                grids,
                grid -> Grid.draw(
                        Dense.width(points),
                        Math.scalb(0.5, -(grid / GRIDS_PER_LEVEL)),
                        Seeds.random(job.seed(), grid)));
        long[][] cells = new long[grids.length][points.length];
        job.forEach(points.length, (long) grids.length * Dense.width(points), (worker, from, to) -> {
            for (int grid = 0; grid < grids.length; grid++) {
                for (int node = from; node < to; node++) {
                    cells[grid][node] = grids[grid].cellOf(points[node]);
                }
            }
        });
        return cells;
    }

    /** For each dimension: cells per unit, the offset in cells, and what a step of one cell adds to the hash. */
    private record Grid(double[] densities, double[] offsets, long[] strides, long origin) {
        /** Adding this rounds to a whole number, and the sum's bits count in ones. It is far cheaper than a cast. */
        private static final double WHOLE = 0x1.8p52;

        static Grid draw(int dimension, double scale, SplittableRandom random) {
            double[] densities = new double[dimension];
            // The sum of two exponential variables has the gamma distribution of shape 2.
            Arrays.setAll(densities, k -> 1 / (scale * (random.nextExponential() + random.nextExponential())));
            return new Grid(
                    densities,
                    random.doubles(dimension).toArray(),
                    random.longs(dimension).toArray(),
                    random.nextLong());
        }

        long cellOf(float[] point) {
            long hash = origin;
            for (int k = 0; k < point.length; k++) {
                hash += strides[k] * Double.doubleToRawLongBits(point[k] * densities[k] - offsets[k] + WHOLE);
            }
            return hash;
        }
    }
}
