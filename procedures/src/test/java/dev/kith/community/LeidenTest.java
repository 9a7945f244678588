package dev.kith.community;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.graph.Tally;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.runtime.PerWorker;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Jobs;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestGraph.Edge;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LeidenTest {
    @Property(seed = "1")
    void modularityAgreesWithItsDefinition(@ForAll long seed) {
        TestGraph graph = Graphs.any(25, seed);
        int[] groups =
                new Random(seed).ints(graph.nodeCount(), Assignment.NONE, 4).toArray();
        double actual =
                Jobs.run(job -> Modularity.of(graph.build(job), new Assignment(4, groups, null, Map.of()), job));
        assertThat(actual).isCloseTo(modularity(graph, groups), within(1e-9));
    }

    @Test
    void karateComesNearItsOptimumAtAnySeedAndReachesItAtSome() {
        TestGraph karate = Graphs.karate();
        DoubleSummaryStatistics reached = IntStream.range(0, 20)
                .mapToDouble(seed -> modularity(
                        karate,
                        karate.run(new Leiden(), Config.DEFAULTS, 2, seed).groups()))
                .summaryStatistics();
        assertThat(reached.getMax()).isCloseTo(0.41979, within(1e-5));
        assertThat(reached.getAverage()).isGreaterThan(0.41);
        assertThat(reached.getMin()).isGreaterThan(0.38);
    }

    @Property(tries = 60, seed = "1")
    void everyCommunityIsConnected(@ForAll long seed, @ForAll @IntRange(min = 1, max = 4) int maxLevels) {
        TestGraph graph = Graphs.messy(300, 500, seed).withRandomWeights(seed).asDirected();
        Assignment result = graph.run(new Leiden(), Config.DEFAULTS.with(Leiden.MAX_LEVELS, maxLevels));
        int[] piece = IntStream.range(0, graph.nodeCount()).toArray();
        for (Edge edge : graph.edges()) {
            if (result.groups()[edge.source()] == result.groups()[edge.target()]) {
                int from = piece[edge.source()];
                int to = piece[edge.target()];
                Arrays.setAll(piece, node -> piece[node] == from ? to : piece[node]);
            }
        }
        assertThat(Arrays.stream(piece).distinct().count()).isEqualTo(result.count());
    }

    @Property(seed = "1")
    void noTwoCommunitiesGainByMerging(@ForAll long seed) {
        TestGraph graph = Graphs.any(25, seed);
        Assignment result = graph.run(new Leiden(), Config.DEFAULTS.with(Leiden.TOLERANCE, 0));
        double reached = modularity(graph, result.groups());
        IntStream.range(0, result.count())
                .forEach(a -> IntStream.range(0, a).forEach(b -> {
                    int[] merged = Arrays.stream(result.groups())
                            .map(group -> group == a ? b : group)
                            .toArray();
                    assertThat(modularity(graph, merged)).isLessThan(reached + 1e-9);
                }));
    }

    @Test
    void aPartThatIsBetterOffAloneLeavesThoughNoOtherCommunityIsNear() {
        TestGraph twoBlocks = TestGraph.of(2);
        twoBlocks.link(0, 0);
        twoBlocks.link(1, 1);
        twoBlocks.link(0, 1);
        int[] community = {0, 0};

        int[] moved = Jobs.run(job -> {
            Level level = Level.of(twoBlocks.build(job), job);
            new LocalMoves(level, community, 1 / 6.0).run(0, false, 1, new PerWorker<>(job, () -> new Tally(2)), job);
            return community;
        });

        assertThat(moved).containsExactly(0, 1);
    }

    @Test
    void batchesThatThreadsShareGiveTheSameResult() {
        TestGraph graph = Graphs.messy(8000, 80_000, 1);

        assertThat(graph.run(new Leiden(), Config.DEFAULTS, 3, 1).groups())
                .isEqualTo(graph.run(new Leiden(), Config.DEFAULTS, 1, 1).groups());
    }

    @Test
    void resolutionRunsFromOneCommunityToOnePerNode() {
        int[] counts = Stream.of(1e-6, 1, 3, 1e6)
                .mapToInt(gamma -> Graphs.karate()
                        .run(new Leiden(), Config.DEFAULTS.with(Leiden.GAMMA, gamma))
                        .count())
                .toArray();
        assertThat(counts).startsWith(1).endsWith(34).isSorted().doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-200, 1e-12, 1e12, 1e200})
    void theUnitOfWeightDoesNotMatter(double unit) {
        Labelled planted = Graphs.planted(4, 30, 0.5, 0.02, 1);
        int[] groups = planted.graph()
                .weighted(edge -> unit)
                .run(new Leiden(), Config.DEFAULTS)
                .groups();
        assertThat(Scores.nmi(groups, planted.classes())).isCloseTo(1, within(1e-9));
    }

    private static double modularity(TestGraph graph, int[] groups) {
        double[][] a = graph.asUndirected().matrix();
        IntStream.range(0, a.length).forEach(node -> a[node][node] *= 2);
        double[] degrees =
                Arrays.stream(a).mapToDouble(row -> Arrays.stream(row).sum()).toArray();
        double volume = Arrays.stream(degrees).sum();
        double sum = 0;
        for (int u = 0; u < a.length; u++) {
            for (int v = 0; v < a.length; v++) {
                if (u == v || (groups[u] == groups[v] && groups[u] != Assignment.NONE)) {
                    sum += a[u][v] - degrees[u] * degrees[v] / volume;
                }
            }
        }
        return sum / volume;
    }
}
