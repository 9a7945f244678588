package dev.kith.embed.diffusion;

import dev.kith.graph.Features;
import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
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
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * What the methods without training share: each is a polynomial Σ θ_k·M^k·X of one step M, applied to the features X.
 * Horner's rule takes time O(m·f) a term for f feature values a node, and two n × f matrices.
 *
 * <p>Absent values take no part: the result is the weighted mean of the values that are present (the normalized
 * convolution of Knutsson and Westin, CVPR 1993). A column that no value reaches keeps the node's own value or else the
 * mean, and a node that no value reaches at all has no vector.
 */
abstract class FeatureDiffusion implements Embedder {
    static final Parameter<Boolean> SCALE_FEATURES = Parameter.flag("scaleFeatures")
            .withDefault(true)
            .describedAs("First gives each feature a range of 1, so that its unit makes no difference.");
    static final Parameter<Integer> ITERATIONS = Parameter.integer("iterations", 1, 1000)
            .withDefault(2)
            .describedAs("Rounds of mixing; a feature travels one relationship in each.");
    static final Parameter<Double> TOLERANCE = Parameter.number("tolerance", 1e-9, 0.5)
            .withDefault(1e-3)
            .describedAs("The longest walks, which together weigh less than this, are cut short.");

    /** A smaller total weight of present values is too close to underflow to divide by. */
    private static final float MIN_COVERAGE = 1e-30f;

    /** A matrix X, one row at a time. */
    private interface RowAdder {
        void addRow(float[] sum, double weight, int node);
    }

    /** M. */
    abstract Propagation step(Graph graph, Config config, Job job);

    /** θ, from the power 0 up. */
    abstract double[] coefficients(Config config);

    /** Whether each row of M sums to 1. */
    boolean isStochastic() {
        return true;
    }

    static Declaration declare(String name, Parameter<?>... own) {
        return Declaration.of(name, Kind.COMMUNITY, "diffusion")
                .with(Trait.WEIGHTS, Trait.DIRECTION, Trait.NEEDS_FEATURES)
                .taking(CommonKeys.FEATURE_PROPERTIES, SCALE_FEATURES)
                .taking(own);
    }

    /** The coefficients of M^exponent alone. */
    static double[] power(int exponent) {
        double[] coefficients = new double[exponent + 1];
        coefficients[exponent] = 1;
        return coefficients;
    }

    /** A distribution of walk lengths. Its last term takes the weight of all longer walks, so constants stay fixed. */
    static double[] truncated(IntToDoubleFunction probability, double tolerance) {
        DoubleArrayList terms = new DoubleArrayList();
        double rest = 1;
        while (rest > tolerance || terms.size() < 2) {
            double term = probability.applyAsDouble(terms.size());
            terms.add(term);
            rest -= term;
        }
        double[] coefficients = terms.toDoubleArray();
        coefficients[coefficients.length - 1] += rest;
        return coefficients;
    }

    @Override
    public long bytes(Size size, Config config) {
        int width = size.featureWidth();
        int coverageWidth = config.get(CommonKeys.FEATURE_PROPERTIES).size() + 1;
        return Bytes.matrix(size.nodes(), width)
                + Math.max(Bytes.matrix(size.nodes(), width), 2 * Bytes.matrix(size.nodes(), coverageWidth))
                + Propagation.bytes(size.nodes(), size.arcs())
                + Bytes.matrix(4 + 2L * size.threads(), width);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        Features features = input.features();
        double[] theta = coefficients(config);
        job.phase("scaling features");
        ColumnScales scales =
                config.get(SCALE_FEATURES) ? ColumnScales.toUnitRange(features, job) : ColumnScales.none(features);
        Propagation step = step(input.graph(), config, job);
        int nodeCount = input.graph().nodeCount();
        float[][] rows = applyPolynomial(step, theta, scales::add, nodeCount, features.width(), job);
        List<ColumnGroup> groups = ColumnGroup.groupColumns(features);
        if (groups.stream().anyMatch(group -> !group.absentNodes().isEmpty())) {
            // A column for each group, with 1 where it is present, and a last column of ones.
            RowAdder presence = (sum, weight, node) -> {
                for (int k = 0; k < sum.length; k++) {
                    sum[k] += k < groups.size() && groups.get(k).absentNodes().get(node) ? 0 : (float) weight;
                }
            };
            float[][] coverage = applyPolynomial(step, theta, presence, nodeCount, groups.size() + 1, job);
            job.forEach(nodeCount, features.width(), (worker, from, to) -> {
                for (int node = from; node < to; node++) {
                    rows[node] = divideByCoverage(rows[node], coverage[node], groups, scales, node);
                }
            });
        }
        return Embedding.named(features.names(), rows);
    }

    private static float[][] applyPolynomial(
            Propagation step, double[] theta, RowAdder x, int nodeCount, int width, Job job) {
        int degree = theta.length - 1;
        float[][] start = new float[nodeCount][];
        job.forEach(nodeCount, width, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                start[node] = new float[width];
                x.addRow(start[node], theta[degree], node);
            }
        });
        float[][] sum = start;
        float[][] spare = Dense.zeros(nodeCount, width, job);
        for (int k = degree - 1; k >= 0; k--) {
            job.phase("diffusing", degree - 1 - k, degree);
            double weight = theta[k];
            step.multiply(sum, spare, job, (node, row) -> x.addRow(row, weight, node));
            float[][] next = spare;
            spare = sum;
            sum = next;
        }
        return sum;
    }

    /** Turns the sums in {@code row} into means over the present values. Null if the node has none in reach. */
    private float @Nullable [] divideByCoverage(
            float[] row, float[] coverage, List<ColumnGroup> groups, ColumnScales scales, int node) {
        double totalWeight = isStochastic() ? 1 : coverage[groups.size()];
        boolean hasValue = false;
        for (int index = 0; index < groups.size(); index++) {
            ColumnGroup group = groups.get(index);
            boolean isReached = coverage[index] >= MIN_COVERAGE;
            hasValue |= isReached || !group.absentNodes().get(node);
            for (int k = group.from(); !group.absentNodes().isEmpty() && k < group.to(); k++) {
                double mean = isReached ? (double) row[k] / coverage[index] : scales.scaleValue(node, k);
                row[k] = (float) (totalWeight * mean);
            }
        }
        return hasValue ? row : null;
    }
}
