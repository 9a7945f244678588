package dev.kith.embed.structural;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.method.Config;
import dev.kith.method.Embedding;
import dev.kith.testing.Graphs;
import dev.kith.testing.Matrices;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;

class GraphWaveTest {
    private static final Config EXACT = Config.DEFAULTS.with(GraphWave.TOLERANCE, 0);
    private static final Config ONE_POINT =
            EXACT.with(GraphWave.SCALES, 1).with(GraphWave.POINTS, 1).with(GraphWave.LAST_POINT, 10);

    @Test
    void karateHasTheReferenceValue() {
        Embedding result = Graphs.karate().run(new GraphWave(), ONE_POINT);
        assertThat(result.featureNames()).containsExactly("real(scale=1.0, t=10.0)", "imaginary(scale=1.0, t=10.0)");
        assertThat(1 + result.rows()[0][0] / 34.0).isCloseTo(0.854780, within(1e-6));
        assertThat(result.rows()[0][1] / 34.0).isCloseTo(0.288313, within(1e-6));
    }

    @Test
    void anEdgeAndAnIsolatedNodeHaveTheirClosedForms() {
        float[][] rows = TestGraph.of(3, 0, 1).run(new GraphWave(), ONE_POINT).rows();
        assertThat((double) rows[0][1])
                .isCloseTo(Math.sin(5 + 5 * Math.exp(-2)) + Math.sin(5 - 5 * Math.exp(-2)), within(1e-5));
        assertThat((double) rows[2][1]).isCloseTo(Math.sin(10 * Math.exp(-1)), within(1e-5));
    }

    @Property(tries = 40, seed = "1")
    void withoutToleranceItEqualsTheEigendecomposition(@ForAll long seed) {
        TestGraph graph = Graphs.any(30, seed).asUndirected();
        assertClose(graph.run(new GraphWave(), EXACT).rows(), byDefinition(graph), 2e-4);
    }

    @Test
    void theErrorFallsWithTheTolerance() {
        TestGraph graph = Graphs.messy(150, 600, 1);
        SimpleMatrix exact = byDefinition(graph);
        double[] errors = DoubleStream.of(0.1, 0.01, 1e-3, 1e-4)
                .map(tolerance ->
                        Matrices.of(graph.run(new GraphWave(), Config.DEFAULTS.with(GraphWave.TOLERANCE, tolerance))
                                                .rows())
                                        .minus(exact)
                                        .normF()
                                / exact.normF())
                .toArray();
        assertThat(errors).isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(errors[3]).isLessThan(errors[0] / 100);
    }

    @Test
    void theRestOfTheGraphChangesNoBit() {
        float[][] alone = Graphs.karate().run(new GraphWave(), Config.DEFAULTS).rows();
        float[][] among = Graphs.karate()
                .beside(Graphs.cycle(3000))
                .run(new GraphWave(), Config.DEFAULTS)
                .rows();
        assertArrayEquals(alone, Arrays.copyOf(among, 34));
    }

    @Test
    void theCentreOfALargeStarGetsItsHeatBack() {
        int leaves = 20_000;
        float[] centre = Graphs.star(leaves)
                .run(new GraphWave(), ONE_POINT.with(GraphWave.TOLERANCE, 0.01))
                .rows()[0];
        double own = Math.cosh(1) / Math.E;
        double leaf = Math.sinh(1) / Math.E / Math.sqrt(leaves);
        // Only the heat of walks longer than three steps is not followed.
        double unfollowed = 1 - (1 + 1 + 1 / 2.0 + 1 / 6.0) / Math.E;
        assertThat((double) centre[0])
                .isCloseTo(Math.cos(10 * own) - 1 + leaves * (Math.cos(10 * leaf) - 1), within(10 * unfollowed));
    }

    @Test
    void exactWaveletsOfALargeGraphAreRefused() {
        assertThatThrownBy(() -> Graphs.cycle(100_000).run(new GraphWave(), EXACT))
                .hasMessageContaining("Raise tolerance");
    }

    private static SimpleMatrix byDefinition(TestGraph graph) {
        int n = graph.nodeCount();
        SimpleMatrix a = new SimpleMatrix(graph.matrix());
        SimpleMatrix laplacian = a.elementOp((int u, int v, double weight) -> (u == v ? 1 : 0)
                - (weight == 0
                        ? 0
                        : weight
                                / Math.sqrt(
                                        a.getRow(u).elementSum() * a.getRow(v).elementSum())));
        // The Laplacian is positive semidefinite, so this is its eigendecomposition.
        var svd = laplacian.svd();
        SimpleMatrix[] kernels = GraphWave.SCALES.fallback().stream()
                .map(scale -> Matrices.gram(svd.getU()
                        .elementOp(
                                (int u, int k, double value) -> value * Math.exp(-scale * svd.getSingleValue(k) / 2))))
                .toArray(SimpleMatrix[]::new);
        return new SimpleMatrix(n, 100)
                .elementOp((int node, int column, double zero) -> IntStream.range(0, n)
                        .mapToDouble(other -> 4 * (1 + column % 50 / 2) * kernels[column / 50].get(node, other))
                        .map(angle -> column % 2 == 0 ? Math.cos(angle) - 1 : Math.sin(angle))
                        .sum());
    }
}
