package dev.kith.analysis.similarity;

import dev.kith.linalg.Ranking;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The exact ranking of a random sample of the sources, which tells the recall of an approximate search.
 *
 * @param exact a row for each sampled source
 */
record RecallSample(Ranking exact) {
    static final int SIZE = 1024;

    private static final double MIN_RECALL = 0.95;

    /** The margin of a one-sided confidence bound of 99.9%. */
    private static final double STANDARD_ERRORS = 3.1;

    /**
     * Whether the recall over all sources is at least {@link #MIN_RECALL}, with that confidence.
     *
     * @param rowOf maps an index in the sample to its row in {@code approximate}
     */
    boolean confirmsRecall(Ranking approximate, IntUnaryOperator rowOf) {
        int count = 0;
        double sum = 0;
        double sumOfSquares = 0;
        for (int index = 0; index < exact.rows(); index++) {
            if (exact.size(index) > 0) {
                double recall = computeRecall(index, approximate, rowOf.applyAsInt(index));
                count++;
                sum += recall;
                sumOfSquares += recall * recall;
            }
        }
        if (count < 2) {
            return false;
        }
        double variance = Math.max(0, sumOfSquares - sum * sum / count) / (count - 1);
        return sum / count - STANDARD_ERRORS * Math.sqrt(variance / count) >= MIN_RECALL;
    }

    /** A candidate that ties with the last of the exact ranking counts as a hit. */
    private double computeRecall(int index, Ranking approximate, int row) {
        int size = exact.size(index);
        float last = exact.value(index, size - 1);
        long hits = IntStream.range(0, approximate.size(row))
                .filter(rank -> approximate.value(row, rank) >= last)
                .count();
        return (double) hits / size;
    }
}
