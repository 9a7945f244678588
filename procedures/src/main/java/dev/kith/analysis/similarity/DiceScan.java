package dev.kith.analysis.similarity;

import dev.kith.linalg.Dense;
import dev.kith.linalg.Kernels;
import dev.kith.linalg.NearestRows;
import dev.kith.linalg.Ranking;
import dev.kith.linalg.Vectors;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Ranks candidates by their exact Dice similarity to each source. Of equal candidates the one offered first wins, and no
 * node is its own candidate.
 */
final class DiceScan {
    /** The sources of one task, which are the columns of its matrix products. */
    private static final int BLOCK_SOURCES = 256;

    private static final int BLOCK_CANDIDATES = 32;

    /** With fewer sources, normalizing each candidate costs more than a matrix product saves. */
    private static final int MIN_SOURCES_FOR_PRODUCT = 8;

    private static final double LENGTH_TOLERANCE = 1e-4;

    private final float[] @Nullable [] rows;
    private final double[] squaredLengths;
    private final int width;
    private final int topK;
    private final Job job;

    /** {@code rows} has a vector of {@code width} values for each node, or null. */
    DiceScan(float[] @Nullable [] rows, int width, int topK, Job job) {
        this.rows = rows;
        this.width = width;
        this.topK = topK;
        this.job = job;
        squaredLengths = new double[rows.length];
        job.forEach(rows.length, width, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                squaredLengths[node] = rows[node] == null ? 0 : computeSquaredLength(rows[node]);
            }
        });
    }

    /** Without the rows and the result. */
    static long estimateBytes(long sources, long nodes, int width, int threads) {
        long columns = Math.min(sources, BLOCK_SOURCES);
        long perTask =
                Bytes.matrix(columns + BLOCK_CANDIDATES, width) + Bytes.matrix(width + BLOCK_CANDIDATES + 8L, columns);
        return 8 * nodes + Math.min(sources, threads) * perTask;
    }

    /** Whether all vectors have one length, up to rounding, so that Dice ranks them as the Euclidean distance does. */
    boolean hasEqualLengths() {
        DoubleSummaryStatistics squares = IntStream.range(0, rows.length)
                .filter(node -> rows[node] != null)
                .mapToDouble(node -> squaredLengths[node])
                .summaryStatistics();
        return squares.getMax() <= (1 + LENGTH_TOLERANCE) * squares.getMin();
    }

    /** Ranks, for {@code sources[i]}, the candidates at the indexes that row i of {@code shortlists} holds. */
    Ranking rankShortlists(int[] sources, int[] candidates, NearestRows shortlists, int shortlistSize) {
        Ranking ranking = new Ranking(sources.length, topK);
        job.forEach(sources.length, (long) width * shortlistSize, (worker, from, to) -> {
            for (int row = from; row < to; row++) {
                for (int index : shortlists.ids(row)) {
                    offerCandidate(ranking, row, sources[row], candidates[index]);
                }
            }
        });
        return ranking;
    }

    /** Ranks all candidates for each source. Time O(sources·candidates·width). */
    Ranking rankAll(int[] sources, int[] candidates) {
        Ranking ranking = new Ranking(sources.length, topK);
        if (sources.length < MIN_SOURCES_FOR_PRODUCT) {
            job.forEachPart(sources.length, (worker, row) -> {
                for (int index = 0; index < candidates.length; index++) {
                    job.checkEvery(index);
                    offerCandidate(ranking, row, sources[row], candidates[index]);
                }
            });
            return ranking;
        }
        // The products only filter, so the block size may follow the thread count without changing the result.
        int blockSize = Math.clamp(Math.ceilDiv(sources.length, job.threads()), MIN_SOURCES_FOR_PRODUCT, BLOCK_SOURCES);
        job.forEachPart(Math.ceilDiv(sources.length, blockSize), (worker, block) -> {
            int firstRow = block * blockSize;
            int[] blockSources =
                    Arrays.copyOfRange(sources, firstRow, firstRow + Math.min(blockSize, sources.length - firstRow));
            scanBlock(blockSources, firstRow, candidates, ranking);
        });
        return ranking;
    }

    /**
     * A product of unit vectors gives the cosines, and Dice is 2·cos·|a|·|b| / (|a|² + |b|²). Only a pair that may reach
     * the source's last rank by this estimate is compared exactly.
     */
    private void scanBlock(int[] sources, int firstRow, int[] candidates, Ranking ranking) {
        float[][] directions = new float[sources.length][width];
        double[] lengths = new double[sources.length];
        double[] thresholds = new double[sources.length];
        for (int i = 0; i < sources.length; i++) {
            lengths[i] = copyDirection(sources[i], directions[i]);
            thresholds[i] = rows[sources[i]] == null ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        }
        float[][] columns = Dense.transpose(directions);
        float[][] candidateDirections = new float[BLOCK_CANDIDATES][width];
        double[] candidateLengths = new double[BLOCK_CANDIDATES];
        float[][] cosines = new float[BLOCK_CANDIDATES][sources.length];
        for (int first = 0; first < candidates.length; first += BLOCK_CANDIDATES) {
            job.check();
            int count = Math.min(BLOCK_CANDIDATES, candidates.length - first);
            for (int j = 0; j < count; j++) {
                candidateLengths[j] = copyDirection(candidates[first + j], candidateDirections[j]);
            }
            Kernels.BEST.multiply(candidateDirections, count, columns, cosines);
            for (int j = 0; j < count; j++) {
                for (int i = findNextSource(cosines[j], candidateLengths[j], lengths, thresholds, 0);
                        i < sources.length;
                        i = findNextSource(cosines[j], candidateLengths[j], lengths, thresholds, i + 1)) {
                    offerCandidate(ranking, firstRow + i, sources[i], candidates[first + j]);
                    thresholds[i] = computeThreshold(ranking.bar(firstRow + i));
                }
            }
        }
    }

    /** The first source from {@code from} on whose estimate is not below its threshold. Two zero vectors give NaN and pass. */
    private static int findNextSource(float[] cosines, double length, double[] lengths, double[] thresholds, int from) {
        for (int i = from; i < cosines.length; i++) {
            if (!(2 * length * lengths[i] * cosines[i] < thresholds[i] * (length * length + lengths[i] * lengths[i]))) {
                return i;
            }
        }
        return cosines.length;
    }

    /** {@code bar} less a bound on the rounding error of a cosine. No candidate exceeds a similarity of 1. */
    private double computeThreshold(float bar) {
        return bar == 1 ? Double.POSITIVE_INFINITY : bar - (width + 8) * 0x1p-23;
    }

    /** Writes the node's unit vector, or zeros if it has none, and returns the length of its vector. */
    private double copyDirection(int node, float[] direction) {
        float[] row = rows[node];
        double length = Math.sqrt(squaredLengths[node]);
        if (length == 0) {
            Arrays.fill(direction, 0);
            return 0;
        }
        double factor = 1 / length;
        for (int k = 0; k < width; k++) {
            direction[k] = (float) (row[k] * factor);
        }
        return length;
    }

    /** Through the distance, so that equal vectors give exactly 1, vectors of zeros among them. */
    private void offerCandidate(Ranking ranking, int row, int source, int candidate) {
        if (candidate != source && rows[source] != null && rows[candidate] != null) {
            double distance = Vectors.squaredDistance(rows[source], rows[candidate]);
            double lengths = squaredLengths[source] + squaredLengths[candidate];
            ranking.offer(row, candidate, distance == 0 ? 1 : (float) (1 - distance / lengths));
        }
    }

    private static double computeSquaredLength(float[] vector) {
        double sum = 0;
        for (float value : vector) {
            sum += (double) value * value;
        }
        return sum;
    }
}
