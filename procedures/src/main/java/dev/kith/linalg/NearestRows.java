package dev.kith.linalg;

import dev.kith.graph.Groups;
import dev.kith.runtime.Job;
import java.util.Arrays;

/**
 * For each query, its nearest rows by Euclidean distance: at most k, the nearest first, ties by position. A null row is
 * never found, and a null query finds nothing. A row that is also a query finds itself.
 */
public final class NearestRows {
    /** Comparing this many pairs takes about half a second at 128 columns. */
    private static final long CHEAP_PAIRS = 1L << 27;

    private final Ranking ranking;
    private final float scale;

    /** The ranking holds negative squares of the distances times {@code scale}. */
    NearestRows(Ranking ranking, float scale) {
        this.ranking = ranking;
        this.scale = scale;
    }

    public int[] ids(int query) {
        return ranking.ids(query);
    }

    int getNearestId(int query) {
        return ranking.id(query, 0);
    }

    public float squaredDistance(int query, int rank) {
        return -ranking.value(query, rank) / scale / scale;
    }

    public static long bytes(long queries, long rows, int width, int k, int threads) {
        return estimateScanBytes(queries, rows, width, k, threads)
                + (isCheap(queries, rows, k) ? 0 : InvertedFile.estimateBytes(queries, rows, width, k));
    }

    /** A result, and the scan that fills it. */
    public static long estimateScanBytes(long queries, long rows, int width, int k, int threads) {
        return Ranking.bytes(queries, (int) Math.min(k, rows))
                + 12 * (queries + rows)
                + threads * ColumnBlock.bytes(queries, width);
    }

    /** Compares every pair. Time O(queries·rows·d). */
    public static NearestRows exact(float[][] queries, float[][] rows, int k, Job job) {
        RowScan scan = new RowScan(queries, rows, k, job);
        scan.compare(inOneCell(queries), inOneCell(rows));
        return scan.result();
    }

    /**
     * Exact where that is cheap, and otherwise through an {@link InvertedFile} at its narrowest, with no bound on the
     * recall. Time O((queries + rows)·d·log rows).
     */
    public static NearestRows search(float[][] queries, float[][] rows, int k, Job job) {
        return isCheap(queries.length, rows.length, k)
                ? exact(queries, rows, k, job)
                : new InvertedFile(rows, k, queries.length, job).search(queries, InvertedFile.getMinProbeCount(k));
    }

    private static boolean isCheap(long queries, long rows, int k) {
        return queries * rows <= CHEAP_PAIRS || !InvertedFile.isFasterThanScan(rows, InvertedFile.getMinProbeCount(k));
    }

    private static Groups inOneCell(float[][] rows) {
        return Groups.of(
                Arrays.stream(rows).mapToInt(row -> row == null ? -1 : 0).toArray(), 1);
    }

    /** For each of {@code count} rows, the queries that have it at a rank from {@code from} up to {@code to}. */
    Groups queriesByRow(int from, int to, int count, Job job) {
        int ranks = to - from;
        int[] rowOf = new int[Math.multiplyExact(ranking.rows(), ranks)];
        job.forEach(rowOf.length, 8, (worker, first, last) -> {
            for (int i = first; i < last; i++) {
                int rank = from + i % ranks;
                rowOf[i] = rank < ranking.size(i / ranks) ? ranking.id(i / ranks, rank) : -1;
            }
        });
        Groups groups = Groups.of(rowOf, count);
        int[] members = groups.members();
        job.forEach(members.length, 8, (worker, first, last) -> {
            for (int i = first; i < last; i++) {
                members[i] /= ranks;
            }
        });
        return groups;
    }
}
