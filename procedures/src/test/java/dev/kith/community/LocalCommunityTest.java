package dev.kith.community;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.community.LocalCommunity.Found;
import dev.kith.graph.Graph;
import dev.kith.method.Config;
import dev.kith.runtime.Job;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LocalCommunityTest {
    private static final Config HEAT = Config.DEFAULTS.with(LocalCommunity.METHOD, "heatKernel");
    private static final int[] FIRST = {0};

    static List<Config> methods() {
        return List.of(Config.DEFAULTS, HEAT);
    }

    @Test
    void karateHasItsKnownScoresAndCommunity() {
        double[] pageRank = scores(Graphs.karate(), FIRST, patch -> Push.pageRank(patch, 0.85, 1e-10));
        double[] heat = scores(Graphs.karate(), FIRST, patch -> Push.heatKernel(patch, 5, 1e-10));
        assertThat(new double[] {pageRank[0], pageRank[1], pageRank[33], heat[0], heat[1], heat[33]})
                .containsExactly(
                        new double[] {0.266374, 0.064888, 0.051200, 0.159600, 0.078499, 0.060979}, within(1e-6));

        for (Config config : List.of(Config.DEFAULTS, HEAT.with(LocalCommunity.TIME, 5))) {
            Found found = around(Graphs.karate(), config, 0);
            assertThat(found.nodes()).containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13, 16, 17, 19, 21);
            assertThat(found.cut()).isEqualTo(new Cut(10, 76, 80));
        }
    }

    @Property(tries = 150, seed = "1")
    void pageRankKeepsItsMassAndItsTolerance(@ForAll long seed, @ForAll @IntRange(min = 1, max = 6) int digits) {
        double tolerance = Math.pow(10, -digits);
        assertWithin(tolerance, Graphs.any(25, seed), step -> 0.2 * Math.pow(0.8, step), patch -> {
            Push.pageRank(patch, 0.8, tolerance);
            assertThat(patch.sites().stream()
                            .mapToDouble(site -> site.score + site.residual)
                            .sum())
                    .isCloseTo(1, within(1e-12));
        });
    }

    @Property(tries = 150, seed = "1")
    void heatKeepsItsTolerance(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 6) int digits,
            @ForAll @IntRange(min = 1, max = 80) int time) {
        double tolerance = Math.pow(10, -digits);
        IntToDoubleFunction poisson = step -> Math.exp(IntStream.rangeClosed(1, step)
                        .mapToDouble(k -> Math.log((double) time / k))
                        .sum()
                - time);
        assertWithin(tolerance, Graphs.any(25, seed), poisson, patch -> Push.heatKernel(patch, time, tolerance));
    }

    @Test
    void aStrayPairElsewhereDoesNotMakeTheWholeClubACommunity() {
        assertThat(around(Graphs.karate().beside(TestGraph.of(2, 0, 1)), Config.DEFAULTS, 0)
                        .nodes())
                .hasSizeBetween(14, 19);
    }

    @Property(tries = 200, seed = "1")
    void theSweepFindsThePrefixOfLeastConductance(@ForAll long seed) {
        TestGraph graph = Graphs.any(25, seed);
        Definitions slow = new Definitions(graph);
        double[] scores = scores(graph, FIRST, patch -> Push.pageRank(patch, 0.85, 1e-5));
        List<Integer> order = slow.nodes()
                .filter(node -> scores[node] > 0)
                .boxed()
                .sorted(Comparator.comparingDouble(node -> node == 0 ? -1e9 : -scores[node] / slow.degree(node)))
                .toList();
        List<Integer> best = IntStream.rangeClosed(1, order.size())
                .mapToObj(size -> order.subList(0, size))
                .filter(prefix -> prefix.size() == 1
                        || 3 * prefix.stream().mapToDouble(slow::degree).sum()
                                <= 2 * slow.nodes().mapToDouble(slow::degree).sum())
                .min(Comparator.comparingDouble(
                        prefix -> slow.cut(prefix::contains).conductance().orElse(2)))
                .orElseThrow();

        Found found = around(graph, Config.DEFAULTS, 0);
        assertThat(Arrays.stream(found.nodes()).boxed().toList()).isEqualTo(best);
        assertThat(found.cut()).isEqualTo(slow.cut(best::contains));
    }

    @ParameterizedTest
    @MethodSource("methods")
    void aPlantedBlockIsFoundInAnyUnitOfWeight(Config config) {
        TestGraph graph = Graphs.planted(12, 30, 0.5, 0.004, 1).graph();
        for (double unit : new double[] {1e-12, 1, 1e12}) {
            Found found = around(graph.weighted(edge -> unit), config.with(LocalCommunity.MAX_SIZE, 50), 3, 15);
            assertThat(found.nodes())
                    .containsExactlyInAnyOrder(
                            IntStream.range(0, 30).map(i -> 3 + 12 * i).toArray());
        }
    }

    @ParameterizedTest
    @MethodSource("methods")
    void isolatedSeedsComponentsAndHubsAreAnswered(Config config) {
        TestGraph graph =
                TestGraph.of(1).beside(Graphs.karate()).beside(Graphs.clique(3)).weighted(edge -> 0.1 * edge.target());
        assertThat(around(graph, config, 0).nodes()).containsExactly(0);
        assertThat(around(graph, config, 0).cut().conductance()).isEmpty();
        assertThat(around(graph, config, 0, 36).nodes()).containsExactlyInAnyOrder(0, 35, 36, 37);
        assertThat(around(graph, config, 36).cut().conductance()).hasValue(0);
        assertThat(around(Graphs.clique(5), config, 0).nodes()).hasSizeLessThan(5);
        assertThat(around(Graphs.star(100), config.with(LocalCommunity.TOLERANCE, 0.1), 0)
                        .scores()[0])
                .isPositive();
    }

    @ParameterizedTest
    @MethodSource("methods")
    void workAndMemoryDoNotGrowWithTheGraphOrWithAHubNearby(Config config) {
        List<List<Long>> costs = IntStream.of(2_000, 100_000)
                .mapToObj(leaves -> {
                    TestGraph graph = Graphs.clique(10).beside(Graphs.star(leaves));
                    graph.link(9, 10);
                    AtomicLong reserved = new AtomicLong();
                    Found found = Jobs.run(job -> new LocalCommunity(config.with(LocalCommunity.TOLERANCE, 0.005))
                            .around(FIRST, graph.weighted(edge -> 2).build(job), reserved::addAndGet, job));
                    assertThat(found.nodes()).hasSize(10);
                    return List.of(found.arcsRead(), reserved.get());
                })
                .toList();
        assertThat(costs.get(1)).isEqualTo(costs.get(0));
    }

    @ParameterizedTest
    @MethodSource("methods")
    void aLongDiffusionCanBeCancelled(Config config) {
        Graph graph = Jobs.run(Graphs.messy(2000, 10_000, 1)::build);
        AtomicLong checks = new AtomicLong();
        try (Job job = new Job(Jobs.CORES, 1, 42, Jobs.monitor(() -> {
            if (checks.incrementAndGet() > 10) {
                throw new CancellationException();
            }
        }))) {
            LocalCommunity search = new LocalCommunity(config.with(LocalCommunity.TOLERANCE, 1e-12));
            assertThatThrownBy(() -> search.around(FIRST, graph, bytes -> {}, job))
                    .isInstanceOf(CancellationException.class);
        }
    }

    /** The scores from seeds 0 and 1 lie just below the sum of a walk's distributions, weighted by their step. */
    private static void assertWithin(
            double tolerance, TestGraph graph, IntToDoubleFunction weight, Consumer<Patch> push) {
        Definitions slow = new Definitions(graph);
        double[] exact = new double[graph.nodeCount()];
        double[] mass = slow.start(node -> node < 2);
        for (int step = 0; step < 200; step++) {
            double share = weight.applyAsDouble(step);
            for (int node = 0; node < exact.length; node++) {
                exact[node] += share * mass[node];
            }
            mass = slow.step(mass);
        }
        double meanWeight = slow.cut(node -> true).volume()
                / 2
                / Jobs.run(graph.asUndirected()::build).edgeCount();
        double[] scores = scores(graph, new int[] {0, 1}, push);
        slow.nodes()
                .forEach(node -> assertThat(exact[node] - scores[node])
                        .isBetween(-1e-12, tolerance * slow.degree(node) / meanWeight + 1e-12));
    }

    private static double[] scores(TestGraph graph, int[] seeds, Consumer<Patch> push) {
        return Jobs.run(job -> {
            Patch patch = new Patch(graph.build(job).undirected(job), seeds, bytes -> {}, job);
            push.accept(patch);
            double[] scores = new double[graph.nodeCount()];
            patch.sites().forEach(site -> scores[site.node] = site.score);
            return scores;
        });
    }

    private static Found around(TestGraph graph, Config config, int... seeds) {
        return Jobs.run(
                job -> new LocalCommunity(config).around(seeds, graph.build(job).undirected(job), bytes -> {}, job));
    }
}
