package dev.kith.role;

import dev.kith.graph.Graph;
import dev.kith.linalg.KMeans;
import dev.kith.linalg.SparseMatrix;
import dev.kith.linalg.SparseMatrix.RowStep;
import dev.kith.linalg.Svd;
import dev.kith.linalg.Vectors;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Memberships;
import dev.kith.method.Method;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The mixed-membership stochastic block model (Airoldi, Blei, Fienberg, Xing, JMLR 2008): a role is a way of linking to
 * the roles of this graph. Time O(m·r + n·r²) a round for r roles.
 *
 * <p>Departures: arcs are Poisson rather than Bernoulli, which spares the sum over all pairs (Ball, Karrer, Newman
 * 2011); memberships are posterior modes rather than variational means; and the number of roles is that of the best
 * {@link Blocks hard model}, from which the fit also starts, rather than that with the best held-out likelihood.
 */
public final class Mmsb implements Method<Assignment> {
    static final Parameter<Integer> ROLE_COUNT = Factorization.ROLE_COUNT;
    static final Parameter<Integer> MAX_ITERATIONS = Parameter.integer("maxIterations", 1, 10_000)
            .withDefault(10)
            .describedAs("The most rounds in which memberships are refined.");

    private static final int MAX_CHOSEN_COUNT = 12;

    /** Counts to try beyond the best so far. */
    private static final int PATIENCE = 3;

    private static final int SPECTRAL_ROUNDS = 3;
    private static final double TOLERANCE = 1e-3;

    @Override
    public Declaration declaration() {
        return Declaration.of("mmsb", Kind.ROLE, "block model")
                .describedAs("Soft roles defined by which roles they link to, such as the two sides of a market."
                        + " A role that links mostly to itself is a community.")
                .citing("Airoldi, Blei, Fienberg, Xing: Mixed Membership Stochastic Blockmodels, JMLR 2008")
                .costing("O(rounds·(m·roles + n·roles²))")
                .with(Trait.DIRECTION, Trait.SOFT, Trait.POSITIONAL)
                .taking(ROLE_COUNT, MAX_ITERATIONS);
    }

    @Override
    public long bytes(Size size, Config config) {
        int count = config.find(ROLE_COUNT).orElse(MAX_CHOSEN_COUNT);
        long nodes = size.nodes();
        long factorizing = 4 * size.undirectedArcs() + Svd.randomizedBytes(nodes, count, size.threads());
        long clustering = 2 * Bytes.matrix(nodes, count) + KMeans.bytes(nodes, count, count, size.threads());
        return size.simpleCopyBytes()
                + size.undirectedCopyBytes()
                + 32 * nodes
                + Math.max(Math.max(factorizing, clustering), MixedBlocks.bytes(nodes, count));
    }

    @Override
    public Assignment run(Input input, Config config, Job job) {
        float[][] memberships = fit(input.graph(), config, job).memberships();
        int[] order =
                Memberships.largestFirst(memberships, config.find(ROLE_COUNT).orElse(MAX_CHOSEN_COUNT));
        Memberships.warnIfFew(order.length, config.find(ROLE_COUNT).orElse(2), job);
        return Memberships.renumbered(memberships, order, job);
    }

    static MixedBlocks fit(Graph graph, Config config, Job job) {
        Graph reversed = graph.reversed(job);
        Blocks start = bestBlocks(graph, reversed, config.find(ROLE_COUNT), job);
        MixedBlocks model = new MixedBlocks(graph, reversed, start, job);
        int rounds = config.get(MAX_ITERATIONS);
        double change = 1;
        for (int round = 0; round < rounds && change > TOLERANCE; round++) {
            job.phase("mixing memberships", round, rounds);
            change = model.improve();
        }
        return model;
    }

    /** Each count gets two starts: nodes with the same neighbours together, and nodes of like degree. */
    private static Blocks bestBlocks(Graph graph, Graph reversed, Optional<Integer> given, Job job) {
        Graph simple = graph.simple(job);
        if (simple.arcCount() == 0) {
            throw new KithException(
                    "Every relationship is a self-loop, so no node links to a role. Project other types.");
        }
        int most = given.orElse(MAX_CHOSEN_COUNT);
        float[][] spectrum = spectrum(simple, Math.min(most, simple.nodeCount()), job);
        Blocks best = blocks(graph, reversed, simple, spectrum, given.orElse(1), job);
        for (int count = best.sizes().length + 1; count <= Math.min(most, best.sizes().length + PATIENCE); count++) {
            Blocks next = blocks(graph, reversed, simple, spectrum, count, job);
            best = next.score() > best.score() ? next : best;
        }
        return best;
    }

    private static Blocks blocks(Graph graph, Graph reversed, Graph simple, float[][] spectrum, int count, Job job) {
        int[] clusters = bySpectrum(simple, spectrum, count, job);
        job.phase("fitting " + count + " blocks");
        Blocks one = Blocks.fit(graph, reversed, clusters, count, job);
        Blocks other = Blocks.fit(graph, reversed, byDegree(simple, count, job), count, job);
        return one.score() >= other.score() ? one : other;
    }

    /** Singular vectors, so that blocks which avoid themselves show too; with degrees regularized (Qin, Rohe 2013). */
    private static float[][] spectrum(Graph simple, int rank, Job job) {
        double mean = (double) simple.arcCount() / simple.nodeCount();
        SparseMatrix matrix = new SparseMatrix(
                simple,
                job,
                (source, target, arc) ->
                        1 / Math.sqrt((simple.degree(source) + mean) * (simple.degree(target) + mean)));
        Svd.Operator product = (x, out) -> matrix.multiply(x, out, job, RowStep.NOTHING);
        return Svd.randomized(simple.nodeCount(), product, product, rank, SPECTRAL_ROUNDS, 1, job)
                .rows();
    }

    private static int[] bySpectrum(Graph simple, float[][] spectrum, int count, Job job) {
        float[][] rows = new float[spectrum.length][];
        job.forEach(rows.length, 8L * count, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                if (simple.degree(node) > 0) {
                    rows[node] = Arrays.copyOf(spectrum[node], count);
                    Vectors.normalize(rows[node]);
                }
            }
        });
        return KMeans.fit(rows, count, 1, 0, 1, job).clusters();
    }

    /** Even steps of the logarithm. */
    private static int[] byDegree(Graph simple, int count, Job job) {
        IntSummaryStatistics degrees = IntStream.range(0, simple.nodeCount())
                .map(simple::degree)
                .filter(degree -> degree > 0)
                .summaryStatistics();
        double step = Math.log((degrees.getMax() + 1.0) / degrees.getMin()) / count;
        int[] blocks = new int[simple.nodeCount()];
        job.forEach(blocks.length, 64, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                double degree = simple.degree(node);
                blocks[node] = degree == 0 ? Assignment.NONE : (int) (Math.log(degree / degrees.getMin()) / step);
            }
        });
        return blocks;
    }
}
