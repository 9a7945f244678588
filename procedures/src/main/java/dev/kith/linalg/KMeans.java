package dev.kith.linalg;

import dev.kith.graph.Groups;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Lloyd's k-means from a greedy k-means++ start (see {@link SpreadCentres}). Start and restarts run on a sample,
 * so that only the last few rounds touch every row. Time O(rounds·n·k·d). The result does not depend on row order.
 */
public final class KMeans {
    private static final int MIN_SAMPLE = 16_384;
    private static final int SAMPLE_PER_CLUSTER = 16;

    /** One start often ends in a poor optimum, so a small problem gets more than were asked for. */
    private static final int MAX_EXTRA_STARTS = 7;

    private static final long WORK_OF_EXTRA_STARTS = 1 << 24;
    private static final int SAMPLE_ROUNDS = 50;
    private static final double SAMPLE_THRESHOLD = 0.002;

    /**
     * The outcome of a fit.
     *
     * @param clusters each row's cluster, or -1 for a null row; some clusters may be empty
     * @param meanDistance from a row to the centre of its cluster
     */
    public record Clustering(int count, int[] clusters, double meanDistance) {}

    private final float[][] rows;
    private final int[] present;
    private final Frame frame;
    private final Job job;

    private KMeans(float[][] rows, Frame frame, Job job) {
        this.rows = rows;
        this.frame = frame;
        this.job = job;
        present =
                IntStream.range(0, rows.length).filter(row -> rows[row] != null).toArray();
    }

    public static long bytes(long rows, int width, int k, int threads) {
        long sample = Math.min(rows, sampleSize(k) + width);
        return RowSample.bytes(rows)
                + 12 * rows
                + ColumnBlock.count(sample)
                        * Bytes.matrix(width + 2L, 1 + sample / Math.max(1, ColumnBlock.count(sample)))
                + SpreadCentres.bytes(sample, k)
                + Centroids.bytes(rows, width, k)
                + Bytes.matrix(4L * k, width)
                + Bytes.matrix(66L * width, 1)
                + threads * ColumnBlock.bytes(rows, width);
    }

    /**
     * Clusters the rows that are not null, of which there must be one. It stops after {@code maxRounds} rounds over
     * all rows, or when at most the share {@code threshold} of them changes cluster.
     */
    public static Clustering fit(float[][] rows, int k, int maxRounds, double threshold, int restarts, Job job) {
        job.phase("sampling vectors");
        float[][] sample = RowSample.thin(RowSample.shuffle(rows, job.seed(), job), sampleSize(k), job);
        Frame frame = Frame.of(sample, job);
        float[][] centres = new KMeans(sample, frame, job).bestStart(k, restarts);

        KMeans all = new KMeans(rows, frame, job);
        int[] clusters = all.iterate(
                all::block, centres, maxRounds, threshold, round -> job.phase("moving centres", round, maxRounds));
        return new Clustering(centres.length, clusters, all.total(centres, clusters, Math::sqrt) / all.present.length);
    }

    private float[][] bestStart(int k, int restarts) {
        ColumnBlock[] blocks = new ColumnBlock[ColumnBlock.count(rows.length)];
        job.forEachPart(blocks.length, (worker, block) -> blocks[block] = block(block));
        SpreadCentres spread = new SpreadCentres(rows, blocks, frame, job);
        float[][] best = rows;
        double leastCost = Double.POSITIVE_INFINITY;
        long affordable = WORK_OF_EXTRA_STARTS / ((long) rows.length * k * Dense.width(rows));
        int starts = restarts + (int) Math.min(MAX_EXTRA_STARTS, affordable);
        for (int start = 0; start < starts; start++) {
            job.phase("choosing centres", start, starts);
            float[][] centres = spread.draw(k, Seeds.random(job.seed(), start));
            int[] clusters = iterate(block -> blocks[block], centres, SAMPLE_ROUNDS, SAMPLE_THRESHOLD, round -> {});
            double cost = total(centres, clusters, square -> square);
            if (cost < leastCost) {
                leastCost = cost;
                best = centres;
            }
        }
        return best;
    }

    private ColumnBlock block(int block) {
        return ColumnBlock.of(rows, present, 0, present.length, block, frame);
    }

    private static int sampleSize(int k) {
        return Math.max(MIN_SAMPLE, SAMPLE_PER_CLUSTER * k);
    }

    /** Moves the centres, and gives each row's cluster. */
    private int[] iterate(
            IntFunction<ColumnBlock> blocks, float[][] centres, int maxRounds, double threshold, IntConsumer announce) {
        int[] clusters = new int[rows.length];
        Arrays.fill(clusters, -1);
        for (int round = 0; round < maxRounds; round++) {
            announce.accept(round);
            double changed = assign(blocks, centres, clusters);
            float[][] means = Centroids.of(rows, Groups.of(clusters, centres.length), job);
            Arrays.setAll(centres, cluster -> Objects.requireNonNullElse(means[cluster], centres[cluster]));
            if (changed <= threshold * present.length) {
                break;
            }
        }
        return clusters;
    }

    /** Gives the number of rows that changed cluster. */
    private double assign(IntFunction<ColumnBlock> blocks, float[][] centres, int[] clusters) {
        int width = frame.origin().length;
        float[][] moved = new float[centres.length][];
        Arrays.setAll(moved, cluster -> frame.move(centres[cluster], new float[width]));
        int count = ColumnBlock.count(present.length);
        return job.sum(count, (long) present.length / count * centres.length * width, (worker, from, to) -> {
            int changed = 0;
            for (int number = from; number < to; number++) {
                ColumnBlock block = blocks.apply(number);
                int[] nearest = nearest(moved, block);
                for (int i = 0; i < nearest.length; i++) {
                    changed += clusters[block.ids()[i]] == nearest[i] ? 0 : 1;
                    clusters[block.ids()[i]] = nearest[i];
                }
            }
            return changed;
        });
    }

    /** The nearest centre has the largest x·c − |c|²/2. */
    private int[] nearest(float[][] centres, ColumnBlock block) {
        int[] nearest = new int[block.size()];
        float[] best = new float[block.size()];
        Arrays.fill(best, Float.NEGATIVE_INFINITY);
        float[][] dots = new float[Math.min(ColumnBlock.FACTOR_ROWS, centres.length)][block.size()];
        for (int first = 0; first < centres.length; first += dots.length) {
            job.check();
            float[][] some = Arrays.copyOfRange(centres, first, Math.min(centres.length, first + dots.length));
            Kernels.BEST.multiply(some, some.length, block.columns(), dots);
            for (int j = 0; j < some.length; j++) {
                float halfSquare = Vectors.dot(some[j], some[j]) / 2;
                for (int i = 0; i < best.length; i++) {
                    if (dots[j][i] - halfSquare > best[i]) {
                        best[i] = dots[j][i] - halfSquare;
                        nearest[i] = first + j;
                    }
                }
            }
        }
        return nearest;
    }

    /** The sum of a function of each row's squared distance from its centre. */
    private double total(float[][] centres, int[] clusters, DoubleUnaryOperator function) {
        return job.sum(present.length, 2L * frame.origin().length, (worker, from, to) -> {
            double sum = 0;
            for (int i = from; i < to; i++) {
                sum += function.applyAsDouble(Vectors.squaredDistance(rows[present[i]], centres[clusters[present[i]]]));
            }
            return sum;
        });
    }
}
