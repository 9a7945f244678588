package dev.kith.analysis.alignment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.graph.Features;
import dev.kith.linalg.Ranking;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.registry.Recipes;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.PublicData;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestInput;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegalTest {
    private static final Regal REGAL = new Regal(Config.DEFAULTS);

    @ParameterizedTest
    @CsvSource({"arenas-email, 0.01, 1", "arenas-email, 0.05, 2", "arenas-email, 0.05, 3", "email-eu-core, 0.05, 4"})
    void alignsANoisyCopy(String name, double noise, long seed) {
        Copy task = Copy.of(PublicData.graph(name), noise, seed);

        assertThat(task.recall(task.align(REGAL))).isGreaterThan(name.equals("arenas-email") ? 0.95 : 0.9);
    }

    @Test
    void thePapersEmbeddingServesToo() {
        Copy task = Copy.of(PublicData.graph("arenas-email"), 0.05, 5);
        Regal paper = new Regal(Config.DEFAULTS.with(Regal.EMBEDDING, Recipes.of("xNetMF")));

        assertThat(task.recall(task.align(paper))).isGreaterThan(0.95);
    }

    @Test
    void withoutNoiseEveryNodeOfUniqueStructureIsFound() {
        for (int seed = 0; seed < 20; seed++) {
            Copy task = Copy.of(Graphs.messy(60, 40 + 5 * seed, seed), 0, seed);
            Ranking found = task.align(REGAL);
            for (int node : uniqueNodes(task.original())) {
                assertThat(found.id(node, 0)).isEqualTo(task.truth()[node]);
            }
        }
    }

    @Test
    void onAnyTwoGraphsMatchesAreOneToOneAndScoresAreTheJaccardSimilarityOfNeighbours() {
        for (int seed = 0; seed < 40; seed++) {
            TestGraph a = Graphs.any(25, seed);
            TestGraph b = Graphs.any(25, 100 + seed);
            Ranking found = Copy.align(REGAL, Copy.input(a), Copy.input(b));
            Map<Integer, Integer> matches = new HashMap<>();
            IntStream.range(0, a.nodeCount())
                    .filter(node -> found.size(node) > 0)
                    .forEach(node -> matches.put(node, found.id(node, 0)));

            assertThat(matches.values()).doesNotHaveDuplicates().hasSize(Math.min(a.nodeCount(), b.nodeCount()));
            matches.forEach((source, target) -> {
                Set<Integer> own = neighbours(a, source);
                Set<Integer> others = neighbours(b, target);
                double shared =
                        own.stream().map(matches::get).filter(others::contains).count();
                assertThat((double) found.value(source, 0))
                        .isCloseTo(shared / Math.max(1, own.size() + others.size() - shared), within(1e-6));
            });
        }
    }

    @Test
    void theOrderOfNodesGivesNothingAway() {
        TestGraph graph = Graphs.messy(400, 1600, 1).simple();
        Copy shuffled = Copy.of(graph, 0.05, 1);
        Copy inOrder = Copy.inOrder(graph, 0.05, 1);
        assertThat(inOrder.recall(inOrder.align(REGAL)))
                .isCloseTo(shuffled.recall(shuffled.align(REGAL)), within(0.02));

        for (double noise : new double[] {0, 0.02}) {
            Copy star = Copy.inOrder(Graphs.star(200), noise, 1);
            assertThat(star.recall(star.align(REGAL))).isLessThan(0.04);
        }
    }

    @Test
    void theResultIsTheSameOnAnyNumberOfThreads() {
        Copy task = Copy.of(Graphs.messy(600, 2400, 2), 0.1, 2);
        TestInput a = Copy.input(task.original());
        TestInput b = Copy.input(task.copy());
        Regal regal = new Regal(Config.DEFAULTS.with(Aligner.TOP_K, 3));

        assertThat(Copy.asText(Jobs.run(1, 42, job -> regal.align(a, b, job))))
                .isEqualTo(Copy.asText(Jobs.run(4, 42, job -> regal.align(a, b, job))));
    }

    @Test
    void aGraphIsFoundInALargerOneAndTheOtherWayRound() {
        TestGraph whole = PublicData.graph("arenas-email");
        int kept = whole.nodeCount() * 9 / 10;
        TestGraph shuffled = Copy.of(whole, 0, 6).copy();
        TestGraph part = TestGraph.of(kept);
        shuffled.edges().stream()
                .filter(edge -> edge.source() < kept && edge.target() < kept)
                .forEach(edge -> part.link(edge.source(), edge.target()));
        Copy task = Copy.inOrder(part, 0, 0);

        assertThat(task.recall(Copy.align(REGAL, Copy.input(part), Copy.input(shuffled))))
                .isGreaterThan(0.9);
        assertThat(task.recall(Copy.align(REGAL, Copy.input(shuffled), Copy.input(part))))
                .isGreaterThan(0.9);
    }

    @Test
    void theLeavesOfHubsFarAboveHubDegreeGoWithTheirHubs() {
        Copy task = Copy.of(Graphs.star(3000).beside(Graphs.star(2000)), 0.02, 7);
        Ranking found = task.align(REGAL);

        assertThat(found.id(0, 0)).isEqualTo(task.truth()[0]);
        assertThat(found.id(3001, 0)).isEqualTo(task.truth()[3001]);
        assertThat(IntStream.range(0, found.rows())
                        .filter(node -> found.value(node, 0) == 1)
                        .count())
                .isGreaterThan((long) (0.99 * task.copy().edges().size()));
    }

    @Test
    void knownPairsDecideWhatStructureCannot() {
        Copy ring = Copy.of(Graphs.cycle(40), 0, 8);
        List<Pair> two = List.of(new Pair(0, ring.truth()[0]), new Pair(1, ring.truth()[1]));
        assertThat(ring.recall(ring.align(REGAL.knowing(two)))).isEqualTo(1);

        Copy noisy = Copy.of(Graphs.planted(1, 500, 0.03, 0, 9).graph(), 0.35, 9);
        List<Pair> some = IntStream.range(0, 40)
                .mapToObj(node -> new Pair(node, noisy.truth()[node]))
                .toList();
        assertThat(noisy.recall(noisy.align(REGAL))).isLessThan(0.5);
        assertThat(noisy.recall(noisy.align(REGAL.knowing(some)))).isGreaterThan(0.95);
    }

    @Test
    void attributesTellTwinsApartEvenIfTheyAreInexact() {
        Copy task = Copy.of(Graphs.star(100), 0.05, 10);
        Random random = new Random(1);
        float[][] own = new float[101][];
        float[][] copied = new float[101][];
        int[] copiedNames = new int[101];
        for (int node = 0; node <= 100; node++) {
            own[node] = new float[] {1e6f * (node % 10), 7, node - node % 10};
            copied[task.truth()[node]] = new float[] {own[node][0] + 1e5f * random.nextFloat(), 7, own[node][2]};
            copiedNames[task.truth()[node]] = node == 50 ? -1 : node;
        }
        List<String> columns = List.of("large", "constant", "small");
        TestInput a = TestGraph.input(Jobs.run(task.original()::build), new Features(columns, own));
        TestInput b = TestGraph.input(Jobs.run(task.copy()::build), new Features(columns, copied));
        Regal byNumbers = new Regal(Config.DEFAULTS.with(CommonKeys.FEATURE_PROPERTIES, columns));
        Regal byName = new Regal(Config.DEFAULTS.with(Regal.CATEGORY_PROPERTIES, "name"));

        assertThat(task.recall(Copy.align(byNumbers, a, b))).isGreaterThan(0.9);
        assertThat(task.recall(Copy.align(
                        byName,
                        Copy.input(task.original())
                                .with("name", IntStream.rangeClosed(0, 100).toArray()),
                        Copy.input(task.copy()).with("name", copiedNames))))
                .isGreaterThan(0.9);
    }

    @Test
    void topKShowsTheTwinsThatAMatchMustChooseAmong() {
        Copy task = Copy.of(Graphs.karate(), 0, 11);
        Ranking found = task.align(new Regal(Config.DEFAULTS.with(Aligner.TOP_K, 6)));

        for (int twin : new int[] {14, 15, 18, 20, 22}) {
            assertThat(found.contains(14, task.truth()[twin])).isTrue();
        }
        assertThat(found.value(14, 4)).isEqualTo(1);
        assertThat(found.value(14, 5)).isLessThan(1);
    }

    private static Set<Integer> neighbours(TestGraph graph, int node) {
        return graph.simple().edges().stream()
                .filter(edge -> edge.source() == node || edge.target() == node)
                .map(edge -> edge.source() + edge.target() - node)
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** Those alone in their class after colour refinement, done here with lists rather than hashes. */
    private static int[] uniqueNodes(TestGraph graph) {
        List<Set<Integer>> around = IntStream.range(0, graph.nodeCount())
                .mapToObj(node -> neighbours(graph, node))
                .toList();
        int[] classes = new int[graph.nodeCount()];
        for (int round = 0; round < classes.length; round++) {
            int[] before = classes.clone();
            Map<List<Object>, Integer> seen = new HashMap<>();
            Arrays.setAll(
                    classes,
                    node -> seen.computeIfAbsent(
                            List.of(
                                    before[node],
                                    around.get(node).stream()
                                            .map(other -> before[other])
                                            .sorted()
                                            .toList()),
                            fresh -> seen.size()));
        }
        return IntStream.range(0, classes.length)
                .filter(node -> Arrays.stream(classes)
                                .filter(other -> other == classes[node])
                                .count()
                        == 1)
                .toArray();
    }
}
