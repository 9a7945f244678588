package dev.kith.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.runtime.Seeds;
import dev.kith.testing.Jobs;
import dev.kith.testing.Scores;
import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GaussianMixtureTest {

    @Test
    void theEvidenceOfOneRowIsStudentsDensity() {
        double x = 1.5;
        // Two degrees of freedom and a squared scale of 2.
        double density = Math.pow(1 + x * x / 4, -1.5) / 4;
        assertThat(new Gaussian(new double[] {x, x * x, 1}).evidence() - Math.log(2 * Math.PI) / 2)
                .isCloseTo(Math.log(density), within(1e-9));
    }

    @Property(tries = 10, seed = "1")
    void noRoundLowersTheBoundAndSharesAddUpToOne(@ForAll long seed) {
        float[][] rows = blobs(3, 6, 1, seed);
        GaussianMixture mixture = Jobs.run(job -> GaussianMixture.fit(rows, 5, false, job));
        assertThat(mixture.bounds().toDoubleArray()).hasSizeGreaterThan(2).isSorted();
        for (float[] shares : Jobs.run(job -> mixture.memberships(rows, job))) {
            assertThat(Vectors.dot(shares, new float[] {1, 1, 1, 1, 1})).isCloseTo(1, within(1e-6f));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 8})
    void theNumberOfBlobsIsInferredHoweverOftenColumnsAreRepeated(int count) {
        for (int copies : new int[] {1, 10}) {
            float[][] rows = blobs(count, 12, 0.2, 1);
            for (int row = 0; row < rows.length; row++) {
                rows[row] = Arrays.copyOf(rows[row], 12 * copies);
                for (int k = 12; k < rows[row].length; k++) {
                    rows[row][k] = rows[row][k - 12];
                }
            }
            assertThat(Jobs.run(job -> GaussianMixture.fit(rows, 30, true, job)).count())
                    .isEqualTo(count);
        }
    }

    @Test
    void aFullPullTurnsEachRowToItsCentreAndKeepsItsLength() {
        float[][] rows = blobs(2, 12, 0.2, 1);
        double length = Vectors.length(rows[0]);
        Jobs.perform(job -> GaussianMixture.fit(rows, 2, false, job).pull(rows, 1, job));
        assertThat(Scores.cosine(rows[0], rows[2])).isCloseTo(1, within(1e-5));
        assertThat(Scores.cosine(rows[0], blobs(2, 12, 0, 1)[0])).isGreaterThan(0.99);
        assertThat(Vectors.length(rows[0])).isCloseTo(length, within(1e-5));
    }

    /** Row i is from blob i mod count. */
    private static float[][] blobs(int count, int width, double deviation, long seed) {
        Random random = new Random(seed);
        float[][] rows = new float[100 * count][width];
        for (int row = 0; row < rows.length; row++) {
            SplittableRandom centre = Seeds.random(seed, row % count);
            for (int k = 0; k < width; k++) {
                rows[row][k] = (float) (centre.nextGaussian() + deviation * random.nextGaussian());
            }
        }
        return rows;
    }
}
