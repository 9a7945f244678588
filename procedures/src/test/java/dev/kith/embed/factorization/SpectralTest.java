package dev.kith.embed.factorization;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.graph.Graph;
import dev.kith.method.Config;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpectralTest {
    @Test
    void karateHasItsKnownEigenvalues() {
        assertArrayEquals(new double[] {0.132272, 0.287049, 0.387313}, eigenvalues(Graphs.karate(), 3), 1e-5);
    }

    /** An even cycle also has the eigenvalue 2, which an SVD would take for 0. */
    @Test
    void aCycleHasEachOfItsCosinesTwice() {
        double[] expected = IntStream.range(2, 10)
                .mapToDouble(k -> 1 - Math.cos(2 * Math.PI * (k >> 1) / 200))
                .toArray();
        assertArrayEquals(expected, eigenvalues(Graphs.cycle(200), 8), 1e-5);
    }

    @Property(tries = 60, seed = "1")
    void eigenvaluesAreThoseOfDenseAlgebraWithoutTheZeros(@ForAll long seed) {
        TestGraph graph = Graphs.any(60, seed).asUndirected();
        SimpleMatrix a = new SimpleMatrix(graph.matrix());
        SimpleMatrix laplacian = a.elementOp((int row, int column, double weight) -> {
            double root =
                    Math.sqrt(a.getRow(row).elementSum() * a.getRow(column).elementSum());
            return root == 0 ? 0 : (row == column ? 1 : 0) - weight / root;
        });
        double[] expected = Arrays.stream(laplacian.svd().getSingularValues())
                .filter(value -> value > 1e-9)
                .sorted()
                .limit(5)
                .toArray();
        assertArrayEquals(expected, eigenvalues(graph, 5), 1e-4);
    }

    /** With 1 further component the zero eigenvector is whole, and with 40 it is a mixture. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 40})
    void columnsAreOrthogonalEigenvectorsWithHeatKernelWeightsAndMostDescribeTheMainComponent(int pairs) {
        TestGraph graph = Graphs.planted(4, 50, 0.3, 0.02, 1).graph();
        for (int pair = 0; pair < pairs; pair++) {
            graph = graph.beside(TestGraph.of(2, 0, 1));
        }
        graph = graph.withRandomWeights(1);
        Config config = Config.DEFAULTS
                .with(Spectral.DIMENSION, 8)
                .with(Spectral.MAX_ITERATIONS, 100)
                .with(Spectral.TOLERANCE, 0);
        SimpleMatrix weighted = Matrices.of(graph.run(new Spectral(), config).rows());
        SimpleMatrix a = new SimpleMatrix(graph.matrix());
        SimpleMatrix shares = a.mult(SimpleMatrix.ones(a.getNumRows(), 1)).divide(a.elementSum());
        SimpleMatrix meanSquares =
                weighted.transpose().mult(shares.diag()).mult(weighted).diag();
        SimpleMatrix y = weighted.mult(meanSquares.elementPower(-0.5).diag());

        assertClose(shares.transpose().mult(y), new SimpleMatrix(1, 8), 1e-4);
        assertClose(y.transpose().mult(shares.diag()).mult(y), SimpleMatrix.identity(8), 1e-4);
        SimpleMatrix means = Matrices.stochastic(a).mult(y);
        SimpleMatrix values = y.transpose().mult(shares.diag()).mult(means).diag();
        assertClose(means, y.mult(values.diag()), 0.01);
        assertClose(meanSquares, values.minus(values.get(0)).scale(5).elementExp(), 1e-4);
        assertThat(Arrays.stream(values.getDDRM().data)
                        .filter(value -> value > 0.9999)
                        .count())
                .isEqualTo(Math.min(1, pairs));
    }

    /** All but three of the default 128 eigenvectors are noise, on both sides of the size at which rows are rotated. */
    @ParameterizedTest
    @ValueSource(ints = {15, 100, 400})
    void plantedBlocksAreClusteredAtAnySize(int blockSize) {
        Graphs.Labelled planted = Graphs.planted(4, blockSize, 10.0 / blockSize, 0.5 / blockSize, 1);
        float[][] rows = planted.graph().run(new Spectral(), Config.DEFAULTS).rows();
        assertThat(Scores.nmi(Scores.cluster(rows, 4), planted.classes())).isGreaterThan(0.9);
    }

    @Test
    void runningOutOfRoundsIsAWarning() {
        Config config = Config.DEFAULTS.with(Spectral.DIMENSION, 4);
        assertThat(Graphs.karate().warnings(new Spectral(), config)).isEmpty();
        assertThat(Graphs.cycle(2000).warnings(new Spectral(), config.with(Spectral.MAX_ITERATIONS, 2)))
                .singleElement()
                .asString()
                .contains("maxIterations");
    }

    @Test
    void anIsolatedNodeGetsNoVector() {
        assertThat(Graphs.karate()
                        .beside(TestGraph.of(1))
                        .run(new Spectral(), Config.DEFAULTS)
                        .rows()[34])
                .isNull();
    }

    private static double[] eigenvalues(TestGraph edges, int count) {
        return Jobs.run(job -> {
            Graph graph = edges.build(job);
            return LaplacianSolver.solve(graph, Components.find(graph, job), count, 200, 0, job)
                    .values();
        });
    }
}
