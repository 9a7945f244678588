package dev.kith.embed.walk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.graph.Graph;
import dev.kith.runtime.Seeds;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class RandomWalksTest {
    @Test
    void aBiasedStepHasItsKnownChances() {
        double[] next = countWalksOfThree(TestGraph.of(4, 0, 1, 1, 2, 0, 2, 1, 3), 2, 0.5, 40_000)[0][1];
        double total = Arrays.stream(next).sum();
        assertArrayEquals(
                new double[] {1 / 7.0, 0, 2 / 7.0, 4 / 7.0},
                Arrays.stream(next).map(count -> count / total).toArray(),
                0.015);
    }

    @Provide
    Arbitrary<Double> factors() {
        return Arbitraries.of(0.001, 0.25, 1.0, 4.0, 1000.0);
    }

    @Property(seed = "1")
    void walksFollowTheExactChances(@ForAll long seed, @ForAll("factors") double p, @ForAll("factors") double q) {
        TestGraph graph = Graphs.any(7, seed);
        int rounds = 5000;
        double[][][] counts = countWalksOfThree(graph, p, q, rounds);
        double[][] a = graph.matrix();
        for (int start = 0; start < a.length; start++) {
            for (int middle = 0; middle < a.length; middle++) {
                double[] biased = new double[a.length];
                for (int end = 0; end < a.length; end++) {
                    biased[end] = a[middle][end] / (end == start ? p : a[start][end] > 0 ? 1 : q);
                }
                for (int end = 0; end < a.length; end++) {
                    double expected = rounds * share(a[start], middle) * share(biased, end);
                    // Five standard deviations, and a little for the skew of rare events.
                    double tolerance = expected == 0 ? 0 : 5 * Math.sqrt(expected) + 3;
                    assertThat(counts[start][middle][end])
                            .as("%d, %d, %d", start, middle, end)
                            .isCloseTo(expected, within(tolerance));
                }
            }
        }
    }

    @Test
    void longWalksVisitNodesInProportionToTheirStrength() {
        TestGraph graph = Graphs.karate().withRandomWeights(1);
        double[] visits = new double[34];
        walk(graph, 5000, 3, 1, 1, nodes -> Arrays.stream(nodes).forEach(node -> visits[node]++));
        double[] strengths = Arrays.stream(graph.matrix())
                .mapToDouble(row -> Arrays.stream(row).sum())
                .toArray();
        for (int node = 0; node < 34; node++) {
            assertThat(share(visits, node)).isCloseTo(share(strengths, node), withinPercentage(10));
        }
    }

    @Test
    void eachNodeStartsAWalkThatEndsAtItsLengthOrAtASink() {
        List<int[]> walks = new ArrayList<>();
        walk(TestGraph.of(5, 0, 1, 1, 2, 2, 3).asDirected(), 3, 1, 1, 1, walks::add);
        assertThat(walks)
                .containsExactlyInAnyOrder(
                        new int[] {0, 1, 2}, new int[] {1, 2, 3}, new int[] {2, 3}, new int[] {3}, new int[] {4});
    }

    private static double share(double[] weights, int index) {
        return weights[index] == 0 ? 0 : weights[index] / Arrays.stream(weights).sum();
    }

    private static double[][][] countWalksOfThree(TestGraph graph, double p, double q, int rounds) {
        int n = graph.nodeCount();
        double[][][] counts = new double[n][n][n];
        walk(graph, 3, rounds, p, q, nodes -> {
            if (nodes.length == 3) {
                counts[nodes[0]][nodes[1]][nodes[2]]++;
            }
        });
        return counts;
    }

    @Property(seed = "1", tries = 50)
    void walksInStepAreThoseTakenOneByOne(@ForAll long seed, @ForAll("factors") double q) {
        Jobs.perform(job -> {
            Graph graph = TestGraph.of(6, 0, 1, 1, 2, 2, 0, 2, 3, 1, 4, 4, 0)
                    .asDirected()
                    .build(job);
            Corpus walks = new RandomWalks(graph, 9, 2, 1, q, job);
            Sequence[] group = Sequence.group(walks);
            Sequence.draw(group, 7, 3, 1, walks, seed);
            for (int i = 0; i < 7; i++) {
                int[] alone = new int[9];
                int length = walks.write(3 + i, Seeds.random(seed, 3 + i), alone);
                assertThat(Arrays.copyOf(group[i].tokens, group[i].length)).isEqualTo(Arrays.copyOf(alone, length));
            }
        });
    }

    private static void walk(TestGraph graph, int length, int rounds, double p, double q, Consumer<int[]> visitor) {
        Corpus walks = Jobs.run(job -> new RandomWalks(graph.build(job), length, rounds, p, q, job));
        int[] nodes = new int[walks.maxLength()];
        for (long index = 0; index < walks.sequenceCount(); index++) {
            int count = walks.write(index, Seeds.random(1, index), nodes);
            visitor.accept(Arrays.copyOf(nodes, count));
        }
    }
}
