package dev.kith.embed.walk;

import static dev.kith.method.CommonKeys.DIMENSION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.graph.Features;
import dev.kith.graph.Groups;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.runtime.KithException;
import dev.kith.testing.Jobs;
import dev.kith.testing.PublicData;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import dev.kith.testing.Timed;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvSource;

class CtdneTest {
    @ParameterizedTest
    @CsvSource({"uniform, true", "linear, false", "exponential, true"})
    void onCollegeMessagesNoWalkGoesBackInTime(String bias, boolean directed) {
        TestGraph messages = directed ? PublicData.graph("collegemsg").asDirected() : PublicData.graph("collegemsg");
        double[] times = PublicData.rows("collegemsg/edges.csv").stream()
                .mapToDouble(row -> Double.parseDouble(row[2]))
                .toArray();
        Map<List<Integer>, TreeSet<Double>> sent = new HashMap<>();
        for (int i = 0; i < times.length; i++) {
            TestGraph.Edge edge = messages.edges().get(i);
            sent.computeIfAbsent(List.of(edge.source(), edge.target()), pair -> new TreeSet<>())
                    .add(times[i]);
            if (!directed) {
                sent.computeIfAbsent(List.of(edge.target(), edge.source()), pair -> new TreeSet<>())
                        .add(times[i]);
            }
        }
        List<int[]> walks = walks(messages, times, biased(bias).with(Ctdne.WALKS_PER_NODE, 2));
        assertThat(walks)
                .hasSizeGreaterThan(10_000)
                .anyMatch(walk -> walk.length > 10)
                .allMatch(walk -> {
                    // If any choice of messages rises in time, that of the earliest possible one does.
                    Double now = Double.NEGATIVE_INFINITY;
                    for (int i = 1; i < walk.length && now != null; i++) {
                        now = sent.get(List.of(walk[i - 1], walk[i])).higher(now);
                    }
                    return now != null;
                });
    }

    /** The arc 0 → 1 comes first. Then 1 has arcs to 2, 3 and 4, the last two at one time and the last twice as heavy. */
    @ParameterizedTest
    @CsvSource({
        "uniform, 1, 1, 1, 2, 1, 1, 2",
        "linear, 1, 2, 4, 8, 3, 2, 4",
        "exponential, 1, 2.718, 7.389, 14.778, 2.718, 1, 2"
    })
    void startsFavourRecentRelationshipsAndStepsTheSoonest(ArgumentsAccessor odds) {
        TestGraph graph =
                TestGraph.of(5, 0, 1, 1, 2, 1, 3, 1, 4).asDirected().weighted(edge -> edge.target() == 4 ? 2 : 1);
        Config config = biased(odds.getString(0)).with(Ctdne.TIME_SCALE, 0.5).with(Ctdne.WALKS_PER_NODE, 2000);
        List<int[]> walks = walks(graph, new double[] {1.7e9, 1.8e9, 1.9e9, 1.9e9}, config);
        assertShares(
                walks.stream().mapToInt(walk -> walk[1] - 1),
                IntStream.range(1, 5).mapToDouble(odds::getDouble));
        assertShares(
                walks.stream().filter(walk -> walk.length == 3).mapToInt(walk -> walk[2] - 2),
                IntStream.range(5, 8).mapToDouble(odds::getDouble));
    }

    @Test
    void timeDecidesWhoIsAlike() {
        // Messages pass through hubs in two eras. A sender's walk, taking the soonest step, stays in its own.
        TestGraph graph = TestGraph.of(44);
        DoubleList times = new DoubleArrayList();
        for (int node = 0; node < 40; node++) {
            for (int hub = 40; hub < 44; hub++) {
                boolean sends = node < 20;
                graph.link(sends ? node : hub, sends ? hub : node);
                times.add(node % 2 * 100 + (sends ? 0 : 1));
            }
        }
        Config config = Config.DEFAULTS
                .with(DIMENSION, 8)
                .with(Ctdne.STEP_BIAS, "exponential")
                .with(Ctdne.WALKS_PER_NODE, 100);
        float[][] rows = Jobs.run(job -> {
            Input input = TestGraph.input(graph.asDirected().build(job), Features.none(44))
                    .with(Timed.relationships(graph, times.toDoubleArray()));
            return new Ctdne().run(input, config, job).rows();
        });
        assertThat(Scores.nmi(
                        Scores.cluster(Arrays.copyOf(rows, 40), 2),
                        IntStream.range(0, 40).map(node -> node % 2).toArray()))
                .isCloseTo(1, within(1e-9));
    }

    @Test
    void aTimeScaleWithoutAnExponentialBiasIsRefused() {
        assertThatThrownBy(() -> new Ctdne().validate(Config.DEFAULTS.with(Ctdne.TIME_SCALE, 1)))
                .isInstanceOf(KithException.class)
                .hasMessageContaining("exponential");
    }

    private static void assertShares(IntStream drawn, DoubleStream odds) {
        int[] draws = drawn.toArray();
        double[] expected = odds.toArray();
        Groups seen = Groups.of(draws, expected.length);
        for (int i = 0; i < expected.length; i++) {
            // Four standard deviations at most.
            assertThat((double) seen.size(i) / draws.length)
                    .isCloseTo(expected[i] / Arrays.stream(expected).sum(), within(2 / Math.sqrt(draws.length)));
        }
    }

    private static Config biased(String bias) {
        return Config.DEFAULTS.with(Ctdne.START_BIAS, bias).with(Ctdne.STEP_BIAS, bias);
    }

    private static List<int[]> walks(TestGraph graph, double[] times, Config config) {
        return Sequences.of(Jobs.run(job -> Ctdne.walks(
                new TemporalGraph(graph.nodeCount(), Timed.relationships(graph, times), graph.directed(), job),
                config,
                job)));
    }
}
