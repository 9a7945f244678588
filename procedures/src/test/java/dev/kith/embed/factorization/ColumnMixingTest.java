package dev.kith.embed.factorization;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import java.util.Arrays;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnMixingTest {
    @ParameterizedTest
    @ValueSource(ints = {2, 7, 16})
    void dotProductsWithinAndBetweenBlocksArePreserved(int width) {
        float[][] rows = Matrices.random(20, 2 * width, 1);
        SimpleMatrix before = Matrices.of(rows);
        Jobs.perform(job -> ColumnMixing.mixBlocksIfSmall(rows, new int[] {width, width}, job));
        SimpleMatrix after = Matrices.of(rows);

        assertThat(after.minus(before).elementMaxAbs()).isGreaterThan(0.1);
        assertClose(Matrices.gram(after), Matrices.gram(before), 1e-4);
        assertClose(multiplyHalves(after, width), multiplyHalves(before, width), 1e-4);
    }

    @Test
    void orthogonalColumnsGetEqualNorms() {
        float[][] factors = Matrices.floats(SimpleMatrix.diag(12, 4, 3));
        SimpleMatrix mixed = Matrices.of(
                Jobs.run(job -> ColumnMixing.toEmbedding(factors, 16, job)).rows());
        assertClose(Matrices.gram(mixed.transpose()).diag(), SimpleMatrix.filled(16, 1, 169.0 / 16), 1e-4);
    }

    @ParameterizedTest
    @CsvSource({"80, 8", "5, 3"})
    void enoughRowsOrPlotCoordinatesAreUnchanged(int rowCount, int dimension) {
        float[][] factors = Matrices.random(rowCount, dimension, 1);
        assertArrayEquals(
                factors,
                Jobs.run(job -> ColumnMixing.toEmbedding(Matrices.copy(factors), dimension, job))
                        .rows());
    }

    @Test
    void zeroRowsDoNotCountAsNodes() {
        float[][] rows = Matrices.random(80, 8, 1);
        Arrays.fill(rows[0], 0);
        assertThat(ColumnMixing.isSmall(rows, 8)).isTrue();
    }

    private static SimpleMatrix multiplyHalves(SimpleMatrix rows, int width) {
        return rows.cols(0, width).mult(rows.cols(width, 2 * width).transpose());
    }
}
