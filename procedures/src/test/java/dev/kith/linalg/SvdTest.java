package dev.kith.linalg;

import static dev.kith.testing.Matrices.assertClose;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;

class SvdTest {
    @Property(tries = 40, seed = "1")
    void thinAgreesWithEjml(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 20) int width, @ForAll @IntRange(max = 2) int halves) {
        float[][] x = Matrices.random(150, width, seed);
        SimpleMatrix original = Matrices.of(x);
        int rank = (width + 1) / 2;
        double[] values = Jobs.run(job -> Svd.thin(x, rank, halves / 2.0, job));
        assertArrayEquals(Arrays.copyOf(original.svd(true).getSingularValues(), rank), values, 1e-4);
        assertClose(
                Matrices.gram(Matrices.of(x)), Matrices.gram(Matrices.leftFactor(original, rank, halves / 2.0)), 1e-3);
    }

    @Test
    void dependentColumnsLeaveTheDotProductsIntact() {
        SimpleMatrix rankThree = Matrices.of(Matrices.random(100, 3, 1)).mult(Matrices.of(Matrices.random(3, 12, 2)));
        float[][] x = Matrices.floats(rankThree);
        Jobs.perform(job -> Svd.thin(x, 12, 1, job));
        assertClose(Matrices.gram(Matrices.of(x)), Matrices.gram(rankThree), 1e-4);
    }

    @Test
    void aZeroMatrixStaysZero() {
        float[][] x = new float[10][4];
        Jobs.perform(job -> Svd.thin(x, 4, 0, job));
        assertClose(x, new SimpleMatrix(10, 4), 0);
    }

    @Property(tries = 20, seed = "1")
    void randomizedFindsTheLeadingFactorsOfAnAsymmetricMatrix(
            @ForAll long seed, @ForAll @IntRange(min = 5, max = 80) int size) {
        SimpleMatrix matrix = Matrices.of(Matrices.random(size, size, seed))
                .elementOp((int row, int column, double value) -> value * Math.pow(0.85, column));
        Svd.Factors factors =
                Jobs.run(job -> Svd.randomized(size, operator(matrix), operator(matrix.transpose()), 4, 5, 0.5, job));
        assertArrayEquals(Arrays.copyOf(matrix.svd().getSingularValues(), 4), factors.singularValues(), 1e-4);
        assertClose(
                Matrices.gram(Matrices.of(factors.rows())), Matrices.gram(Matrices.leftFactor(matrix, 4, 0.5)), 1e-3);
    }

    @Test
    void dividingBySingularValuesClearsTheColumnsBeyondTheRank() {
        float[][] rankTwo = {{4, 0, 0}, {0, 2, 0}, {0, 0, 0}};
        float[][] x = {{1, 1, 1}};
        Jobs.perform(job -> new Svd.Factors(rankTwo, Svd.thin(rankTwo, 3, 0, job)).divideBySingularValues(x, job));
        assertArrayEquals(new float[] {0.25f, 0.5f, 0}, x[0]);
    }

    private static Svd.Operator operator(SimpleMatrix matrix) {
        return (x, out) -> System.arraycopy(Matrices.floats(matrix.mult(Matrices.of(x))), 0, out, 0, out.length);
    }
}
