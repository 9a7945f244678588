package dev.kith.linalg;

import dev.kith.graph.Groups;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An index for approximate {@link NearestRows} (Sivic, Zisserman 2003). It sorts the rows into small cells around
 * centres, and compares a query with the cells nearest to it, which are found in the same way. Time
 * O((queries·probes + rows)·d·log rows).
 */
public final class InvertedFile {
    private static final int ROWS_PER_CELL = 128;
    private static final int MIN_PROBE_COUNT = 16;
    private static final int PROBE_BATCH_SIZE = 5;
    private static final int CANDIDATES_PER_RESULT = 8;
    private static final int CENTRE_ROUNDS = 2;
    private static final int SAMPLE_PER_CELL = 16;

    private final float[][] rows;
    private final int k;
    private final int maxQueries;
    private final Job job;

    /** The rows, but for those that cannot be found. */
    private final float[][] candidates;

    /** Null where no row chose one. */
    private final float[][] centres;

    /** Assigned by the first search. */
    private @Nullable Groups cells;

    /**
     * For searches of the {@code k} nearest rows, by at most {@code maxQueries} queries each. The centres are random
     * rows, moved by Lloyd's rounds on a sample.
     */
    public InvertedFile(float[][] rows, int k, int maxQueries, Job job) {
        this.maxQueries = maxQueries;
        this.rows = rows;
        this.k = k;
        this.job = job;
        // Only the first k of equal rows can be found, and the rest would make one cell as large as the matrix.
        int[] kept = RowSample.withoutCopies(rows, RowSample.order(rows, job.seed(), job), k, job);
        candidates = new float[rows.length][];
        job.forEach(kept.length, 32, (worker, from, to) -> {
            for (int i = from; i < to; i++) {
                candidates[kept[i]] = rows[kept[i]];
            }
        });
        float[][] moved = RowSample.select(rows, Groups.spread(kept, 1 + kept.length / ROWS_PER_CELL), job);
        float[][] sample = RowSample.select(rows, Groups.spread(kept, SAMPLE_PER_CELL * moved.length), job);
        for (int round = 0; round < CENTRE_ROUNDS; round++) {
            Groups members = NearestRows.search(sample, moved, 1, job).queriesByRow(0, 1, moved.length, job);
            moved = Centroids.of(sample, members, job);
        }
        centres = moved;
    }

    /** Beyond {@link NearestRows#estimateScanBytes}, for any number of probes. */
    public static long estimateBytes(long queries, long rows, int width, int k) {
        long cellCount = rows / ROWS_PER_CELL + 1;
        int probeCount = getMinProbeCount(k);
        // Many centres are searched through an index of their own, whose probes are held beside the result.
        long nested =
                isFasterThanScan(cellCount, MIN_PROBE_COUNT) ? estimateBytes(queries, cellCount, width, probeCount) : 0;
        return Ranking.bytes(queries, probeCount)
                + 8L * PROBE_BATCH_SIZE * queries
                + RowSample.bytes(rows)
                + Bytes.matrix(4 * cellCount, width)
                + nested;
    }

    /** The number of cells that the narrowest search for {@code k} rows probes. */
    public static int getMinProbeCount(int k) {
        return Math.max(MIN_PROBE_COUNT, k / (ROWS_PER_CELL / CANDIDATES_PER_RESULT));
    }

    /** Whether {@code probeCount} cells hold less than half of the rows. */
    public static boolean isFasterThanScan(long rows, int probeCount) {
        return rows > 2L * probeCount * ROWS_PER_CELL;
    }

    /**
     * Compares each query with the rows of its {@code probeCount} nearest cells. It takes the queries in batches if
     * their probes would not fit the memory estimate.
     */
    public NearestRows search(float[][] queries, int probeCount) {
        int batchSize =
                Math.clamp((long) maxQueries * getMinProbeCount(k) / probeCount, 1, Math.max(1, queries.length));
        int probesAtOnce = Math.clamp((long) PROBE_BATCH_SIZE * maxQueries / batchSize, 1, probeCount);
        RowScan scan = new RowScan(queries, rows, k, job);
        for (int first = 0, end; first < queries.length; first = end) {
            end = first + Math.min(batchSize, queries.length - first);
            float[][] batch = batchSize == queries.length ? queries : Arrays.copyOfRange(queries, first, end);
            NearestRows probes = NearestRows.search(batch, centres, probeCount, job);
            Groups rowsByCell = getCells(batch, probes);
            // The nearest cell goes first and alone, since its rows rule out most of the others.
            for (int from = 0, to = 1; from < probeCount; from = to, to = Math.min(probeCount, to + probesAtOnce)) {
                Groups queriesByCell = probes.queriesByRow(from, to, centres.length, job);
                int[] members = queriesByCell.members();
                int offset = first;
                Arrays.setAll(members, i -> offset + members[i]);
                scan.compare(queriesByCell, rowsByCell);
            }
        }
        return scan.result();
    }

    @SuppressWarnings("ReferenceEquality") // It only spares a search.
    private Groups getCells(float[][] queries, NearestRows probes) {
        if (cells == null) {
            NearestRows homes = queries == rows ? probes : NearestRows.search(candidates, centres, 1, job);
            int[] homeOf = new int[rows.length];
            Arrays.setAll(homeOf, row -> candidates[row] == null ? -1 : homes.getNearestId(row));
            cells = Groups.of(homeOf, centres.length);
        }
        return cells;
    }
}
