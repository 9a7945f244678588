package dev.kith.linalg;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;

class NmfTest {
    private static final SimpleMatrix PARTS =
            new SimpleMatrix(new double[][] {{0.5, 0.5, 0, 0, 0}, {0, 0.25, 0.75, 0, 0}, {0.1, 0, 0, 0.4, 0.5}});

    @Property(tries = 30, seed = "1")
    void mixturesOfPurePartsAreTakenApart(@ForAll long seed) {
        SimpleMatrix mixtures = SimpleMatrix.identity(3).concatRows(Matrices.stochastic(positive(40, 3, seed)));
        float[][] rows = Matrices.floats(mixtures.mult(PARTS));
        Nmf model = fit(rows, 3);
        SimpleMatrix weights =
                new SimpleMatrix(Arrays.stream(rows).map(model::solve).toArray(double[][]::new));
        assertThat(model.squaredError()).isLessThan(1e-4);
        assertClose(Matrices.gram(weights), Matrices.gram(mixtures), 0.02);
    }

    @Property(tries = 30, seed = "1")
    void theErrorLiesBetweenThoseOfTheBestFitsOfThatRankAndOfRankOne(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 6) int rank) {
        SimpleMatrix v = positive(40, 8, seed);
        double[] squares = Arrays.stream(v.svd(true).getSingularValues())
                .map(value -> value * value)
                .toArray();
        float[][] rows = Matrices.floats(v);
        Nmf model = fit(rows, rank);
        assertThat(model.squaredError())
                .isBetween(
                        Arrays.stream(squares).skip(rank).sum() - 1e-6,
                        Arrays.stream(squares).skip(1).sum() * 1.001);
        assertThat(Arrays.stream(rows).map(model::solve).flatMapToDouble(Arrays::stream))
                .allMatch(weight -> weight >= 0);
    }

    @Test
    void theRankFallsToWhatTheRowsNeed() {
        assertThat(fit(new float[][] {{1, 0, 2}, {2, 0, 4}, {0, 1, 0}}, 3).rank())
                .isEqualTo(2);
    }

    @Test
    void zerosGetNoWeight() {
        assertThat(fit(new float[3][2], 2).solve(new float[2])).containsExactly(0);
    }

    private static SimpleMatrix positive(int rows, int columns, long seed) {
        return Matrices.of(Matrices.random(rows, columns, seed)).elementPower(2);
    }

    private static Nmf fit(float[][] rows, int rank) {
        return Jobs.run(job -> Nmf.fit(rows, rank, job));
    }
}
