package dev.kith.embed.diffusion;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.graph.Features;
import dev.kith.linalg.Vectors;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.testing.Graphs;
import dev.kith.testing.Matrices;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FastRPTest {
    private static final Config WIDE = Config.DEFAULTS.with(CommonKeys.DIMENSION, 1024);
    private static final Config START_ONLY =
            WIDE.with(FastRP.SELF_INFLUENCE, 1).with(FastRP.ITERATION_WEIGHTS, List.of());

    @Provide
    Arbitrary<List<Double>> weights() {
        return Arbitraries.of(0.0, 1.0, -0.5, 3.0)
                .list()
                .ofMinSize(1)
                .ofMaxSize(5)
                .filter(weights -> weights.size() > 1 && weights.get(1) != 0);
    }

    @Property(seed = "1")
    void itAgreesWithDenseAlgebra(
            @ForAll long seed,
            @ForAll("weights") List<Double> weights,
            @ForAll @IntRange(min = -2, max = 1) int halves) {
        TestGraph graph = Graphs.any(15, seed);
        double[][] a = graph.matrix();
        // The start shows only at unit length; its signs and the degrees give it back in full.
        SimpleMatrix round = Matrices.of(graph.run(new FastRP(), START_ONLY).rows())
                .elementOp((int node, int k, double value) -> Math.signum(value)
                        * Math.pow(
                                Math.max(1, (int) Arrays.stream(a[node])
                                        .filter(weight -> weight > 0)
                                        .count()),
                                halves / 2.0));
        SimpleMatrix expected = round.createLike();
        for (double weight : weights) {
            expected = expected.plus(weight, Matrices.unitRows(round));
            round = Matrices.stochastic(new SimpleMatrix(a)).mult(round);
        }
        Config config = WIDE.with(FastRP.SELF_INFLUENCE, weights.get(0))
                .with(FastRP.ITERATION_WEIGHTS, weights.subList(1, weights.size()))
                .with(FastRP.NORMALIZATION, halves / 2.0);
        assertClose(graph.run(new FastRP(), config).rows(), expected, 1e-5);
    }

    /** Weights that are all 1 send the same graph the way of floats. */
    @ParameterizedTest
    @ValueSource(ints = {31, 128, 150})
    void packedRoundsAgreeWithFloatsAlsoAtHubsAndOverManyRows(int dimension) {
        TestGraph graph = Graphs.star(70_000).beside(Graphs.clique(200)).beside(Graphs.karate());
        Config config = Config.DEFAULTS.with(CommonKeys.DIMENSION, dimension);
        float[][] packed = graph.run(new FastRP(), config).rows();
        float[][] floats = graph.weighted(edge -> 1).run(new FastRP(), config).rows();
        assertThat(IntStream.range(0, floats.length)
                        .mapToDouble(node -> Vectors.squaredDistance(packed[node], floats[node]))
                        .max()
                        .orElseThrow())
                .isLessThan(0.01 * 0.01);
    }

    @Test
    void mostlyZeroFeaturesAreProjectedAsDenseOnesAre() {
        Config config = Config.DEFAULTS.with(CommonKeys.FEATURE_PROPERTIES, "x").with(FastRP.PROPERTY_RATIO, 1);
        SimpleMatrix words = SimpleMatrix.identity(34);
        List<float[][]> results = Stream.of(words, words.plus(1e-9))
                .map(x -> new Features(Collections.nCopies(34, "x"), Matrices.floats(x)))
                .map(features ->
                        Graphs.karate().run(new FastRP(), config, features).rows())
                .toList();
        Matrices.assertClose(results.get(0), Matrices.of(results.get(1)), 1e-5);
    }

    @Test
    void startingVectorsAreSparseBalancedAndNearlyOrthogonal() {
        SimpleMatrix start =
                Matrices.of(Graphs.cycle(100).run(new FastRP(), START_ONLY).rows());
        SimpleMatrix signs = start.elementOp((int node, int k, double value) -> Math.signum(value));
        assertThat(signs.elementSum() / signs.getNumElements()).isCloseTo(0, within(0.01));
        assertThat(signs.elementPower(2).elementSum() / signs.getNumElements()).isCloseTo(1 / 3.0, within(0.01));
        assertClose(Matrices.gram(start), SimpleMatrix.identity(100), 5 / Math.sqrt(1024));
    }

    @Test
    void nodesWithTheSameNeighboursGetTheSameVector() {
        float[][] rows = Graphs.karate().run(new FastRP(), Config.DEFAULTS).rows();
        assertArrayEquals(rows[14], rows[22]);
        assertThat(rows[14]).isNotEqualTo(rows[17]);
    }

    @Test
    void propertiesAreProjectedLinearlyAndThenAveraged() {
        TestGraph graph = Graphs.karate();
        Config properties = Config.DEFAULTS
                .with(CommonKeys.FEATURE_PROPERTIES, "x")
                .with(FastRP.PROPERTY_RATIO, 1)
                .with(CommonKeys.DIMENSION, 2048)
                .with(FastRP.ITERATION_WEIGHTS, List.of(0, 1));
        Features features = new Features(List.of("a", "b", "c"), Matrices.random(34, 3, 1));
        SimpleMatrix steps = Matrices.stochastic(new SimpleMatrix(graph.matrix()));
        SimpleMatrix expected = Matrices.unitRows(steps.mult(steps).mult(Matrices.of(features.rows())));
        // A random projection keeps cosines to within a few times the root of 1/d.
        assertClose(
                Matrices.gram(Matrices.of(
                        graph.run(new FastRP(), properties, features).rows())),
                Matrices.gram(expected),
                5 / Math.sqrt(2048));
    }

    @Test
    void settingsThatMakeNoSenseTogetherAreRefused() {
        assertThatThrownBy(() -> new FastRP().validate(WIDE.with(FastRP.ITERATION_WEIGHTS, 0)))
                .hasMessageContaining("all 0");
        assertThatThrownBy(() -> new FastRP().validate(WIDE.with(FastRP.PROPERTY_RATIO, 0.5)))
                .hasMessageContaining("only together");
        assertThatThrownBy(() -> new FastRP().validate(WIDE.with(CommonKeys.FEATURE_PROPERTIES, "x")))
                .hasMessageContaining("only together");
    }
}
