package dev.kith.embed.walk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import dev.kith.testing.Timed;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TemporalWalksTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void aPathIsWalkedOnlyInTheOrderOfItsTimes() {
        TemporalWalks walks = walks(timed(TestGraph.of(3, 0, 1, 1, 2), 2, 1), 0);
        int[] nodes = new int[walks.maxLength()];
        int length = walks.write(0, random, nodes);
        assertThat(Arrays.copyOf(nodes, length)).containsExactly(0, 1);
        length = walks.write(2, random, nodes);
        assertThat(Arrays.copyOf(nodes, length)).containsExactly(2, 1, 0);
    }

    @Property(tries = 50, seed = "1")
    void aStepTakesALaterRelationshipIfAndOnlyIfThereIsOne(@ForAll long seed) {
        TestGraph graph = Graphs.any(10, seed);
        double[] times = new SplittableRandom(seed)
                .ints(graph.edges().size(), -3, 4)
                .asDoubleStream()
                .toArray();
        TemporalGraph timed = timed(graph, times);
        TemporalWalks walks = walks(timed, -1);
        for (int node = 0; node < graph.nodeCount(); node++) {
            for (int now = -4; now < 4; now++) {
                int[] later = later(graph, times, node, now);
                assertThat(IntStream.range(timed.firstAfter(node, now), timed.end(node))
                                .map(timed::target)
                                .toArray())
                        .containsExactlyInAnyOrder(later);
                int arc = walks.step(node, now, random);
                assertThat(arc >= 0).isEqualTo(later.length > 0);
                if (arc >= 0) {
                    assertThat(timed.time(arc)).isGreaterThan(now);
                    assertThat(later).contains(timed.target(arc));
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {-3, -1, 0, 1})
    void stepsFollowWeightTimesTheExponentialOfTheWait(double tilt) {
        double[] times = {1.7e9, 1.9e9, 1.6e9, 1.5e9, 2e9};
        TemporalGraph timed = timed(Graphs.star(5).weighted(TestGraph.Edge::target), times);
        TemporalWalks walks = walks(timed, tilt);
        int draws = 40_000;
        double[] seen = new double[5];
        for (int draw = 0; draw < draws; draw++) {
            seen[timed.target(walks.step(0, 1.5e9, random)) - 1] += 1.0 / draws;
        }
        double[] odds = new double[5];
        Arrays.setAll(odds, i -> times[i] > 1.5e9 ? (i + 1) * Math.exp(tilt * (times[i] - 1.5e9) / 0.5e9) : 0);
        for (int i = 0; i < 5; i++) {
            // Four standard deviations at most.
            assertThat(seen[i]).isCloseTo(odds[i] / Arrays.stream(odds).sum(), within(2 / Math.sqrt(draws)));
        }
    }

    @Test
    void aSteepTiltOverHugeTimesTakesTheNextOrTheLast() {
        TemporalGraph timed = timed(Graphs.star(4), -Double.MAX_VALUE, 0, 1e308, Double.MAX_VALUE);
        assertThat(timed.target(walks(timed, -1e6).step(0, -1, random))).isEqualTo(2);
        assertThat(timed.target(walks(timed, 1e6).step(0, -1, random))).isEqualTo(4);
    }

    private static int[] later(TestGraph graph, double[] times, int node, double now) {
        return IntStream.range(0, times.length)
                .filter(edge -> times[edge] > now)
                .mapToObj(graph.edges()::get)
                .filter(edge -> edge.source() == node || (!graph.directed() && edge.target() == node))
                .mapToInt(edge -> edge.source() + edge.target() - node)
                .toArray();
    }

    private static TemporalGraph timed(TestGraph graph, double... times) {
        return Jobs.run(
                job -> new TemporalGraph(graph.nodeCount(), Timed.relationships(graph, times), graph.directed(), job));
    }

    private static TemporalWalks walks(TemporalGraph graph, double tilt) {
        return Jobs.run(job -> new TemporalWalks(graph, 10, 1, tilt, job));
    }
}
