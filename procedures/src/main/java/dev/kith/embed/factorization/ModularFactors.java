package dev.kith.embed.factorization;

import dev.kith.graph.Graph;
import dev.kith.graph.Groups;
import dev.kith.linalg.Dense;
import dev.kith.linalg.SparseMatrix;
import dev.kith.linalg.Svd;
import dev.kith.linalg.Vectors;
import dev.kith.method.Config;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * The multiplicative updates of M-NMF (Wang, Cui, Wang, Pei, Zhu, Yang, AAAI 2017). Over non-negative vectors U,
 * memberships H, and M and C, they minimize ‖Q − MUᵀ‖² + α‖H − UCᵀ‖² − β·tr Hᵀ(A − B)H + λ‖HᵀH − I‖², where Q is A plus
 * η times the cosines of its rows, and B = ddᵀ/vol. Time O(m·(d + k) + n·(d + k)²) a round.
 *
 * <p>Departures: Q and A are scaled to a mean row sum of 1, so that one α, β and λ suit every graph. λ is then near 1;
 * at the paper's 10⁹, H ignores the graph. U and H start from partitions rather than at random, and so need tens of
 * rounds rather than hundreds.
 */
public final class ModularFactors {
    static final Parameter<Double> ALPHA = Parameter.number("alpha", 0, 1000)
            .withDefault(1.0)
            .describedAs("How closely the vectors and the memberships must agree.");
    static final Parameter<Double> BETA =
            Parameter.number("beta", 0, 1000).withDefault(1.0).describedAs("The weight of modularity.");
    static final Parameter<Double> LAMBDA = Parameter.number("lambda", 0.001, 1e9)
            .withDefault(1.0)
            .describedAs("The penalty on overlap between communities; at least half of alpha.");
    static final Parameter<Double> ETA = Parameter.number("eta", 0, 1000)
            .withDefault(5.0)
            .describedAs("The weight of having the same neighbours, where that of a relationship is 1.");
    static final Parameter<Integer> ITERATIONS =
            Parameter.integer("iterations", 1, 10_000).withDefault(10).describedAs("Rounds of updating the factors.");

    public static final List<Parameter<?>> PARAMETERS = List.of(ALPHA, BETA, LAMBDA, ETA, ITERATIONS);
    public static final String CITATION =
            "Wang, Cui, Wang, Pei, Zhu, Yang: Community Preserving Network Embedding, AAAI 2017";

    /** The length of the noise in a row at the start, where its group's mark is 1. A zero would never grow. */
    private static final float START_OUTSIDE = 0.5f;

    /** Values stay above this: their products are then never subnormal, which is many times slower. */
    private static final float FLOOR = 1e-12f;

    /** A group below {@code count} for each node, or a negative number. Groups may be empty. */
    public record Partition(int count, int[] groups) {}

    private final Job job;
    private final double alpha;
    private final double beta;
    private final double lambda;
    private final SparseMatrix a;
    private final float[][] degrees;
    private final SharedNeighbours q;

    final float[][] m;
    final float[][] u;
    final float[][] h;
    final DMatrixRMaj c;

    private final float[][] gainOfVectors;
    private final float[][] gainOfMemberships;

    /** UᵀU, which two updates need. */
    private DMatrixRMaj gramOfVectors;

    ModularFactors(Graph undirected, Partition ofVectors, Partition ofMemberships, Config config, Job job) {
        this.job = job;
        alpha = config.get(ALPHA);
        beta = config.get(BETA);
        lambda = config.get(LAMBDA);
        int n = undirected.nodeCount();
        double[] strengths = undirected.strengths(job);
        double mean = Arrays.stream(strengths).sum() / n;
        a = new SparseMatrix(undirected, job, (source, target, arc) -> undirected.weight(arc) / mean);
        degrees = new float[n][];
        Arrays.setAll(degrees, node -> new float[] {(float) (strengths[node] / mean)});
        q = new SharedNeighbours(undirected, config.get(ETA), ofVectors.count, job);

        u = start(undirected, ofVectors, job);
        h = start(undirected, ofMemberships, job);
        m = Dense.zeros(n, ofVectors.count, job);
        q.multiply(u, m);
        c = Dense.innerProducts(h, u, job);
        gramOfVectors = Dense.innerProducts(u, u, job);
        gainOfVectors = Dense.zeros(n, ofVectors.count, job);
        gainOfMemberships = Dense.zeros(n, ofMemberships.count, job);
    }

    public static void validate(Config config) {
        if (config.get(LAMBDA) < config.get(ALPHA) / 2) {
            throw new KithException("lambda must be at least half of alpha, or memberships could turn negative. Raise"
                    + " lambda or lower alpha.");
        }
    }

    public static long bytes(Size size, int dimension, int communities) {
        return 16 * size.undirectedArcs()
                + 80 * size.nodes()
                + 4 * Bytes.matrix(size.nodes(), dimension)
                + 2 * Bytes.matrix(size.nodes(), communities)
                + 2 * Svd.thinBytes(size.nodes(), Math.max(dimension, communities), size.threads());
    }

    /** U gets a column for each group of the first partition, and H for each of the second. */
    public static ModularFactors fit(
            Graph undirected, Partition ofVectors, Partition ofMemberships, Config config, Job job) {
        job.phase("starting the factors");
        ModularFactors factors = new ModularFactors(undirected, ofVectors, ofMemberships, config, job);
        for (int round = 0; round < config.get(ITERATIONS); round++) {
            job.phase("updating the factors", round, config.get(ITERATIONS));
            factors.improve();
        }
        return factors;
    }

    /** H, whose row is zero for a node without relationships. */
    public float[][] memberships() {
        return h;
    }

    void improve() {
        updateM();
        updateU();
        updateC();
        updateH();
    }

    /** M ← M ∘ QU ⊘ M(UᵀU). */
    private void updateM() {
        q.multiply(u, gainOfVectors);
        rescale(m, gainOfVectors, gramOfVectors);
    }

    /** U ← U ∘ (QM + αHC) ⊘ U(MᵀM + αCᵀC). */
    private void updateU() {
        q.multiply(m, gainOfVectors);
        addProduct(gainOfVectors, h, c);
        DMatrixRMaj gram = Dense.innerProducts(m, m, job);
        CommonOps_DDRM.multAddTransA(alpha, c, c, gram);
        rescale(u, gainOfVectors, gram);
        gramOfVectors = Dense.innerProducts(u, u, job);
    }

    /** C ← C ∘ HᵀU ⊘ C(UᵀU). */
    private void updateC() {
        DMatrixRMaj gain = Dense.innerProducts(h, u, job);
        DMatrixRMaj loss = CommonOps_DDRM.mult(c, gramOfVectors, null);
        Arrays.setAll(c.data, i -> FLOOR + c.data[i] * gain.data[i] / (loss.data[i] + FLOOR * FLOOR));
    }

    /**
     * With J = H(HᵀH) and G = βAH + αUCᵀ + (2λ − α)H, H ← H ∘ √r, where r is the positive root of 2λJ·r² + βBH·r = G.
     * This is the paper's rule, in a form that subtracts no two large numbers.
     */
    private void updateH() {
        a.multiply(
                h,
                gainOfMemberships,
                job,
                (node, row) -> Vectors.blend((float) beta, row, (float) (2 * lambda - alpha), h[node]));
        addProduct(gainOfMemberships, u, CommonOps_DDRM.transpose(c, null));
        double[] volumes = Dense.innerProducts(degrees, h, job).data;
        float[][] overlaps = Dense.floats(Dense.innerProducts(h, h, job));
        Dense.multiply(h.length, (node, scratch) -> h[node], overlaps, job, (node, j) -> {
            // The degrees have a mean of 1, so that the volume is n.
            double share = beta * degrees[node][0] / h.length;
            float[] row = h[node];
            float floor = floorOf(node);
            for (int k = 0; k < row.length; k++) {
                double expected = share * volumes[k];
                double gain = gainOfMemberships[node][k];
                double divisor = expected + Math.sqrt(expected * expected + 8 * lambda * j[k] * gain);
                row[k] = floor + row[k] * (float) Math.sqrt(2 * gain / (divisor + FLOOR * FLOOR));
            }
        });
    }

    /** Adds α·tall·small to {@code sum}. */
    private void addProduct(float[][] sum, float[][] tall, DMatrixRMaj small) {
        Dense.multiply(
                sum.length,
                (node, scratch) -> tall[node],
                Dense.floats(small),
                job,
                (node, product) -> Vectors.addScaled(sum[node], (float) alpha, product));
    }

    /** X ← X ∘ gain ⊘ (X·gram). */
    private void rescale(float[][] x, float[][] gain, DMatrixRMaj gram) {
        Dense.multiply(x.length, (node, scratch) -> x[node], Dense.floats(gram), job, (node, loss) -> {
            float[] row = x[node];
            float[] ownGain = gain[node];
            float floor = floorOf(node);
            for (int k = 0; k < row.length; k++) {
                row[k] = floor + row[k] * ownGain[k] / (loss[k] + FLOOR * FLOOR);
            }
        });
    }

    /** The zeros of a node without relationships stay. */
    private float floorOf(int node) {
        return degrees[node][0] > 0 ? FLOOR : 0;
    }

    /**
     * Marks each group in a column of about length 1, then takes means over neighbours, so that a node between groups
     * starts in both.
     */
    private static float[][] start(Graph graph, Partition partition, Job job) {
        Groups groups = Groups.of(partition.groups, partition.count);
        float outside = START_OUTSIDE * (float) (1 / Math.sqrt((double) partition.count * graph.nodeCount()));
        float[][] rows = Dense.uniform(graph.nodeCount(), partition.count, outside / 2, job.seed(), job);
        job.forEach(rows.length, partition.count, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                for (int k = 0; k < partition.count; k++) {
                    rows[node][k] += outside;
                }
                int own = partition.groups[node];
                if (own >= 0) {
                    rows[node][own] += (float) (1 / Math.sqrt(groups.size(own)));
                }
            }
        });
        float[][] means = Dense.zeros(rows.length, partition.count, job);
        SparseMatrix.transitions(graph, job).multiply(rows, means, job, SparseMatrix.RowStep.NOTHING);
        return means;
    }
}
