package dev.kith.embed.structural;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.linalg.Vectors;
import dev.kith.model.Model;
import dev.kith.runtime.Job;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;

class LandmarksTest {
    private static final Landmarks.Similarity SIMILARITY = new Landmarks.Similarity(3, 0.7, 0.4);

    @Property(tries = 20, seed = "1")
    void withEveryRowALandmarkDotProductsAreTheSimilarities(@ForAll long seed) {
        float[][] rows = Matrices.random(25, 4, seed);
        Arrays.stream(rows).forEach(row -> row[3] = Math.round(row[3]));
        rows[7] = rows[3];
        SimpleMatrix expected = new SimpleMatrix(25, 25)
                .elementOp((int a, int b, double zero) -> Math.exp(-0.7
                                * Math.sqrt(
                                        Vectors.squaredDistance(Arrays.copyOf(rows[a], 3), Arrays.copyOf(rows[b], 3)))
                        - (rows[a][3] == rows[b][3] ? 0 : 0.4)));
        float[][] vectors = Jobs.run(job -> learn(rows, node -> 1, 30, job).embed(rows, 30, job));
        assertClose(Matrices.gram(Matrices.of(vectors)), expected, 1e-4);
    }

    @Test
    void aRowFarFromEveryLandmarkKeepsUnitLength() {
        float[][] far = {{1e4f, 0, 0}, {Float.MAX_VALUE, 0, 0}};
        for (float[] vector : Jobs.run(
                job -> learn(Matrices.random(25, 3, 1), node -> 1, 8, job).embed(far, 8, job))) {
            assertThat(Vectors.length(vector)).isCloseTo(1, within(1e-6));
        }
    }

    @Test
    void landmarksAreDrawnInProportionToTheirChances() {
        float[][] rows = Matrices.random(20_000, 3, 1);
        float[][] drawn = Jobs.run(job ->
                learn(rows, node -> rows[node][0] > 0 ? 4 : 1, 200, job).rows());
        // Binomial(200, 0.8), within three standard deviations.
        assertThat(Arrays.stream(drawn).filter(row -> row[0] > 0).count()).isBetween(143L, 177L);
    }

    @Test
    void aCommonRowIsDrawnOnceAndItsCopiesAreCounted() {
        long[] fingerprints =
                IntStream.range(0, 1000).mapToLong(node -> node % 100).toArray();
        DistinctSample sample = Jobs.run(job -> DistinctSample.draw(fingerprints, node -> 1, 30, job));
        assertThat(Arrays.stream(sample.nodes()).map(node -> node % 100))
                .hasSize(30)
                .doesNotHaveDuplicates();
        assertThat(sample.copies()).containsOnly(10);
    }

    private static Landmarks learn(float[][] rows, IntToDoubleFunction chance, int count, Job job) {
        return Landmarks.learn(rows, chance, count, SIMILARITY, Model.blank(), job);
    }
}
