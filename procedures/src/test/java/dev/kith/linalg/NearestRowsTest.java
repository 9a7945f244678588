package dev.kith.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.testing.Jobs;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class NearestRowsTest {
    @Property(tries = 40, seed = "1")
    void exactAgreesWithSortingAllDistances(@ForAll long seed) {
        Random random = new Random(seed);
        int width = 1 + random.nextInt(40);
        float offset = random.nextBoolean() ? 0 : 1e4f;
        float[][] rows = onAGrid(random.nextInt(200), width, offset, random);
        float[][] queries = onAGrid(1 + random.nextInt(300), width, offset, random);
        int k = 1 + random.nextInt(12);

        NearestRows found = Jobs.run(job -> NearestRows.exact(queries, rows, k, job));

        for (int i = 0; i < queries.length; i++) {
            float[] query = queries[i];
            int[] expected = IntStream.range(0, query == null ? 0 : rows.length)
                    .filter(row -> rows[row] != null)
                    .boxed()
                    .sorted(Comparator.comparingDouble(row -> Vectors.squaredDistance(query, rows[row])))
                    .limit(k)
                    .mapToInt(row -> row)
                    .toArray();
            assertArrayEquals(expected, found.ids(i));
            for (int rank = 0; rank < expected.length; rank++) {
                assertThat(found.squaredDistance(i, rank))
                        .isEqualTo((float) Vectors.squaredDistance(query, rows[expected[rank]]));
            }
        }
    }

    @Test
    void theSearchFindsNearlyAllNeighboursOnAnyThreadsBesideAMassOfCopies() {
        Random random = new Random(1);
        float[][] rows = new float[60_000][8];
        for (int row = 0; row < 20_000; row++) {
            for (int k = 0; k < 8; k++) {
                rows[row][k] = (float) random.nextGaussian();
            }
        }

        int[][] found = ids(Jobs.run(1, 42, job -> NearestRows.search(rows, rows, 5, job)), rows.length);
        int[][] truth = ids(Jobs.run(job -> NearestRows.exact(Arrays.copyOf(rows, 400), rows, 5, job)), 400);

        assertArrayEquals(found, ids(Jobs.run(3, 42, job -> NearestRows.search(rows, rows, 5, job)), rows.length));
        assertThat(IntStream.range(0, 20_000)).allMatch(row -> found[row][0] == row);
        assertThat(found[59_999]).containsExactly(20_000, 20_001, 20_002, 20_003, 20_004);
        assertThat(IntStream.range(0, truth.length).filter(row -> Arrays.equals(found[row], truth[row])))
                .hasSizeGreaterThan(380);
    }

    @Test
    void aLongListOfNeighboursIsFoundThroughMoreCells() {
        float[][] rows = Jobs.run(job -> Dense.uniform(140_000, 3, 1, 1, job));
        float[][] queries = Arrays.copyOf(Arrays.copyOf(rows, 10), 1000);
        int k = 2000;

        int[][] found = ids(Jobs.run(job -> NearestRows.search(queries, rows, k, job)), queries.length);

        assertArrayEquals(ids(Jobs.run(job -> NearestRows.exact(queries, rows, k, job)), queries.length), found);
    }

    @Test
    void probingEveryCellInBatchesIsExact() {
        float[][] rows = Jobs.run(job -> Dense.uniform(5000, 16, 1, 1, job));
        float[][] queries = Arrays.copyOf(rows, 301);

        NearestRows found = Jobs.run(job -> new InvertedFile(rows, 5, queries.length, job).search(queries, 50));

        assertArrayEquals(
                ids(Jobs.run(job -> NearestRows.exact(queries, rows, 5, job)), queries.length),
                ids(found, queries.length));
    }

    private static int[][] ids(NearestRows nearest, int queries) {
        return IntStream.range(0, queries).mapToObj(nearest::ids).toArray(int[][]::new);
    }

    /** Few values, so that there are ties, and some null rows. */
    private static float[][] onAGrid(int count, int width, float offset, Random random) {
        float[][] rows = new float[count][];
        for (int row = 0; row < count; row++) {
            rows[row] = random.nextInt(10) == 0 ? null : new float[width];
            for (int k = 0; rows[row] != null && k < width; k++) {
                rows[row][k] = offset + random.nextInt(3);
            }
        }
        return rows;
    }
}
