package dev.kith.analysis.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.graph.Edges;
import dev.kith.graph.Relationships;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Kind;
import dev.kith.method.Recipe;
import dev.kith.registry.Recipes;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestInput;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LinkPredictionTest {
    private static final Recipe COMMUNITY = Recipes.of(Kind.COMMUNITY).with(CommonKeys.DIMENSION, 16);

    @Test
    void linksWithinCommunitiesArePredicted() {
        // Nine links in ten lie in one of ten blocks, and one non-link in ten: about 0.9 is the best possible.
        LinkPrediction.Result result =
                evaluate(Graphs.planted(10, 60, 0.16, 0.002, 1).graph(), COMMUNITY, 2);
        assertThat(result.figures().get(0).rocAuc().value()).isBetween(0.86, 0.95);
        assertThat(area(result, "commonNeighbors")).isBetween(0.65, 0.86);
        assertThat(area(result, "chance")).isEqualTo(0.5);
        assertThat(evaluate(Graphs.planted(10, 60, 0.16, 0.002, 1).graph(), COMMUNITY, 1))
                .usingRecursiveComparison()
                .isEqualTo(result);
    }

    /** Any leak would show here, such as a link that survives as its opposite. */
    @Test
    void nothingPredictsRandomLinks() {
        TestGraph graph = Graphs.planted(1, 500, 0.03, 0, 1).graph();
        List.copyOf(graph.edges())
                .forEach(edge -> graph.link(/* source= */ edge.target(), /* target= */ edge.source()));
        assertAllAtChance(evaluate(graph.asDirected(), Recipes.of(Kind.COMMUNITY), 2));
    }

    /** Among arbitrary pairs, the degree alone would tell the few shops from the many customers. */
    @Test
    void nonLinksJoinTheTwoSidesOfABipartiteGraph() {
        assertAllAtChance(evaluate(purchases(), Recipes.of("degree"), 2));
    }

    @Test
    void nonLinksJoinNodesWithTheLabelsOfALink() {
        TestGraph graph = purchases();
        graph.link(0, 1);
        assertAllAtChance(Jobs.run(job -> LinkPrediction.evaluate(
                Recipes.of("degree"),
                Fixtures.input(graph, job).labelled(node -> node < 100 ? "Shop" : "Customer"),
                Config.DEFAULTS,
                bytes -> {},
                job)));
    }

    @Test
    void aSplitByTimeShowsOnlyThePast() {
        Jobs.perform(job -> {
            TestInput input = Fixtures.input(Graphs.planted(1, 100, 0.2, 0, 1).graph(), job)
                    .timed();
            Edges edges = Edges.of(input.graph(), job);
            HeldOutLinks held = HeldOutLinks.byTime(input, edges, 150, 100, job);

            assertThat(held.training()).hasSize(150);
            assertThat(held.test()).hasSize(100);
            assertThat(held.visible().graph().edgeCount()).isEqualTo(edges.count() - 250);
            DoubleSummaryStatistics training = births(held.training(), edges, input.relationships());
            assertThat(Arrays.stream(held.visible().relationships().times())
                            .max()
                            .orElseThrow())
                    .isLessThan(training.getMin());
            assertThat(training.getMax())
                    .isLessThan(
                            births(held.test(), edges, input.relationships()).getMin());
        });
    }

    @Test
    void aRandomSplitTakesEveryRelationshipOfALink() {
        Jobs.perform(job -> {
            TestInput input = Fixtures.input(Graphs.karate(), job).timed();
            Edges edges = Edges.of(input.graph(), job);
            HeldOutLinks held = HeldOutLinks.atRandom(input, edges, 10, 8, job);

            assertThat(held.visible().relationships().ids()).hasSize(4 * 60);
            assertThat(IntStream.concat(Arrays.stream(held.training()), Arrays.stream(held.test())))
                    .doesNotHaveDuplicates()
                    .allMatch(edge -> held.visible().graph().findArc(edges.low()[edge], edges.high()[edge]) < 0);
        });
    }

    @Test
    void graphsThatLeaveNothingToTestAreRefused() {
        assertThatThrownBy(() -> evaluate(Graphs.cycle(9), COMMUNITY, 2)).hasMessageContaining("has 9 links");
        assertThatThrownBy(() -> evaluate(Graphs.star(99), COMMUNITY, 2)).hasMessageContaining("no other link");
        assertThatThrownBy(() -> evaluate(Graphs.clique(20), COMMUNITY, 2)).hasMessageContaining("nearly all pairs");
    }

    private static TestGraph purchases() {
        TestGraph graph = TestGraph.of(1000);
        Random random = new Random(1);
        IntStream.range(0, 6000).forEach(i -> graph.link(random.nextInt(100), random.nextInt(100, 1000)));
        return graph;
    }

    private static DoubleSummaryStatistics births(int[] links, Edges edges, Relationships all) {
        return Arrays.stream(links)
                .mapToDouble(link -> IntStream.range(0, all.ids().length)
                        .filter(i ->
                                edges.between(all.edges().source(i), all.edges().target(i)) == link)
                        .mapToDouble(i -> all.times()[i])
                        .min()
                        .orElseThrow())
                .summaryStatistics();
    }

    private static void assertAllAtChance(LinkPrediction.Result result) {
        assertThat(result.figures())
                .allSatisfy(figures -> assertThat(figures.rocAuc().value())
                        .as(figures.method())
                        .isCloseTo(0.5, within(3 * figures.rocAuc().standardError())));
    }

    private static double area(LinkPrediction.Result result, String method) {
        return result.figures().stream()
                .filter(figures -> figures.method().equals(method))
                .findAny()
                .orElseThrow()
                .rocAuc()
                .value();
    }

    @Test
    void endsWithoutAVectorAreMentioned() {
        // Node 33 has only incoming relationships, which leaves fastRP nothing to average.
        TestGraph graph = Graphs.karate().asDirected();
        List<String> warnings = Jobs.run(job -> {
            LinkPrediction.evaluate(
                    Recipes.of("fastRP"), Fixtures.input(graph, job), Config.DEFAULTS, bytes -> {}, job);
            return job.warnings();
        });
        assertThat(warnings).anyMatch(warning -> warning.startsWith("fastRP gives no vector to an end of"));
    }

    private static LinkPrediction.Result evaluate(TestGraph graph, Recipe recipe, int threads) {
        return Jobs.run(
                threads,
                42,
                job -> LinkPrediction.evaluate(recipe, Fixtures.input(graph, job), Config.DEFAULTS, bytes -> {}, job));
    }
}
