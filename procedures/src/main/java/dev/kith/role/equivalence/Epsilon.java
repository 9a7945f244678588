package dev.kith.role.equivalence;

import dev.kith.graph.Categories;
import dev.kith.graph.Groups;
import dev.kith.linalg.Vectors;
import dev.kith.method.Assignment;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * ε-structural similarity (Rossi et al., TKDD 2020): every two nodes of a role have {@link FeatureRows} with a similarity
 * of at least 1 − ε. The relation is not transitive, so many partitions qualify. Here each distinct row joins a leader
 * within half the allowed distance, or becomes one. Rows come in the order of their hashes, whatever the node order.
 * Near-linear for a few features; long vectors defeat the index of {@link Leaders}, hence the work limit.
 */
public final class Epsilon implements Equivalence {
    enum Similarity {
        GAUSSIAN,
        COSINE
    }

    static final Parameter<Double> EPSILON = Parameter.number("epsilon", 0, 0.999)
            .withDefault(0.25)
            .describedAs("Every two nodes of a role have a similarity of at least 1 - epsilon.");
    static final Parameter<Similarity> SIMILARITY = Parameter.choice("similarityMetric", Similarity.class)
            .withDefault(Similarity.GAUSSIAN)
            .describedAs("exp(-(distance / bandwidth)²), or the cosine, under which a zero vector gets no role.");
    static final Parameter<Double> BANDWIDTH = Parameter.number("bandwidth", 1e-30, 1e30)
            .withDefault(1.0)
            .describedAs("The distance at which the Gaussian similarity has fallen to 1/e.");
    static final Parameter<Double> WORK_LIMIT = Automorphic.WORK_LIMIT
            .withDefault(1e10)
            .describedAs("The call fails once it has compared this many pairs of feature values.");

    /** What scaling floats to length 1 can add to a distance. */
    private static final double ROUNDING = 5e-7;

    private static final int CENTRING_STEPS = 32;

    @Override
    public Declaration declaration() {
        return Declaration.of("epsilon", Kind.ROLE, "equivalence")
                .describedAs("Roles in which every two nodes have similar features." + FeatureRows.DEFAULTS)
                .citing("Rossi et al.: On Proximity and Structural Role-based Embeddings in Networks, TKDD 2020")
                .costing("O(m + n·features) for a few features, up to O(n·roles·features) for many")
                .with(Trait.WEIGHTS, Trait.DIRECTION, Trait.ORDER_INDEPENDENT)
                .taking(EPSILON, SIMILARITY, BANDWIDTH)
                .taking(CommonKeys.FEATURE_PROPERTIES, CommonKeys.EMBEDDING_PROPERTY, WORK_LIMIT);
    }

    @Override
    public void validate(Config config) {
        FeatureRows.validate(config);
        if (isCosine(config)
                && config.isGiven(BANDWIDTH)
                && !config.get(BANDWIDTH).equals(BANDWIDTH.fallback())) {
            throw new KithException(
                    "The cosine has no bandwidth. Leave it out, or set similarityMetric to 'gaussian'.");
        }
    }

    @Override
    public long bytes(Size size, Config config) {
        return FeatureRows.bytes(size, config)
                + Leaders.BYTES_PER_LEADER * size.nodes()
                + (isCosine(config) ? Bytes.matrix(size.nodes(), FeatureRows.width(size, config)) : 0);
    }

    @Override
    public Assignment run(Input input, Config config, Job job) {
        FeatureRows features = points(input, config, job);
        Groups distinct = features.distinct(job);
        job.phase("gathering similar nodes");
        double radius = isCosine(config)
                ? 2 * Math.sin(Math.acos(1 - config.get(EPSILON)) / 4) + ROUNDING
                : diameter(config) / 2;
        Leaders leaders = new Leaders(features, radius, new Distances(config.get(WORK_LIMIT), job));
        int[] roleOfRow = new int[distinct.count()];
        for (int row = 0; row < roleOfRow.length; row++) {
            float[] point = features.rows()[distinct.members()[distinct.offsets()[row]]];
            roleOfRow[row] = point == null ? Assignment.NONE : leaders.join(point);
        }
        int[] roles = Alike.numbers(distinct);
        Arrays.setAll(roles, node -> roleOfRow[roles[node]]);
        return Alike.largestFirst(roles);
    }

    @Override
    public Optional<Witness> verify(Input input, Categories roles, Config config, Job job) {
        FeatureRows features = points(input, config, job);
        int[] rowOf = Alike.numbers(features.distinct(job));
        int[] lastRoleOfRow = new int[rowOf.length];
        Arrays.fill(lastRoleOfRow, -1);
        Distances distances = new Distances(config.get(WORK_LIMIT), job);
        Groups members = roles.members();
        Optional<Witness> witness = Optional.empty();
        for (int role = 0; role < members.count() && witness.isEmpty(); role++) {
            IntArrayList distinct = new IntArrayList();
            for (int node : members.membersOf(role)) {
                if (features.rows()[node] != null && lastRoleOfRow[rowOf[node]] != role) {
                    lastRoleOfRow[rowOf[node]] = role;
                    distinct.add(node);
                }
            }
            if (distinct.size() > 1) {
                witness = farPair(distinct.toIntArray(), features.rows(), config, distances);
            }
        }
        return witness;
    }

    /** Two nodes can be too far apart only if their distances from a centre add up to that much. */
    private static Optional<Witness> farPair(int[] nodes, float[][] points, Config config, Distances distances) {
        double diameter = diameter(config);
        float[] centre = points[nodes[0]].clone();
        double[] radii = new double[nodes.length];
        // Steps toward the farthest point approach the centre of the smallest ball (Bădoiu, Clarkson 2003).
        for (int step = 1; step <= Math.min(CENTRING_STEPS, nodes.length); step++) {
            int farthest = 0;
            for (int i = 0; i < nodes.length; i++) {
                farthest = radii[i] > radii[farthest] ? i : farthest;
            }
            Vectors.blend(1 - 1f / step, centre, 1f / step, points[nodes[farthest]]);
            Arrays.setAll(radii, i -> distances.between(centre, points[nodes[i]]));
        }
        int[] order = IntStream.range(0, nodes.length).toArray();
        IntArrays.stableSort(order, (a, b) -> Double.compare(radii[b], radii[a]));
        for (int i = 0; i < order.length; i++) {
            for (int j = i + 1; j < order.length && radii[order[i]] + radii[order[j]] > diameter; j++) {
                double distance = distances.between(points[nodes[order[i]]], points[nodes[order[j]]]);
                if (distance > diameter) {
                    return Optional.of(new Witness(nodes[order[i]], nodes[order[j]], tooFar(distance, config)));
                }
            }
        }
        return Optional.empty();
    }

    private static String tooFar(double distance, Config config) {
        double similarity = isCosine(config)
                ? 1 - distance * distance / 2
                : Math.exp(-Math.pow(distance / config.get(BANDWIDTH), 2));
        return String.format(
                Locale.ROOT,
                "The two nodes have a similarity of %.6f, which is below %.6f.",
                similarity,
                1 - config.get(EPSILON));
    }

    /** The distance between {@link #points} at which their similarity is 1 − ε. */
    private static double diameter(Config config) {
        double epsilon = config.get(EPSILON);
        return isCosine(config)
                ? Math.sqrt(2 * epsilon) + 3 * ROUNDING
                : config.get(BANDWIDTH) * Math.sqrt(-Math.log1p(-epsilon));
    }

    /** Rows whose similarity falls with their Euclidean distance. */
    private static FeatureRows points(Input input, Config config, Job job) {
        FeatureRows features = FeatureRows.of(input, config, job);
        if (!isCosine(config)) {
            return new FeatureRows(features.names(), features.rows());
        }
        float[][] rows = features.rows();
        float[][] units = new float[rows.length][];
        job.forEach(rows.length, features.names().size(), (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                if (rows[node] != null) {
                    float[] values = new float[rows[node].length];
                    for (int k = 0; k < values.length; k++) {
                        values[k] = features.columns().get(k).addOrigin(rows[node][k]);
                    }
                    if (!Vectors.isZero(values)) {
                        Vectors.normalize(values);
                        units[node] = values;
                    }
                }
            }
        });
        return new FeatureRows(features.names(), units);
    }

    private static boolean isCosine(Config config) {
        return config.get(SIMILARITY) == Similarity.COSINE;
    }
}
