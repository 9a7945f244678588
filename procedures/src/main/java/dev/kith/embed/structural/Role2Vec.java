package dev.kith.embed.structural;

import static dev.kith.embed.walk.Node2Vec.IN_OUT_FACTOR;
import static dev.kith.embed.walk.Node2Vec.RETURN_FACTOR;
import static dev.kith.embed.walk.RandomWalks.WALKS_PER_NODE;
import static dev.kith.embed.walk.RandomWalks.WALK_LENGTH;
import static dev.kith.method.CommonKeys.DIMENSION;
import static dev.kith.method.CommonKeys.FEATURE_PROPERTIES;

import dev.kith.embed.walk.RandomWalks;
import dev.kith.embed.walk.SkipGram;
import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.Vectors;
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
import dev.kith.runtime.Seeds;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * role2vec (Ahmed, Rossi, Lee, Willke, Zhou, Kong, Eldardiry, StarAI 2018): skip-gram on walks that name each node by
 * its type, the tuple of bins of its graphlet counts and attributes. A node's vector is its type's. Time that of
 * {@link Orbits}, plus O(types·walks·length·window·d). Weights and direction steer the walks; graphlets ignore them.
 *
 * <p>It departs from the paper in three ways. Counts are rounded down to powers of √2 before binning, and the types are
 * limited in number, because a type for each node would make it node2vec. At most 16 nodes of a type start walks, so
 * training does not grow with the graph. And each vector is then averaged with those of types in nearby bins: to
 * skip-gram, types are mere names, and without this a type of high degree is no nearer to the next than to any other.
 */
public final class Role2Vec implements Embedder {
    /** The connected graphs of two to four nodes, each with the range of its orbits. */
    enum Graphlet {
        EDGE(0, 0),
        WEDGE(1, 2),
        TRIANGLE(3, 3),
        PATH(4, 5),
        STAR(6, 7),
        CYCLE(8, 8),
        PAW(9, 11),
        DIAMOND(12, 13),
        CLIQUE(14, 14);

        private final int firstOrbit;
        private final int lastOrbit;

        Graphlet(int firstOrbit, int lastOrbit) {
            this.firstOrbit = firstOrbit;
            this.lastOrbit = lastOrbit;
        }

        double count(long[] orbits) {
            double count = 0;
            for (int orbit = firstOrbit; orbit <= lastOrbit; orbit++) {
                count += OrbitCounts.value(orbits, orbit);
            }
            return count;
        }
    }

    static final Parameter<List<Graphlet>> GRAPHLETS = Parameter.choice("graphlets", Graphlet.class)
            .list(Graphlet.values().length)
            .withDefault(List.of(Graphlet.EDGE, Graphlet.WEDGE, Graphlet.TRIANGLE))
            .describedAs(
                    "The shapes whose counts make a node's type. Those from 'path' on have four nodes; a paw is a triangle with a tail.");
    static final Parameter<Double> BIN_FRACTION = Parameter.number("binFraction", 0.01, 0.99)
            .withDefault(0.1)
            .describedAs("The share of the remaining nodes that each bin takes. Less gives more types.");
    static final Parameter<Integer> MAX_TYPES = Parameter.integer("maxTypes", 1, 8192)
            .withDefault(1024)
            .describedAs("About the most types. Of more, a sample is kept, and each node takes the nearest.");
    static final Parameter<Double> SMOOTHING = Parameter.number("smoothing", 0, 100)
            .withDefault(2.0)
            .describedAs(
                    "Each type's vector is averaged with those of types about this many bins away. 0 is the paper's method.");

    /** Nodes of one type that start walks. */
    private static final int STARTS_PER_TYPE = 16;

    /** Smaller weights change nothing, and their products would be slow denormal numbers. */
    private static final double NEGLIGIBLE_EXPONENT = 20;

    @Override
    public Declaration declaration() {
        return Declaration.of("role2vec", Kind.ROLE, "feature-based walks")
                .describedAs(
                        "Skip-gram on walks that name each node by its type: the bins of its graphlet counts and attributes. Nodes of one type get one vector.")
                .citing(
                        "Ahmed, Rossi, Lee, Willke, Zhou, Kong, Eldardiry: Learning Role-based Graph Embeddings, StarAI 2018")
                .costing("that of orbits, and O(types·walks·length·window·d)")
                .with(Trait.WEIGHTS, Trait.DIRECTION, Trait.TRANSFERS)
                .taking(GRAPHLETS, FEATURE_PROPERTIES, BIN_FRACTION, MAX_TYPES, SMOOTHING)
                .taking(WALK_LENGTH, WALKS_PER_NODE, RETURN_FACTOR, IN_OUT_FACTOR)
                .taking(SkipGram.PARAMETERS);
    }

    @Override
    public void validate(Config config) {
        SkipGram.validate(config);
        if (config.get(GRAPHLETS).isEmpty()) {
            throw new KithException(
                    "graphlets is empty, so types would say nothing of structure. Name at least 'edge'.");
        }
    }

    @Override
    public long bytes(Size size, Config config) {
        int width = config.get(GRAPHLETS).size() + size.featureWidth();
        long types = Math.min(size.nodes(), NodeTypes.most(config.get(MAX_TYPES), width));
        long typing = Bytes.matrix(width, size.nodes())
                + Math.max(
                        OrbitCounts.bytes(size),
                        NodeTypes.bytes(size.nodes(), width, config.get(MAX_TYPES), size.threads()));
        long training = 2 * SkipGram.bytes(types, config.get(WALK_LENGTH), size.threads(), config)
                + Bytes.matrix((long) size.threads() * Dense.BLOCK, types + config.get(DIMENSION));
        long rest = training + RandomWalks.bytes(size) + Bytes.matrix(size.nodes(), config.get(DIMENSION) + 1);
        return Math.max(typing, rest);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        NodeTypes types = NodeTypes.of(
                features(input, config.get(GRAPHLETS), job),
                config.get(BIN_FRACTION),
                config.get(MAX_TYPES),
                input.model(),
                job);
        int dimension = config.get(DIMENSION);
        float[][] vectors = input.model()
                .matrix("vectors", types.count(), dimension, () -> train(input.graph(), types, config, job));
        // Copied, as the nodes take these rows and nobody may write to the model's.
        float[][] copies = Arrays.stream(vectors).map(float[]::clone).toArray(float[][]::new);
        return Embedding.of(dimension, SharedVectors.spread(copies, types.ofNode(), job));
    }

    /** A column for each graphlet, then for each attribute. */
    private static float[][] features(Input input, List<Graphlet> graphlets, Job job) {
        float[][] attributes = input.features().rows();
        float[][] columns = new float[graphlets.size() + input.features().width()][attributes.length];
        OrbitCounts.count(input.graph(), job, (node, orbits) -> {
            for (int k = 0; k < columns.length; k++) {
                columns[k][node] = k < graphlets.size()
                        ? magnitude(graphlets.get(k).count(orbits))
                        : attributes[node][k - graphlets.size()];
            }
        });
        job.phase("finding types");
        return columns;
    }

    /** The highest b for which √2 to the power b is at most 1 + count. */
    private static float magnitude(double count) {
        return Math.getExponent((1 + count) * (1 + count));
    }

    /** A type that no walk meets, such as that of isolated nodes, stays at the origin. */
    private static float[][] train(Graph graph, NodeTypes types, Config config, Job job) {
        RandomWalks walks = new RandomWalks(
                graph,
                starts(graph, types, job),
                config.get(WALK_LENGTH),
                config.get(WALKS_PER_NODE),
                config.get(RETURN_FACTOR),
                config.get(IN_OUT_FACTOR),
                job);
        float[][] vectors =
                SkipGram.train(walks.packSequences(job).renamed(types.ofNode(), types.count()), config, job);
        Arrays.setAll(vectors, type -> vectors[type] == null ? new float[config.get(DIMENSION)] : vectors[type]);
        return config.get(SMOOTHING) > 0 ? smoothed(vectors, types.tuples(), config.get(SMOOTHING), job) : vectors;
    }

    /** Means under a Gaussian kernel on the root mean square difference of the bins. */
    private static float[][] smoothed(float[][] vectors, float[][] tuples, double radius, Job job) {
        float[][] means = new float[vectors.length][];
        Dense.RowSource kernel = (type, weights) -> {
            job.check();
            float total = 0;
            for (int other = 0; other < tuples.length; other++) {
                double square = Vectors.squaredDistance(tuples[type], tuples[other]) / tuples[type].length;
                double exponent = square / radius / radius / 2;
                weights[other] = exponent < NEGLIGIBLE_EXPONENT ? (float) StrictMath.exp(-exponent) : 0;
                total += weights[other];
            }
            Vectors.scale(weights, 1 / total);
            return weights;
        };
        Dense.multiply(means.length, kernel, vectors, job, (type, mean) -> means[type] = mean.clone());
        return means;
    }

    private static int[] starts(Graph graph, NodeTypes types, Job job) {
        int[] taken = new int[types.count()];
        IntArrayList starts = new IntArrayList();
        for (int node : Seeds.permutation(job.seed(), graph.nodeCount())) {
            if (graph.degree(node) > 0 && taken[types.ofNode()[node]]++ < STARTS_PER_TYPE) {
                starts.add(node);
            }
        }
        return starts.toIntArray();
    }
}
