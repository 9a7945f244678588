package dev.kith.embed.factorization;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.method.Config;
import dev.kith.runtime.KithException;
import dev.kith.testing.Graphs;
import dev.kith.testing.Matrices;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NetMFTest {
    /** The squared singular values of UΣ^½ are Σ, in any rotation. */
    @ParameterizedTest
    @CsvSource({"1, 7.844371, 7.273981, 6.315298", "10, 7.655725, 5.704628, 4.020735"})
    void karateHasItsKnownSingularValues(int window, double first, double second, double third) {
        SimpleMatrix rows = embed(Graphs.karate(), Config.DEFAULTS.with(NetMF.WINDOW, window));
        assertArrayEquals(
                new double[] {first, second, third},
                Arrays.copyOf(Matrices.gram(rows).svd().getSingularValues(), 3),
                1e-4);
    }

    /** More nodes than one block of columns holds. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void aSmallGraphAgreesWithDenseAlgebra(int window) {
        TestGraph graph = Graphs.messy(150, 400, 1).withRandomWeights(1);
        Config config = Config.DEFAULTS
                .with(NetMF.WINDOW, window)
                .with(NetMF.NEGATIVES, 2)
                .with(NetMF.DIMENSION, 150);
        SimpleMatrix expected = Matrices.gram(Matrices.leftFactor(exact(graph, window, 2), 150, 0.5));
        assertClose(Matrices.gram(embed(graph, config)), expected, 1e-3 * expected.normF());
    }

    /** The isolated node takes the graph past the landmark count, and all others are landmarks. */
    @Test
    void aCompleteSketchIsThePapersLargeWindowMatrix() {
        TestGraph graph =
                Graphs.karate().beside(Graphs.clique(5)).beside(TestGraph.of(1)).withRandomWeights(1);
        Config config =
                Config.DEFAULTS.with(NetMF.LANDMARKS, 39).with(NetMF.WINDOW, 10).with(NetMF.NEGATIVES, 0.5);
        SimpleMatrix a = new SimpleMatrix(graph.matrix());
        SimpleMatrix roots = inverseDegrees(a).elementPower(0.5);
        var eigen = roots.mult(a).mult(roots).plus(SimpleMatrix.identity(40)).svd();
        SimpleMatrix filter = eigen.getW()
                .elementOp((int row, int column, double shifted) -> row != column
                        ? 0
                        : Math.max(
                                0,
                                IntStream.rangeClosed(1, 10)
                                                .mapToDouble(k -> Math.pow(shifted - 1, k))
                                                .sum()
                                        / 10));
        SimpleMatrix left = roots.mult(eigen.getU());
        SimpleMatrix matrix =
                truncatedLog(left.mult(filter).mult(left.transpose()).scale(a.elementSum() / 0.5));
        SimpleMatrix expected = Matrices.gram(Matrices.leftFactor(matrix, 40, 0.5));
        assertClose(Matrices.gram(embed(graph, config)), expected, 1e-3 * expected.normF());
    }

    @Test
    void aSketchNearsTheExactFactorsAsLandmarksAreAdded() {
        TestGraph graph = Graphs.planted(4, 250, 0.05, 0.002, 1).graph();
        Config config = Config.DEFAULTS.with(NetMF.DIMENSION, 4);
        SimpleMatrix exact = Matrices.gram(embed(graph, config));
        double[] errors = IntStream.of(50, 500)
                .mapToDouble(count -> Matrices.gram(embed(graph, config.with(NetMF.LANDMARKS, count)))
                                .minus(exact)
                                .normF()
                        / exact.normF())
                .toArray();
        assertThat(errors[1]).isLessThan(errors[0]).isLessThan(0.1);
    }

    @Test
    void componentsWithoutALandmarkGetVectorsThatTellThemApart() {
        TestGraph graph = Graphs.planted(2, 100, 0.2, 0.02, 1).graph();
        for (int triangle = 0; triangle < 10; triangle++) {
            graph = graph.beside(Graphs.clique(3));
        }
        float[][] rows = graph.run(new NetMF(), Config.DEFAULTS.with(NetMF.LANDMARKS, 64))
                .rows();

        assertThat(Arrays.asList(rows)).doesNotContainNull();
        for (int node = 200; node < 230; node += 3) {
            assertThat(Scores.cosine(rows[node], rows[node + 2])).isGreaterThan(0.9);
            assertThat(Scores.cosine(rows[node], rows[node - 1])).isLessThan(0.5);
        }
    }

    @Test
    void aKeyOfTheSketchIsRefusedWhereThereIsNone() {
        assertThatThrownBy(() -> new NetMF()
                        .validate(Config.DEFAULTS.with(NetMF.WINDOW, 1).with(NetMF.LANDMARKS, 10)))
                .isInstanceOf(KithException.class)
                .hasMessageContaining("landmarkCount has no effect");
    }

    private static SimpleMatrix embed(TestGraph graph, Config config) {
        return Matrices.of(graph.run(new NetMF(), config).rows());
    }

    private static SimpleMatrix exact(TestGraph graph, int window, double negatives) {
        SimpleMatrix a = new SimpleMatrix(graph.matrix());
        SimpleMatrix term = inverseDegrees(a);
        SimpleMatrix sum = a.createLike();
        for (int k = 0; k < window; k++) {
            term = Matrices.stochastic(a).mult(term);
            sum = sum.plus(term);
        }
        return truncatedLog(sum.scale(a.elementSum() / (negatives * window)));
    }

    private static SimpleMatrix inverseDegrees(SimpleMatrix a) {
        return a.mult(SimpleMatrix.ones(a.getNumRows(), 1))
                .elementOp((int row, int column, double degree) -> degree == 0 ? 0 : 1 / degree)
                .diag();
    }

    private static SimpleMatrix truncatedLog(SimpleMatrix matrix) {
        return matrix.elementOp((int row, int column, double value) -> Math.log(Math.max(1, value)));
    }
}
