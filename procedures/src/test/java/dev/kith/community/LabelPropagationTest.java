package dev.kith.community;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.graph.Features;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Jobs;
import dev.kith.testing.PublicData;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LabelPropagationTest {
    private static final LabelPropagation METHOD = new LabelPropagation();
    private static final Config AS_PUBLISHED = Config.DEFAULTS.with(LabelPropagation.GAMMA, 0);

    @Property(tries = 200, seed = "1")
    void byThePapersRuleEveryNodeEndsWithALabelOfGreatestWeight(@ForAll long seed) {
        TestGraph graph = seed % 2 == 0 ? Graphs.any(40, seed) : Graphs.messy(200, 300, seed);
        Assignment result = graph.run(METHOD, AS_PUBLISHED, 2, seed);
        double[][] a = graph.asUndirected().matrix();
        for (int node = 0; node < a.length; node++) {
            double[] votes = new double[result.count()];
            for (int other = 0; other < a.length; other++) {
                votes[result.groups()[other]] += other == node ? 0 : a[node][other];
            }
            assertThat(votes[result.groups()[node]])
                    .isEqualTo(Arrays.stream(votes).max().orElseThrow());
        }
    }

    @Property(tries = 200, seed = "1")
    void anyGraphSettles(@ForAll long seed) {
        assertThat(Graphs.any(40, seed).warnings(METHOD, Config.DEFAULTS)).isEmpty();
    }

    @Test
    void bipartiteGraphsDoNotOscillate() {
        TestGraph pairs = TestGraph.of(20_000);
        IntStream.range(0, 10_000).forEach(pair -> pairs.link(2 * pair, 2 * pair + 1));
        TestGraph complete = TestGraph.of(200);
        IntStream.range(0, 10_000).forEach(edge -> complete.link(edge / 100, 100 + edge % 100));

        assertThat(pairs.run(METHOD, Config.DEFAULTS).count()).isEqualTo(10_000);
        assertThat(complete.run(METHOD, AS_PUBLISHED).count()).isEqualTo(1);
        for (TestGraph graph : new TestGraph[] {pairs, complete, Graphs.cycle(5000), Graphs.star(5000)}) {
            assertThat(graph.warnings(METHOD, Config.DEFAULTS)).isEmpty();
        }
    }

    @Property(tries = 50, seed = "1")
    void disjointCliquesAndIsolatedNodesGetOneLabelEach(@ForAll long seed) {
        int[] sizes = {30, 7, 3, 2, 1, 1};
        TestGraph graph = Arrays.stream(sizes).mapToObj(Graphs::clique).reduce(TestGraph.of(0), TestGraph::beside);

        assertThat(graph.run(METHOD, Config.DEFAULTS, 2, seed).groups())
                .isEqualTo(IntStream.range(0, sizes.length)
                        .flatMap(clique -> IntStream.range(0, sizes[clique]).map(member -> clique))
                        .toArray());
    }

    @Test
    void blocksThatThePapersRuleFloodsAreFound() {
        Labelled planted = Graphs.planted(4, 100, 0.4, 0.12, 1);
        assertThat(meanNmi(planted, AS_PUBLISHED)).isLessThan(0.2);
        assertThat(meanNmi(planted, Config.DEFAULTS)).isGreaterThan(0.8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"email-eu-core", "cora"})
    void realGraphsComeWithinAFifthOfLeidensModularity(String name) {
        TestGraph graph = PublicData.graph(name);
        assertThat(modularity(graph, graph.run(METHOD, Config.DEFAULTS)))
                .isGreaterThan(0.8 * modularity(graph, graph.run(new Leiden(), Config.DEFAULTS)));
    }

    @Test
    void aSettledResultAsSeedStaysAsItIs() {
        TestGraph graph = Graphs.messy(500, 900, 1);
        int[] settled = graph.run(METHOD, AS_PUBLISHED, 2, 7).groups();
        assertThat(seeded(graph, settled, AS_PUBLISHED).groups()).isEqualTo(settled);
    }

    @Test
    void seedsThatLieApartAreSplit() {
        TestGraph graph = Graphs.clique(5).beside(Graphs.clique(4));
        assertThat(seeded(graph, new int[9], Config.DEFAULTS).groups()).containsExactly(0, 0, 0, 0, 0, 1, 1, 1, 1);
    }

    @Test
    void aFewSeedsGatherWhatWouldOtherwiseStayInPieces() {
        Labelled planted = Graphs.planted(4, 250, 0.02, 0.0005, 1);
        int[] seeds =
                IntStream.range(0, 1000).map(node -> node < 100 ? node % 4 : -1).toArray();

        assertThat(meanNmi(planted, Config.DEFAULTS)).isLessThan(0.7);
        assertThat(Scores.nmi(seeded(planted.graph(), seeds, Config.DEFAULTS).groups(), planted.classes()))
                .isGreaterThan(0.8);
    }

    @Test
    void stoppingEarlyIsReported() {
        Config once = Config.DEFAULTS.with(LabelPropagation.MAX_ITERATIONS, 1);
        assertThat(Graphs.karate().warnings(METHOD, once))
                .singleElement()
                .asString()
                .contains("maxIterations");
        assertThat(Graphs.karate().run(METHOD, once).statistics()).containsEntry("ranIterations", 1.0);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-200, 1e-12, 1e12, 1e200})
    void theUnitOfWeightDoesNotMatter(double unit) {
        Labelled planted = Graphs.planted(4, 30, 0.5, 0.02, 1);
        int[] groups = planted.graph()
                .weighted(edge -> unit)
                .run(METHOD, Config.DEFAULTS)
                .groups();
        assertThat(Scores.nmi(groups, planted.classes())).isCloseTo(1, within(1e-9));
    }

    private static double meanNmi(Labelled planted, Config config) {
        return IntStream.range(0, 10)
                .mapToDouble(seed ->
                        Scores.nmi(planted.graph().run(METHOD, config, 2, seed).groups(), planted.classes()))
                .average()
                .orElseThrow();
    }

    private static Assignment seeded(TestGraph graph, int[] seeds, Config config) {
        return Jobs.run(job -> METHOD.run(
                TestGraph.input(graph.build(job), Features.none(seeds.length)).with("seed", seeds),
                config.with(LabelPropagation.SEED_PROPERTY, "seed"),
                job));
    }

    private static double modularity(TestGraph graph, Assignment result) {
        return Jobs.run(job -> Modularity.of(graph.build(job), result, job));
    }
}
