package dev.kith.role;

import dev.kith.embed.structural.ReFeX;
import dev.kith.linalg.Dense;
import dev.kith.linalg.Nmf;
import dev.kith.linalg.RowSample;
import dev.kith.linalg.Vectors;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Memberships;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What rolx and glrd share, on nodes and on edges: roles are the rows of a non-negative basis for structural features. */
public final class Factorization {
    static final Parameter<Integer> ROLE_COUNT =
            Parameter.integer("roleCount", 1, 64).describedAs("The number of roles; chosen from the data if left out.");
    static final Parameter<Integer> MAX_DEPTH = ReFeX.MAX_DEPTH.withDefault(1);

    private static final int SAMPLE_SIZE = 2048;
    static final int MAX_CHOSEN_RANK = 12;

    // A node is described by its weights, and by an error with this many degrees of freedom, of which the share
    // PRECISION of the features' variance is not worth coding.
    private static final double BITS_PER_WEIGHT = 2;
    private static final double ERROR_DIMENSIONS = 12;
    private static final double PRECISION = 0.1;

    /** The rows against which the density around each is measured. */
    private static final int LANDMARKS = 256;

    /**
     * What a basis is learned from.
     *
     * @param sample encoded features, each row scaled by its say in the fit, in an order that does not depend on that of the nodes
     * @param plain their unconstrained factorization
     * @param rowOf the encoded features of any node; zeros for one that has none
     */
    public record Evidence(float[][] sample, Nmf plain, IntFunction<float[]> rowOf) {}

    private Factorization() {}

    static long bytes(Size size, Config config) {
        Config refexConfig = config.with(MAX_DEPTH, config.get(MAX_DEPTH));
        return new ReFeX().bytes(size, refexConfig)
                + bytes(size.nodes(), 1 + ReFeX.maxWidth(size, refexConfig), size.threads(), config);
    }

    /** What {@link #assign} takes beside its features. */
    public static long bytes(long rows, long columns, int threads, Config config) {
        int rank = config.find(ROLE_COUNT).orElse(MAX_CHOSEN_RANK);
        long width = Levels.COUNT * columns;
        long sample = Math.min(rows, SAMPLE_SIZE + width);
        return 2 * Bytes.matrix(sample, width)
                + Math.min(MAX_CHOSEN_RANK, threads) * Nmf.bytes(sample, width, rank)
                + Math.max(RowSample.bytes(rows), Bytes.matrix(rows, rank + 3L));
    }

    static Assignment roles(Input input, Config config, Job job, Function<Evidence, Nmf> learn) {
        RoleFeatures features = new RoleFeatures(ReFeX.features(input, config.get(MAX_DEPTH), job));
        return assign(features.rows(job), features, learn, input, config, job);
    }

    /** The roles of rows of features; none for a null row. */
    public static Assignment assign(
            float[][] features,
            Levels.Scheme scheme,
            Function<Evidence, Nmf> learn,
            Input input,
            Config config,
            Job job) {
        job.phase("factorizing features");
        float[][] sample = RowSample.thin(RowSample.shuffle(features, job.seed(), job), SAMPLE_SIZE, job);
        if (sample.length == 0 && !input.model().isGiven()) {
            throw new KithException(
                    "Every relationship is a self-loop, so there is no structure to compare. Project other types.");
        }
        Levels encoder = Levels.of(input.model(), sample, scheme);
        Nmf model = Nmf.withBasis(input.model()
                .rows("basis", config.find(ROLE_COUNT).orElse(MAX_CHOSEN_RANK), encoder.width(), () -> {
                    float[][] encoded =
                            Arrays.stream(sample).map(encoder::encode).toArray(float[][]::new);
                    float[][] balanced = balanced(encoded, job);
                    Nmf plain = config.find(ROLE_COUNT)
                            .map(rank -> Nmf.fit(balanced, rank, job))
                            .orElseGet(() -> shortest(encoded, balanced, job));
                    IntFunction<float[]> rowOf = node ->
                            features[node] == null ? new float[encoder.width()] : encoder.encode(features[node]);
                    return learn.apply(new Evidence(balanced, plain, rowOf)).basis();
                }));

        job.phase("assigning roles");
        float[][] memberships = new float[features.length][];
        job.forEach(features.length, 64L * model.rank() * model.rank(), (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                if (features[node] != null) {
                    memberships[node] = Memberships.shares(model.solve(encoder.encode(features[node])));
                }
            }
        });
        int[] order = input.model()
                .integers(
                        "order", model.rank(), model.rank(), () -> Memberships.largestFirst(memberships, model.rank()));
        input.model().require(order.length > 0, "order");
        Memberships.warnIfFew(order.length, config.find(ROLE_COUNT).orElse(2), job);
        return Memberships.renumbered(memberships, order, job);
    }

    /**
     * Weighs each row's squared error by 1/√(the density of rows around it). Otherwise the fit would rather split a
     * common kind of node than spend a role on a rare one.
     */
    private static float[][] balanced(float[][] rows, Job job) {
        double bandwidth = Math.max(1e-9, scatter(rows) / rows.length / 2);
        int landmarks = Math.min(LANDMARKS, rows.length);
        float[][] balanced = new float[rows.length][];
        job.forEach(rows.length, (long) landmarks * rows[0].length, (worker, from, to) -> {
            for (int row = from; row < to; row++) {
                double density = 1.0 / rows.length;
                for (int i = 0; i < landmarks; i++) {
                    float[] landmark = rows[i * rows.length / landmarks];
                    density += Math.exp(-Vectors.squaredDistance(rows[row], landmark) / bandwidth) / landmarks;
                }
                balanced[row] = rows[row].clone();
                Vectors.scale(balanced[row], (float) Math.pow(density, -0.25));
            }
        });
        return balanced;
    }

    /** Tries each rank from 2; the fit itself falls back to one role where all nodes are alike. */
    private static Nmf shortest(float[][] rows, float[][] balanced, Job job) {
        double scatter = Math.max(1e-9, scatter(rows));
        Nmf[] models = new Nmf[MAX_CHOSEN_RANK - 1];
        double[] bits = new double[models.length];
        // The highest rank takes longest, and so starts first.
        job.forEachPart(models.length, (worker, part) -> {
            int i = models.length - 1 - part;
            models[i] = Nmf.fit(balanced, 2 + i, job);
            double error =
                    Arrays.stream(rows).mapToDouble(models[i]::squaredError).sum();
            bits[i] = BITS_PER_WEIGHT * models[i].rank()
                    + ERROR_DIMENSIONS / 2 * Math.log(error / scatter + PRECISION) / Math.log(2);
        });
        return models[
                IntStream.range(0, models.length)
                        .boxed()
                        .min(Comparator.comparingDouble(i -> bits[i]))
                        .orElseThrow()];
    }

    /** The sum of the squared distances of rows from their mean. */
    private static double scatter(float[][] rows) {
        float[] mean = new float[Dense.width(rows)];
        for (float[] row : rows) {
            Vectors.addScaled(mean, 1f / rows.length, row);
        }
        return Arrays.stream(rows)
                .mapToDouble(row -> Vectors.squaredDistance(row, mean))
                .sum();
    }
}
