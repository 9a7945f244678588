package dev.kith.analysis.dynamics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.graph.Features;
import dev.kith.graph.Graph;
import dev.kith.method.Config;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.PublicData;
import dev.kith.testing.TestGraph;
import dev.kith.testing.Timed;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoleDynamicsTest {
    @ParameterizedTest
    @ValueSource(strings = {"collegemsg", "cora"})
    void aLeafThatBecomesAHubRanksInTheTopPercent(String name) {
        TestGraph graph = PublicData.graph(name);
        Random random = new Random(1);
        double[] given = name.equals("collegemsg")
                ? PublicData.rows("collegemsg/edges.csv").stream()
                        .mapToDouble(row -> Double.parseDouble(row[2]))
                        .toArray()
                : random.doubles(graph.edges().size()).toArray();
        DoubleSummaryStatistics range = Arrays.stream(given).summaryStatistics();
        Graph whole = Jobs.run(graph::build);
        int count = graph.nodeCount();
        int leaf = IntStream.range(0, count)
                .filter(node -> whole.degree(node) == 1)
                .findFirst()
                .orElseThrow();
        random.ints(0, count)
                .filter(node -> node != leaf)
                .distinct()
                .limit(50)
                .forEach(other -> graph.link(leaf, other));
        double[] windows = IntStream.range(0, graph.edges().size())
                .mapToDouble(edge -> edge < given.length
                        ? 10 * (given[edge] - range.getMin()) / (range.getMax() - range.getMin())
                        : 6)
                .toArray();

        Changes changes = Jobs.run(follow(graph, windows, 10, 2)::changes);
        List<Integer> top = IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparingDouble(node -> -changes.score(node)))
                .limit(count / 100)
                .toList();
        assertThat(top)
                .contains(leaf)
                .filteredOn(node -> whole.degree(node) <= 3)
                .hasSizeLessThan(top.size() / 4);
        assertThat(changes.window(leaf)).contains(6);
        assertThat(changes.reason(leaf)).startsWith("In window 6").containsPattern("with 5[01] neighbours");
    }

    @Test
    void identicalWindowsChangeNothing() {
        TestGraph once = Graphs.company(6, 1).graph();
        RoleDynamics dynamics = follow(once, once, once);
        Changes changes = Jobs.run(dynamics::changes);
        for (int node = 0; node < once.nodeCount(); node++) {
            assertThat(changes.score(node)).isZero();
            assertThat(dynamics.history(node))
                    .containsOnly(dynamics.history(node).get(0));
        }
        int[][] moves = Jobs.run(job -> dynamics.moves(2, job));
        assertThat(IntStream.range(0, dynamics.inactive())
                        .map(role -> moves[role][role])
                        .sum())
                .isEqualTo(once.nodeCount());
    }

    @Test
    void aChangeOfRoleCountsAtTheSameDegree() {
        TestGraph before = Graphs.stars(8, 20).graph().beside(Graphs.clique(9)).beside(Graphs.clique(12));
        // The centre of the star of 8 leaves trades places with a member of the clique of 9.
        int member = before.nodeCount() - 13;
        int[] swapped = IntStream.range(0, before.nodeCount())
                .map(node -> node == 0 ? member : node == member ? 0 : node)
                .toArray();
        Changes changes = Jobs.run(follow(before, before, before.renumbered(swapped))::changes);
        assertThat(IntStream.range(0, before.nodeCount()).filter(node -> changes.score(node) > 0.5))
                .containsExactly(0, member);
    }

    @Test
    void whatHappensToEverybodyIsNoSurprise() {
        TestGraph karate = Graphs.karate();
        Changes changes = Jobs.run(follow(karate, karate, TestGraph.of(34))::changes);
        assertThat(IntStream.range(0, 34)).allMatch(node -> changes.score(node) < 0.1);
    }

    @Property(tries = 10, seed = "1")
    void countsAgreeWithTheWindowsAndScoresIgnoreConcurrency(@ForAll long seed) {
        TestGraph graph = Graphs.any(16, seed);
        int windows = 8;
        double[] times = new Random(seed)
                .ints(graph.edges().size(), 0, windows)
                .asDoubleStream()
                .toArray();
        boolean[][] active = new boolean[windows][graph.nodeCount()];
        for (int i = 0; i < times.length; i++) {
            TestGraph.Edge edge = graph.edges().get(i);
            active[(int) times[i]][edge.source()] |= edge.source() != edge.target();
            active[(int) times[i]][edge.target()] |= edge.source() != edge.target();
        }
        RoleDynamics dynamics = follow(graph, times, windows, 1);
        List<String> names = IntStream.rangeClosed(0, dynamics.inactive())
                .mapToObj(dynamics::name)
                .toList();
        Changes alone = Jobs.run(1, 42, dynamics::changes);
        Changes together = Jobs.run(4, 42, follow(graph, times, windows, 4)::changes);
        int[][][] moves = new int[windows][names.size()][names.size()];
        for (int node = 0; node < graph.nodeCount(); node++) {
            assertThat(alone.score(node)).isFinite().isEqualTo(together.score(node));
            assertThat(alone.reason(node)).endsWith(".");
            int[] states = dynamics.history(node).stream()
                    .mapToInt(name -> name == null ? dynamics.inactive() : names.indexOf(name))
                    .toArray();
            for (int window = 0; window < windows; window++) {
                assertThat(states[window] != dynamics.inactive()).isEqualTo(active[window][node]);
                if (window > 0 && (active[window - 1][node] || active[window][node])) {
                    moves[window][states[window - 1]][states[window]]++;
                }
            }
        }
        IntStream.range(0, windows)
                .forEach(window -> assertThat(Jobs.<int[][]>run(job -> dynamics.moves(window, job)))
                        .isDeepEqualTo(moves[window]));
        assertThat(dynamics.snapshots().graph().nodeCount())
                .isEqualTo(Arrays.stream(active)
                        .mapToLong(row -> IntStream.range(0, row.length)
                                .filter(node -> row[node])
                                .count())
                        .sum());
    }

    private static RoleDynamics follow(TestGraph... windows) {
        TestGraph all = TestGraph.of(windows[0].nodeCount());
        Arrays.stream(windows).forEach(window -> all.edges().addAll(window.edges()));
        double[] times = IntStream.range(0, windows.length)
                .flatMap(window -> windows[window].edges().stream().mapToInt(edge -> window))
                .asDoubleStream()
                .toArray();
        return follow(all, times, windows.length, 2);
    }

    /** Window w begins at time w. */
    private static RoleDynamics follow(TestGraph graph, double[] times, int windows, int threads) {
        return Jobs.run(threads, 42, job -> {
            Graph whole = graph.build(job);
            double[] cuts = IntStream.range(1, windows).asDoubleStream().toArray();
            Snapshots snapshots = new Snapshots(whole, Timed.relationships(graph, times), cuts, job);
            return new RoleDynamics(
                    TestGraph.input(whole, Features.none(graph.nodeCount())), snapshots, Config.DEFAULTS, job);
        });
    }
}
