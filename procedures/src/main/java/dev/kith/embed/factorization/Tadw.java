package dev.kith.embed.factorization;

import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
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
import java.util.Arrays;

/**
 * TADW (Yang, Liu, Zhao, Sun, Chang, IJCAI 2015), and HSCA (Zhang, Yin, Zhu, Zhang, ICDM 2016), which also pulls
 * neighbours together. A vector is W, the features around a node, beside Y, its own; see {@link InductiveFactors}.
 * Time O((z + m)·f + n·f²) for z non-zero feature values reduced to f columns; memory three n × f matrices.
 *
 * <p>Departures: weights count; features are {@link FeatureUnits freed of their units}; both penalties are relative to
 * the data, since the papers' fixed ones shrink every factor to zero on a dense graph; and the halves are scaled to
 * equal size as wholes, not column by column.
 */
public final class Tadw implements Embedder {
    static final Parameter<Integer> DIMENSION = CommonKeys.dimension(2 * InductiveFactors.MAX_COLUMNS);
    static final Parameter<Integer> FEATURE_RANK = Parameter.integer("featureRank", 1, InductiveFactors.MAX_COLUMNS)
            .withDefault(200)
            .describedAs("The directions to which the features are reduced. A vector uses at most two values for"
                    + " each, and for each feature; the rest are 0.");
    static final Parameter<Double> LAMBDA = Parameter.number("lambda", 0.01, 0.99)
            .withDefault(0.2)
            .describedAs("The penalty on the size of the factors, as a share of the weakest one's singular value.");
    static final Parameter<Double> MU = Parameter.number("mu", 0, 10)
            .withDefault(0.5)
            .describedAs("How strongly neighbours are pulled together, in the unit of lambda; 0 gives tadw.");
    static final Parameter<Integer> ITERATIONS = Parameter.integer("iterations", 1, 1000)
            .withDefault(10)
            .describedAs("Rounds of improving the two factors in turn.");

    private final boolean homophily;

    private Tadw(boolean homophily) {
        this.homophily = homophily;
    }

    public static Tadw plain() {
        return new Tadw(false);
    }

    public static Tadw hsca() {
        return new Tadw(true);
    }

    @Override
    public Declaration declaration() {
        Declaration shared = Declaration.of(homophily ? "hsca" : "tadw", Kind.COMMUNITY, "factorization")
                .with(Trait.WEIGHTS, Trait.NEEDS_FEATURES, Trait.KEEPS_FEATURES)
                .taking(DIMENSION, CommonKeys.FEATURE_PROPERTIES, FEATURE_RANK, LAMBDA);
        return homophily
                ? shared.describedAs("As tadw, but it also pulls the vectors of neighbours together.")
                        .citing("Zhang, Yin, Zhu, Zhang: Homophily, Structure, and Content Augmented Network"
                                + " Representation Learning, ICDM 2016")
                        .costing("O(m·featureRank + n·featureRank² + iterations·(m + n·featureRank)·d)")
                        .taking(MU, ITERATIONS)
                : shared.describedAs("Factorizes two-step walks through node features, such as words. Half of a"
                                + " vector describes the features around a node, and half its own.")
                        .citing("Yang, Liu, Zhao, Sun, Chang: Network Representation Learning with Rich Text"
                                + " Information, IJCAI 2015")
                        .costing("O(m·featureRank + n·featureRank²)");
    }

    @Override
    public long bytes(Size size, Config config) {
        int dimension = config.get(DIMENSION);
        int columns = Math.min(config.get(FEATURE_RANK), size.featureWidth());
        int rank = Math.min(columns, (dimension + 1) / 2);
        long joining = Bytes.matrix(size.nodes(), dimension)
                + 2 * Bytes.matrix(size.nodes(), rank)
                + 2 * Bytes.matrix(size.nodes(), columns);
        long solving = InductiveFactors.bytes(size, columns, rank);
        return size.undirectedCopyBytes() + Math.max(FeatureBasis.bytes(size, columns), Math.max(solving, joining));
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        int dimension = config.get(DIMENSION);
        InductiveFactors.Halves halves = factorize(input, config, job);
        int rank = Dense.width(halves.w());
        if (2 * rank < dimension && config.isGiven(DIMENSION)) {
            job.warn("The features fill only " + 2 * rank + " of the " + dimension + " dimensions, and the rest are 0."
                    + " Lower embeddingDimension, or add featureProperties or raise featureRank.");
        }
        float[][] rows = sideBySide(halves.w(), halves.y(), dimension, job);
        ColumnMixing.mixBlocksIfSmall(rows, new int[] {rank, Math.min(rank, dimension - rank)}, job);
        return Embedding.of(dimension, rows);
    }

    private InductiveFactors.Halves factorize(Input input, Config config, Job job) {
        Graph graph = input.graph().undirected(job);
        float[][] basis = FeatureBasis.of(input.features(), config.get(FEATURE_RANK), job);
        InductiveFactors factors =
                new InductiveFactors(graph, basis, (config.get(DIMENSION) + 1) / 2, config.get(LAMBDA), job);
        if (homophily && config.get(MU) > 0) {
            factors.pullNeighboursTogether(config.get(MU), config.get(ITERATIONS));
        }
        return factors.halves();
    }

    /** Each half gets a mean squared length of ½. An odd dimension leaves out the last column of the second. */
    private static float[][] sideBySide(float[][] left, float[][] right, int dimension, Job job) {
        int rank = Dense.width(left);
        scaleToHalf(left, job);
        scaleToHalf(right, job);
        float[][] rows = new float[left.length][];
        job.forEach(rows.length, dimension, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                rows[node] = Arrays.copyOf(left[node], dimension);
                System.arraycopy(right[node], 0, rows[node], rank, Math.min(rank, dimension - rank));
            }
        });
        return rows;
    }

    private static void scaleToHalf(float[][] rows, Job job) {
        job.check();
        double squares =
                Arrays.stream(rows).mapToDouble(row -> Vectors.dot(row, row)).sum();
        Dense.scale(rows, squares > 0 ? (float) Math.sqrt(rows.length / (2 * squares)) : 0, job);
    }
}
