package dev.kith.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.graph.Groups;
import dev.kith.runtime.Seeds;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import dev.kith.testing.Scores;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KMeansTest {
    @ParameterizedTest
    @CsvSource({"600, 1, 0", "40000, 1, 0", "600, 1, 1e6", "600, 1e30, 0", "600, 1e-30, 0"})
    void blobsAreFoundAtAnyScaleAndOffset(int count, float scale, float offset) {
        float[][] rows = Matrices.random(count, 6, 1);
        for (int row = 0; row < count; row++) {
            rows[row][row % 6] += 20;
            for (int k = 0; k < 6; k++) {
                rows[row][k] = rows[row][k] * scale + offset;
            }
        }
        int[] blobs = IntStream.range(0, count).map(row -> row % 6).toArray();
        assertThat(Scores.nmi(fit(rows, 6).clusters(), blobs)).isCloseTo(1, within(1e-9));
    }

    @Property(tries = 30, seed = "1")
    void atTheEndEachRowIsNearestToTheMeanOfItsOwnCluster(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 9) int k) {
        float[][] rows = Matrices.random(120, 3, seed);
        KMeans.Clustering result = fit(rows, k);
        Groups groups = Groups.of(result.clusters(), result.count());
        float[][] means = new float[k][3];
        for (int row = 0; row < rows.length; row++) {
            int cluster = result.clusters()[row];
            Vectors.addScaled(means[cluster], 1f / groups.size(cluster), rows[row]);
        }
        double total = 0;
        for (int row = 0; row < rows.length; row++) {
            double own = Vectors.squaredDistance(rows[row], means[result.clusters()[row]]);
            total += Math.sqrt(own);
            for (float[] mean : means) {
                assertThat(own).isLessThan(Vectors.squaredDistance(rows[row], mean) + 1e-5);
            }
        }
        assertThat(result.meanDistance()).isCloseTo(total / rows.length, within(1e-5));
    }

    @Test
    void rowOrderDoesNotMatter() {
        float[][] rows = Matrices.random(500, 4, 1);
        int[] order = Seeds.permutation(1, rows.length);
        int[] clusters = fit(rows, 7).clusters();
        assertThat(fit(Arrays.stream(order).mapToObj(row -> rows[row]).toArray(float[][]::new), 7)
                        .clusters())
                .isEqualTo(Arrays.stream(order).map(row -> clusters[row]).toArray());
    }

    @Test
    void nullRowsAreSkippedAndEqualRowsNeverSplit() {
        KMeans.Clustering result = fit(new float[][] {{1, 1}, null, {5, 0}, {1, 1}, {5, 0}}, 4);
        int first = result.clusters()[0];
        assertThat(result.count()).isEqualTo(2);
        assertThat(result.clusters()).containsExactly(first, -1, 1 - first, first, 1 - first);
        assertThat(result.meanDistance()).isZero();
    }

    @Test
    void aLoneFarRowGetsItsOwnClusterThoughOnlyASampleIsSeen() {
        float[][] rows = Matrices.random(100_000, 2, 1);
        rows[777][0] = 1e5f;
        int[] clusters = fit(rows, 2).clusters();
        assertThat(Groups.of(clusters, 2).membersOf(clusters[777])).containsExactly(777);
    }

    private static KMeans.Clustering fit(float[][] rows, int k) {
        return Jobs.run(job -> KMeans.fit(rows, k, 100, 0, 1, job));
    }
}
