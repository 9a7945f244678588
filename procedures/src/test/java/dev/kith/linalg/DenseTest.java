package dev.kith.linalg;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;

class DenseTest {
    /** Around the edge of a block, and past the number of partial sums. */
    @Provide
    Arbitrary<Integer> heights() {
        return Arbitraries.of(1, 2, Dense.BLOCK - 1, Dense.BLOCK, Dense.BLOCK + 1, 33 * Dense.BLOCK + 5);
    }

    @Property(tries = 40, seed = "1")
    void transformMultipliesInPlace(
            @ForAll("heights") int height,
            @ForAll @IntRange(min = 1, max = 40) int width,
            @ForAll @IntRange(min = 1, max = 40) int newWidth) {
        float[][] matrix = Matrices.random(height, width, 1);
        float[][] right = Matrices.random(width, newWidth, 2);
        SimpleMatrix expected = Matrices.of(matrix).mult(Matrices.of(right));
        Jobs.perform(job -> Dense.transform(matrix, right, job));
        assertClose(matrix, expected, 1e-5);
    }

    @Property(tries = 40, seed = "1")
    void innerProductsAreRightAndTheSameOnAnyThreads(
            @ForAll("heights") int height, @ForAll @IntRange(min = 1, max = 40) int width, @ForAll boolean withItself) {
        float[][] a = Matrices.random(height, width, 1);
        float[][] b = withItself ? a : Matrices.random(height, 41 - width, 2);
        var products = Jobs.run(1, 0, job -> Dense.innerProducts(a, b, job));
        assertClose(SimpleMatrix.wrap(products), Matrices.of(a).transpose().mult(Matrices.of(b)), 1e-6 * height);
        assertArrayEquals(products.data, Jobs.run(7, 0, job -> Dense.innerProducts(a, b, job)).data);
    }

    @Test
    void uniformValuesHaveTheRightMomentsAndUncorrelatedColumns() {
        SimpleMatrix values = Matrices.of(Jobs.run(job -> Dense.uniform(40_000, 5, 3, 1, job)));
        assertThat(values.elementMaxAbs()).isLessThanOrEqualTo(3);
        assertThat(values.elementSum() / values.getNumElements()).isCloseTo(0, within(0.02));
        assertClose(
                values.transpose().mult(values).divide(40_000),
                SimpleMatrix.identity(5).scale(3),
                0.075);
    }

    @Test
    void rowsOfAnyMagnitudeAreNormalizedAndZeroStaysZero() {
        float[][] rows = {{3, -4}, {3e30f, -4e30f}, {3e-30f, -4e-30f}, {0, 0}};
        Jobs.perform(job -> Dense.normalizeRows(rows, job));
        assertClose(rows, new SimpleMatrix(new double[][] {{0.6, -0.8}, {0.6, -0.8}, {0.6, -0.8}, {0, 0}}), 1e-6);
    }

    @Test
    void aProductCanBeScaledAndNarrowed() {
        float[][] left = Matrices.random(Dense.BLOCK + 3, 7, 1);
        SimpleMatrix right = Matrices.of(Matrices.random(7, 20, 2));

        float[][] result = Jobs.run(job -> {
            float[][] product = Dense.product(left, Dense.floats(right.getDDRM()), job);
            Dense.scale(product, -2, job);
            return Dense.firstColumns(product, 4, job);
        });

        assertClose(result, Matrices.of(left).mult(right).scale(-2).cols(0, 4), 1e-5);
    }

    @Test
    void padAndTransposeKeepTheValues() {
        assertArrayEquals(new float[][] {{1, 2, 0}}, Dense.pad(new float[][] {{1, 2}}, 3));
        assertArrayEquals(new float[][] {{1}, {2}}, Dense.transpose(new float[][] {{1, 2}}));
    }
}
