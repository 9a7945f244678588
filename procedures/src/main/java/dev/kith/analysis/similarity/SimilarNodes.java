package dev.kith.analysis.similarity;

import dev.kith.linalg.InvertedFile;
import dev.kith.linalg.NearestRows;
import dev.kith.linalg.Ranking;
import dev.kith.linalg.RowSample;
import dev.kith.linalg.Vectors;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The {@code topK} candidates whose vectors are most like each source's.
 *
 * <p>Up to {@link #EXACT_STEPS} for sources × candidates × width, every pair is compared. Beyond that, only a shortlist
 * from an {@link InvertedFile} is. The search is widened until a {@link RecallSample} confirms its recall, and compares
 * every pair if no widening does. Time is near-linear on clustered vectors, and O(sources·candidates·width) at worst.
 */
public record SimilarNodes(Metric metric, int topK) {
    /** Both run from −1 to 1, and they agree on vectors of one length. */
    public enum Metric {
        /**
         * 2·a·b / (|a|² + |b|²): the cosine, discounted for a difference in length. A hub's counts are about a multiple
         * of those of its feeders, which the cosine alone cannot see.
         */
        DICE,
        /** A vector of zeros has no direction, and counts as missing. */
        COSINE
    }

    private static final double EXACT_STEPS = 2e9;

    /** With the result. */
    public long bytes(long sources, long nodes, int width, int threads) {
        long searching = isExact(sources, nodes, width)
                ? 0
                : Bytes.matrix(nodes, width + 1L)
                        + 16 * (sources + nodes)
                        + Ranking.bytes(RecallSample.SIZE, topK)
                        + InvertedFile.estimateBytes(sources, nodes, width + 1, shortlistSize())
                        + NearestRows.estimateScanBytes(sources, nodes, width + 1, shortlistSize(), threads);
        long unitVectors = metric == Metric.COSINE ? Bytes.matrix(nodes, width) : 0;
        return 16 * nodes
                + 4 * sources
                + unitVectors
                + DiceScan.estimateBytes(sources, nodes, width, threads)
                + searching
                + Ranking.bytes(sources, topK);
    }

    /** Row i is for {@code sources[i]}, and is empty if that has no vector. No node is its own candidate. */
    public Ranking find(float[] @Nullable [] vectors, int width, int[] sources, int[] candidates, Job job) {
        return find(vectors, width, sources, candidates, isExact(sources.length, candidates.length, width), job);
    }

    Ranking find(float[] @Nullable [] vectors, int width, int[] sources, int[] candidates, boolean exact, Job job) {
        job.phase("finding similar nodes");
        float[][] rows = new float[vectors.length][];
        job.forEach(rows.length, 2L * width, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                rows[node] = vectors[node] == null ? null : asCompared(vectors[node]);
            }
        });
        DiceScan scan = new DiceScan(rows, width, topK, job);
        Optional<Ranking> approximate =
                exact ? Optional.empty() : searchIndex(rows, width, sources, candidates, scan, job);
        return approximate.orElseGet(() -> {
            job.phase("comparing all pairs");
            return scan.rankAll(sources, candidates);
        });
    }

    /** Empty if no search that is faster than an exact scan has enough recall. */
    private Optional<Ranking> searchIndex(
            float[][] rows, int width, int[] sources, int[] candidates, DiceScan scan, Job job) {
        int size = scan.hasEqualLengths() ? topK + 1 : shortlistSize();
        int minProbeCount = InvertedFile.getMinProbeCount(size);
        if (!InvertedFile.isFasterThanScan(candidates.length, minProbeCount)) {
            return Optional.empty();
        }
        int[] sampledRows = Arrays.stream(Seeds.permutation(job.seed(), sources.length))
                .filter(row -> rows[sources[row]] != null)
                .limit(RecallSample.SIZE)
                .toArray();
        int[] sampledSources =
                Arrays.stream(sampledRows).map(row -> sources[row]).toArray();
        RecallSample sample = new RecallSample(scan.rankAll(sampledSources, candidates));

        float[][] points = computePoints(rows, width, job);
        InvertedFile index = new InvertedFile(RowSample.select(points, candidates, job), size, sources.length, job);
        BiFunction<int[], Integer, Ranking> search = (nodes, probes) -> scan.rankShortlists(
                nodes, candidates, index.search(RowSample.select(points, nodes, job), probes), size);
        for (int probeCount = minProbeCount;
                InvertedFile.isFasterThanScan(candidates.length, probeCount);
                probeCount += probeCount / 2) {
            // The sample alone predicts the recall cheaply. It is measured again on the result, since a search for
            // many sources also finds their cells approximately.
            if (sample.confirmsRecall(search.apply(sampledSources, probeCount), i -> i)) {
                Ranking similar = search.apply(sources, probeCount);
                if (sample.confirmsRecall(similar, i -> sampledRows[i])) {
                    return Optional.of(similar);
                }
            }
        }
        return Optional.empty();
    }

    public boolean canCompare(float @Nullable [] vector) {
        return vector != null && asCompared(vector) != null;
    }

    /** For few sources, building the index and measuring its recall cost as much as comparing every pair. */
    private static boolean isExact(long sources, long candidates, int width) {
        return (double) sources * candidates * width <= EXACT_STEPS || sources <= 2 * RecallSample.SIZE;
    }

    /**
     * Dice is cos θ / cosh(ln |a| − ln |b|). To second order it thus falls with the Euclidean distance between points
     * made of a vector's direction and the logarithm of its length.
     */
    private static float[][] computePoints(float[][] rows, int width, Job job) {
        float[][] points = new float[rows.length][];
        job.forEach(rows.length, 2L * width, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                if (rows[node] != null) {
                    points[node] = Arrays.copyOf(rows[node], width + 1);
                    Vectors.normalize(points[node]);
                    points[node][width] = (float) Math.log(Math.max(Float.MIN_VALUE, Vectors.length(rows[node])));
                }
            }
        });
        return points;
    }

    /** More than is asked for, since that distance ranks vectors of unequal length a little differently from Dice. */
    private int shortlistSize() {
        return 2 * topK + 8;
    }

    private float @Nullable [] asCompared(float[] vector) {
        if (metric == Metric.DICE) {
            return vector;
        }
        float[] unit = vector.clone();
        Vectors.normalize(unit);
        return Vectors.isZero(unit) ? null : unit;
    }
}
