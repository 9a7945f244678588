package dev.kith.embed.structural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.graph.Features;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestInput;
import dev.kith.testing.Timed;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class Node2BitsTest {
    private static final Config WIDE = Config.DEFAULTS.with(CommonKeys.DIMENSION, 4096);
    private static final TestGraph KARATE = Graphs.karate();

    @Test
    void bitsDifferAsOftenAsAPlaneSeparatesTheHistograms() {
        double[][] a = KARATE.matrix();
        float[][] codes = KARATE.run(new Node2Bits(), WIDE).rows();
        double[][] histograms = new double[34][5];
        for (int node = 0; node < 34; node++) {
            histograms[node][
                    31
                            - Integer.numberOfLeadingZeros(
                                    (int) Arrays.stream(a[node]).sum())] = 1;
        }
        for (int gap = 1; gap <= 3; gap++) {
            histograms = stepBack(a, histograms);
            for (int node = 1; node < 34; node++) {
                // Four standard deviations at most.
                assertThat(differing(codes[0], codes[node], 1024 * gap, 1024 * (gap + 1)))
                        .isCloseTo(separatingShare(histograms[0], histograms[node]), within(2 / Math.sqrt(1024)));
            }
        }
    }

    @Test
    void manyWalksApproachTheExactContexts() {
        TestGraph graph = KARATE.withRandomWeights(1);
        float[][] exact = graph.run(new Node2Bits(), Config.DEFAULTS).rows();
        float[][] sampled = graph.run(new Node2Bits(), Config.DEFAULTS.with(Node2Bits.WALKS_PER_NODE, 2000))
                .rows();
        assertThat(IntStream.range(0, 34)
                        .mapToDouble(node -> differing(exact[node], sampled[node], 0, 128))
                        .average()
                        .orElseThrow())
                .isLessThan(0.01);
    }

    @Test
    void aNodeHasTheSameCodeInAnotherGraph() {
        float[][] more = Graphs.clique(40)
                .beside(KARATE)
                .run(new Node2Bits(), Config.DEFAULTS)
                .rows();
        assertArrayEquals(KARATE.run(new Node2Bits(), Config.DEFAULTS).rows(), Arrays.copyOfRange(more, 40, 74));
    }

    @Test
    void timesDecideWhatFollowsANode() {
        // Only from node 2 does the path lead on, forward in time.
        TestGraph path = TestGraph.of(3, 0, 1, 1, 2);
        float[][] codes = embed(path, Config.DEFAULTS, 2, input -> input.with(Timed.relationships(path, 2, 1)));
        assertThat(differing(codes[0], codes[2], 0, 64)).isZero();
        assertThat(Arrays.copyOfRange(codes[0], 64, 128)).containsOnly(0);
        assertThat(Arrays.copyOfRange(codes[2], 64, 96)).contains(1);
    }

    @Test
    void temporalCodesDependOnTheBiasAndNotOnThreads() {
        TestGraph graph = Graphs.messy(3000, 20_000, 1).withRandomWeights(1);
        double[] times = new SplittableRandom(1).doubles(20_000).toArray();
        UnaryOperator<TestInput> timed = input -> input.with(Timed.relationships(graph, times));
        float[][] early = embed(graph, Config.DEFAULTS, 1, timed);
        assertArrayEquals(early, embed(graph, Config.DEFAULTS, 5, timed));
        assertThat(Arrays.deepEquals(early, embed(graph, Config.DEFAULTS.with(Node2Bits.TIME_BIAS, "late"), 1, timed)))
                .isFalse();
    }

    @Test
    void aLabelIsSeenFromEachDistanceInItsOwnBits() {
        float[][] codes = embed(Graphs.cycle(20), WIDE, 2, input -> input.labelled(node -> node == 0 ? "A" : "B"));
        assertThat(differing(codes[0], codes[10], 0, 1024)).isCloseTo(0.5, within(0.07));
        assertThat(differing(codes[1], codes[10], 0, 1024)).isZero();
        assertThat(differing(codes[1], codes[10], 1024, 2048)).isPositive();
        assertThat(codes[4]).isEqualTo(codes[10]);
    }

    @Test
    void attributesCountByTheirSignAndMagnitude() {
        float[][] values = {{0}, {1}, {-1}, {0.3f}, {1.9f}, {2}};
        float[][] codes = Graphs.cycle(6)
                .run(new Node2Bits(), WIDE, new Features(List.of("x"), values))
                .rows();
        for (int node = 0; node < 6; node++) {
            assertThat(differing(codes[1], codes[node], 0, 1024) == 0).isEqualTo(node == 1 || node == 4);
        }
    }

    @Test
    void aPowerOfTheBaseOpensItsBin() {
        double base = Math.log(3);
        assertThat(HashedFeatures.bin(243, base))
                .isEqualTo(HashedFeatures.bin(728, base))
                .isNotEqualTo(HashedFeatures.bin(242, base));
    }

    @Test
    void keysThatCouldDoNothingAreRefused() {
        assertThatThrownBy(() -> KARATE.run(new Node2Bits(), Config.DEFAULTS.with(Node2Bits.TIME_BIAS, "late")))
                .hasMessageContaining("relationshipTimeProperty");
        assertThatThrownBy(() -> new Node2Bits().validate(Config.DEFAULTS.with(Node2Bits.WALK_LENGTH, 3)))
                .hasMessageContaining("maxDistance");
    }

    private static double[][] stepBack(double[][] a, double[][] histograms) {
        double[][] means = new double[a.length][histograms[0].length];
        for (int node = 0; node < a.length; node++) {
            double degree = Arrays.stream(a[node]).sum();
            for (int next = 0; next < a.length; next++) {
                for (int bin = 0; bin < means[node].length; bin++) {
                    means[node][bin] += a[node][next] / degree * histograms[next][bin];
                }
            }
        }
        return means;
    }

    /** Over every plane of ±1. With many bins this tends to the angle over π. */
    private static double separatingShare(double[] a, double[] b) {
        int planes = 1 << a.length;
        return (double) IntStream.range(0, planes)
                        .filter(plane -> isAbove(a, plane) != isAbove(b, plane))
                        .count()
                / planes;
    }

    private static boolean isAbove(double[] x, int plane) {
        return IntStream.range(0, x.length)
                        .mapToDouble(k -> (plane >> k & 1) == 1 ? x[k] : -x[k])
                        .sum()
                > 1e-9;
    }

    private static double differing(float[] a, float[] b, int from, int to) {
        return (double) IntStream.range(from, to)
                        .filter(bit -> a[bit] != b[bit])
                        .count()
                / (to - from);
    }

    private static float[][] embed(TestGraph graph, Config config, int threads, UnaryOperator<TestInput> change) {
        return Jobs.run(
                threads,
                42,
                job -> new Node2Bits()
                        .run(
                                change.apply(TestGraph.input(graph.build(job), Features.none(graph.nodeCount()))),
                                config,
                                job)
                        .rows());
    }
}
