package dev.kith.embed.factorization;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.method.Config;
import dev.kith.runtime.KithException;
import dev.kith.testing.Graphs;
import dev.kith.testing.Matrices;
import dev.kith.testing.TestGraph;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class HopeTest {
    private static final Config EXACT = Config.DEFAULTS.with(Hope.TOLERANCE, 1e-7);

    /** The squared singular values of UΣ^½ and of VΣ^½ are Σ, in any rotation. */
    @ParameterizedTest
    @CsvSource({
        "katz, 1, 0.587312, 0.276843",
        "rooted_pagerank, 1.141678, 0.986747, 0.802179",
        "common_neighbors, 45.235010, 24.771268, 20.135226",
        "adamic_adar, 10.037684, 6.430825, 2.806413"
    })
    void karateHasItsKnownSingularValues(String proximity, double first, double second, double third) {
        Config config =
                EXACT.with(Hope.PROXIMITY, proximity).with(Hope.DIMENSION, 6).with(Hope.ITERATIONS, 20);
        SimpleMatrix rows = Matrices.of(Graphs.karate().run(new Hope(), config).rows());
        for (SimpleMatrix half : List.of(rows.cols(0, 3), rows.cols(3, 6))) {
            assertArrayEquals(
                    new double[] {first, second, third},
                    Matrices.gram(half.transpose()).svd().getSingularValues(),
                    1e-5 * first);
        }
    }

    @Property(tries = 60, seed = "1")
    void atFullRankSourceTimesTargetIsTheProximity(@ForAll long seed, @ForAll Proximity proximity) {
        TestGraph any = Graphs.any(20, seed);
        // A ring leaves no node isolated, and none without a path of two steps.
        List<TestGraph.Edge> edges = Stream.concat(any.edges().stream(), Graphs.cycle(any.nodeCount()).edges().stream())
                .toList();
        TestGraph graph = new TestGraph(any.nodeCount(), edges, any.directed(), any.weighted());
        SimpleMatrix a = new SimpleMatrix(graph.matrix());
        SimpleMatrix identity = SimpleMatrix.identity(graph.nodeCount());
        double beta = 0.7 / a.svd().getSingleValue(0);
        SimpleMatrix expected = switch (proximity) {
            case KATZ -> katz(a, beta);
            case ROOTED_PAGERANK ->
                identity.minus(Matrices.stochastic(a).scale(0.8)).invert().scale(0.2);
            case COMMON_NEIGHBORS -> a.mult(a).divide(Math.pow(graph.computeMedianWeight(), 2));
            case ADAMIC_ADAR -> {
                SimpleMatrix degrees =
                        (graph.directed() ? a.plus(a.transpose()) : a).mult(SimpleMatrix.ones(graph.nodeCount(), 1));
                yield a.mult(degrees.elementPower(-1).diag()).mult(a).divide(graph.computeMedianWeight());
            }
        };
        assertProximity(
                graph,
                EXACT.with(Hope.PROXIMITY, proximity).with(Hope.BETA, beta).with(Hope.DAMPING, 0.8),
                expected);
    }

    @Test
    void withoutCyclesAnyBetaCountsPaths() {
        TestGraph diamond = TestGraph.of(4, 0, 1, 0, 2, 1, 3, 2, 3).asDirected();
        assertProximity(diamond, EXACT.with(Hope.BETA, 2), katz(new SimpleMatrix(diamond.matrix()), 2));
    }

    @Test
    void aTinyBetaLeavesTheEdges() {
        assertProximity(
                Graphs.karate(),
                EXACT.with(Hope.BETA, 1e-25),
                new SimpleMatrix(Graphs.karate().matrix()).scale(1e-25));
    }

    @Test
    void aDivergingSeriesIsRefused() {
        assertThatThrownBy(() -> Graphs.karate().run(new Hope(), Config.DEFAULTS.with(Hope.BETA, 1 / 6.72)))
                .isInstanceOf(KithException.class)
                .hasMessageContaining("Use 0.141 or less");
        assertThatThrownBy(() -> Graphs.cycle(5).asDirected().run(new Hope(), Config.DEFAULTS.with(Hope.BETA, 1)))
                .isInstanceOf(KithException.class)
                .hasMessageContaining("diverges");
    }

    @Test
    void aKeyOfAnotherProximityIsRefused() {
        assertThatThrownBy(() -> new Hope().validate(Config.DEFAULTS.with(Hope.DAMPING, 0.8)))
                .isInstanceOf(KithException.class)
                .hasMessageContaining("set proximity to 'rooted_pagerank'");
    }

    @Test
    void normalizingKeepsTheDirectionOfEachHalf() {
        Config config = Config.DEFAULTS.with(Hope.DIMENSION, 8);
        SimpleMatrix raw = Matrices.of(Graphs.karate().run(new Hope(), config).rows());
        assertClose(
                Graphs.karate()
                        .run(new Hope(), config.with(Hope.NORMALIZE, true))
                        .rows(),
                Matrices.unitRows(raw.cols(0, 4)).concatColumns(Matrices.unitRows(raw.cols(4, 8))),
                1e-5);
    }

    @ParameterizedTest
    @EnumSource
    void hugeWeightsGiveVectorsAndAnIsolatedNodeNone(Proximity proximity) {
        float[][] rows = Graphs.karate()
                .beside(TestGraph.of(1))
                .weighted(edge -> 1e19)
                .run(new Hope(), Config.DEFAULTS.with(Hope.PROXIMITY, proximity))
                .rows();
        assertThat(IntStream.range(0, 35).filter(node -> rows[node] == null)).containsExactly(34);
    }

    private static SimpleMatrix katz(SimpleMatrix a, double beta) {
        return SimpleMatrix.identity(a.getNumRows()).minus(a.scale(beta)).solve(a.scale(beta));
    }

    /** Singular values below a thousandth of the largest are not resolved. */
    private static void assertProximity(TestGraph graph, Config config, SimpleMatrix expected) {
        SimpleMatrix rows = Matrices.of(
                graph.run(new Hope(), config.with(Hope.ITERATIONS, 1)).rows());
        assertClose(rows.cols(0, 64).mult(rows.cols(64, 128).transpose()), expected, 1e-3 * expected.normF());
    }
}
