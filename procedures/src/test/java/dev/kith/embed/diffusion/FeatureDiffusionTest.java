package dev.kith.embed.diffusion;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.graph.FeatureColumn;
import dev.kith.graph.Features;
import dev.kith.method.Config;
import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Matrices;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FeatureDiffusionTest {
    private static final Config UNSCALED = Config.DEFAULTS.with(FeatureDiffusion.SCALE_FEATURES, false);
    private static final Config EXACT = UNSCALED.with(FeatureDiffusion.TOLERANCE, 1e-9);
    private static final TestGraph KARATE = Graphs.karate();

    static Stream<Named<Embedder>> methods() {
        return Stream.<Embedder>of(new Smoothing(), new Sgc(), new HeatKernel(), new PageRankDiffusion())
                .map(method -> Named.of(method.declaration().name(), method));
    }

    @Property(seed = "1", tries = 50)
    void smoothingIsAPowerOfTheLazyWalk(@ForAll long seed) {
        TestGraph graph = Graphs.any(20, seed);
        SimpleMatrix lazy = walk(graph).scale(0.25).plus(identity(graph).scale(0.75));
        Config config = UNSCALED.with(Smoothing.RATE, 0.25).with(FeatureDiffusion.ITERATIONS, 3);
        assertApplies(new Smoothing(), config, graph, lazy.mult(lazy).mult(lazy));
    }

    @Property(seed = "1", tries = 50)
    void pageRankSolvesItsLinearSystem(@ForAll long seed) {
        TestGraph graph = Graphs.any(20, seed);
        SimpleMatrix kernel =
                identity(graph).minus(walk(graph).scale(0.85)).invert().scale(0.15);
        assertApplies(new PageRankDiffusion(), EXACT, graph, kernel);
    }

    @Property(seed = "1", tries = 50)
    void heatIsTheLimitOfManySmallSteps(@ForAll long seed) {
        TestGraph graph = Graphs.any(20, seed);
        double step = 3.0 / (1 << 24);
        SimpleMatrix kernel = walk(graph).scale(step).plus(identity(graph).scale(1 - step));
        for (int i = 0; i < 24; i++) {
            kernel = kernel.mult(kernel);
        }
        assertApplies(new HeatKernel(), EXACT.with(HeatKernel.TIME, 3), graph, kernel);
    }

    @Test
    void sgcIsTheSquareOfTheNormalizedGraphWithLoops() {
        SimpleMatrix looped = new SimpleMatrix(KARATE.matrix()).plus(identity(KARATE));
        SimpleMatrix step = looped.elementOp((int i, int j, double link) -> link
                / Math.sqrt(looped.getRow(i).elementSum() * looped.getRow(j).elementSum()));
        assertApplies(new Sgc(), UNSCALED, KARATE, step.mult(step));
    }

    @Test
    void aNodesRowOfTheIdentityIsWhereItsWalksEnd() {
        float[][] identity = Matrices.floats(identity(KARATE));
        float[] rank = run(new PageRankDiffusion(), EXACT, KARATE, identity)[0];
        float[] heat = run(new HeatKernel(), EXACT, KARATE, identity)[0];
        assertThat(new float[] {rank[0], rank[1], rank[33], heat[0], heat[1], heat[33]})
                .containsExactly(
                        new float[] {0.266374f, 0.064888f, 0.051200f, 0.159600f, 0.078499f, 0.060979f}, within(2e-6f));
    }

    @Test
    void aSeriesThatIsCutShortStillKeepsConstants() {
        float[][] ones = Matrices.floats(SimpleMatrix.ones(34, 1));
        Config config = Config.DEFAULTS.with(FeatureDiffusion.TOLERANCE, 0.3).with(HeatKernel.TIME, 500);
        for (Embedder method : List.of(new Smoothing(), new HeatKernel(), new PageRankDiffusion())) {
            assertClose(run(method, config, KARATE, ones), Matrices.of(ones), 1e-4);
        }
    }

    @ParameterizedTest
    @MethodSource("methods")
    void theUnitsOfFeaturesAndWeightsMakeNoDifference(Embedder method) {
        SimpleMatrix plain = Matrices.of(Matrices.random(34, 4, 1))
                .elementOp((int row, int k, double x) -> row == 0 ? 0 : Math.abs(x));
        double[] units = {1e30, 1e-20, 30, 1};
        SimpleMatrix odd = plain.elementOp((int row, int k, double x) -> x * units[k] + (k == 2 ? 1990 : 0));
        assertClose(
                run(method, Config.DEFAULTS, KARATE.weighted(edge -> 1e-6), Matrices.floats(odd)),
                Matrices.of(run(method, Config.DEFAULTS, KARATE, Matrices.floats(plain))),
                1e-4);
    }

    @ParameterizedTest
    @MethodSource("methods")
    void noisyFeaturesBecomeClear(Embedder method) {
        Labelled planted = Graphs.planted(4, 100, 0.12, 0.005, 1);
        float[][] hints = Matrices.random(400, 4, 1);
        IntStream.range(0, 400).forEach(node -> hints[node][planted.classes()[node]] += 0.7f);
        assertThat(Scores.nmi(Scores.cluster(hints, 4), planted.classes())).isLessThan(0.3);
        assertThat(Scores.nmi(
                        Scores.cluster(run(method, Config.DEFAULTS, planted.graph(), hints), 4), planted.classes()))
                .isGreaterThan(0.8);
    }

    @ParameterizedTest
    @MethodSource("methods")
    void columnsKeepTheirNamesAndZeroIsAValue(Embedder method) {
        Features flags = new Features(List.of("flagged"), new float[][] {{1}, {0}, {0}, {0}, {1}});
        Embedding result = TestGraph.of(5, 0, 1, 2, 3).run(method, Config.DEFAULTS, flags);
        assertThat(result.featureNames()).containsExactly("flagged");
        assertThat(result.rows()[1][0]).isPositive();
        assertThat(result.rows()[2]).containsExactly(0);
        assertThat(result.rows()[4][0]).isCloseTo(1, within(1e-5f));
    }

    /** The twin diffuses the masked values, the mask and a constant as three complete features. */
    @ParameterizedTest
    @MethodSource("methods")
    void anAbsentValueTakesNoPartInTheWeightedMean(Embedder method) {
        TestGraph graph = Graphs.karate().withRandomWeights(1);
        Config config = Config.DEFAULTS.with(FeatureDiffusion.SCALE_FEATURES, false);
        float[][] x = Matrices.random(graph.nodeCount(), 2, 1);
        BitSet absentNodes = new BitSet();
        float[][] masked = new float[x.length][];
        for (int node = 0; node < x.length; node++) {
            absentNodes.set(node, node % 3 == 1);
            masked[node] = absentNodes.get(node) ? new float[] {0, 0, 1} : new float[] {x[node][0], 1, 1};
        }
        Features features = new Features(List.of("partial", "complete"), x)
                .withColumns(List.of(new FeatureColumn(absentNodes, 0, node -> 0), FeatureColumn.EXACT));

        float[][] actual = graph.run(method, config, features).rows();

        float[][] sums = run(method, config, graph, masked);
        float[][] unmasked = run(method, config, graph, x);
        for (int node = 0; node < x.length; node++) {
            assertThat(actual[node][0]).isCloseTo(sums[node][0] / sums[node][1] * sums[node][2], within(1e-5f));
            assertThat(actual[node][1]).isEqualTo(unmasked[node][1]);
        }
    }

    private static void assertApplies(Embedder method, Config config, TestGraph graph, SimpleMatrix kernel) {
        float[][] x = Matrices.random(graph.nodeCount(), 19, 1);
        assertClose(run(method, config, graph, x), kernel.mult(Matrices.of(x)), 1e-5);
    }

    private static float[][] run(Embedder method, Config config, TestGraph graph, float[][] x) {
        return graph.run(method, config, new Features(Collections.nCopies(x[0].length, "x"), x))
                .rows();
    }

    /** It stays at a node that has no way out. */
    private static SimpleMatrix walk(TestGraph graph) {
        SimpleMatrix steps = Matrices.stochastic(new SimpleMatrix(graph.matrix()));
        return steps.elementOp(
                (int i, int j, double p) -> i == j && steps.getRow(i).elementSum() == 0 ? 1 : p);
    }

    private static SimpleMatrix identity(TestGraph graph) {
        return SimpleMatrix.identity(graph.nodeCount());
    }
}
