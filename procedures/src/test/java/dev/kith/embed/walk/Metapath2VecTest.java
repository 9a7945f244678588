package dev.kith.embed.walk;

import static dev.kith.method.CommonKeys.DIMENSION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.graph.Features;
import dev.kith.graph.NodeLabels;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestInput;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class Metapath2VecTest {
    private static final Config SMALL = Config.DEFAULTS.with(DIMENSION, 8);
    private static final List<String> LABELS = List.of("A", "B", "C", "D");
    private static final TestGraph MESSY = Graphs.messy(60, 200, 1);

    @Test
    void aWalkRepeatsThePatternAndEndsOnlyWhereItCannot() {
        List<String> pattern = List.of("A", "B", "C", "B", "A");
        TypedGraph typed = typed(MESSY, Metapath2VecTest::inTurn);
        double[][] linked = MESSY.matrix();
        List<int[]> walks = Sequences.of(walks(typed, Metapath.of(pattern, typed), false));
        assertThat(walks).anyMatch(walk -> walk.length == 12).anyMatch(walk -> walk.length < 12);
        for (int[] walk : walks) {
            int last = walk[walk.length - 1];
            assertThat(IntStream.range(1, walk.length)).allMatch(i -> linked[walk[i - 1]][walk[i]] > 0);
            assertThat(IntStream.range(0, 4)).anyMatch(start -> {
                IntFunction<String> due = i -> pattern.get((start + i) % 4);
                boolean stuck = IntStream.range(0, 60)
                        .noneMatch(
                                next -> linked[last][next] > 0 && inTurn(next).equals(due.apply(walk.length)));
                return (stuck || walk.length == 12)
                        && IntStream.range(0, walk.length)
                                .allMatch(i -> inTurn(walk[i]).equals(due.apply(i)));
            });
        }
    }

    @Property(tries = 50, seed = "1")
    void theChosenTourTakesEachLinkOfTheSchemaOnceAndStrandsNoWalk(@ForAll long seed) {
        TestGraph graph = Graphs.any(14, seed).asUndirected();
        TypedGraph typed = typed(graph, node -> "L" + node % 6);
        Metapath tour = Metapath.touring(typed);
        double[][] linked = graph.matrix();
        assertThat(tour.cycles().stream()
                        .flatMap(cycle -> IntStream.range(1, cycle.size())
                                .mapToObj(i -> List.of(cycle.getInt(i - 1), cycle.getInt(i)))))
                .containsExactlyInAnyOrderElementsOf(graph.edges().stream()
                        .flatMap(edge -> Stream.of(
                                List.of(typed.typeOf(edge.source()), typed.typeOf(edge.target())),
                                List.of(typed.typeOf(edge.target()), typed.typeOf(edge.source()))))
                        .distinct()
                        .toList());
        List<int[]> walks = Sequences.of(walks(typed, tour, false));
        assertThat(walks)
                .allMatch(walk ->
                        walk.length == 12 && IntStream.range(1, 12).allMatch(i -> linked[walk[i - 1]][walk[i]] > 0));
        assertThat(walks.stream().map(walk -> walk[0]))
                .containsAll(graph.edges().stream().map(TestGraph.Edge::source).toList());
    }

    @Test
    void aStepFollowsTheWeightsWithinItsLabel() {
        TypedGraph typed = typed(Graphs.star(6).weighted(TestGraph.Edge::target), Metapath2VecTest::inTurn);
        SplittableRandom random = new SplittableRandom(1);
        double[] seen = new double[7];
        random.longs(40_000).forEach(bits -> seen[typed.step(0, typed.typeOf(2), bits)] += 1.0 / 40_000);
        assertThat(seen).containsExactly(new double[] {0, 0, 0.25, 0, 0, 0, 0.75}, within(0.01));
    }

    @Test
    void typedNegativesHaveTheContextsLabel() {
        TypedGraph typed = typed(MESSY, Metapath2VecTest::inTurn);
        Corpus walks = walks(typed, Metapath.touring(typed), true);
        Noise noise = new Noise(walks, LongStream.rangeClosed(1, 60).toArray(), 0.75);
        for (int context = 0; context < 4; context++) {
            int type = walks.typeOf(context);
            assertThat(new SplittableRandom(1).longs(500).mapToObj(bits -> inTurn(noise.draw(type, bits))))
                    .containsOnly(inTurn(context));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thePatternDecidesWhichGroupsAreFound(boolean typedNegatives) {
        TestGraph graph = TestGraph.of(96);
        for (int person = 0; person < 90; person++) {
            graph.link(person, 90 + person % 3);
            graph.link(93 + person / 30, person);
        }
        IntFunction<String> labels = node -> node < 90 ? "Person" : node < 93 ? "Club" : "Town";
        for (String via : List.of("Club", "Town")) {
            Config config = SMALL.with(Metapath2Vec.METAPATH, List.of("Person", via, "Person"))
                    .with(Metapath2Vec.TYPED_NEGATIVES, typedNegatives);
            float[][] rows = Jobs.run(
                            job -> new Metapath2Vec().run(input(graph.asDirected(), labels, job), config, job))
                    .rows();
            int[] expected = IntStream.range(0, 90)
                    .map(person -> via.equals("Club") ? person % 3 : person / 30)
                    .toArray();
            assertThat(Scores.nmi(Scores.cluster(Arrays.copyOf(rows, 90), 3), expected))
                    .isCloseTo(1, within(1e-9));
            assertThat(rows[via.equals("Club") ? 93 : 90]).isNull();
        }
    }

    /** Only one product has a brand, so nearly all walks end after one or two steps. */
    @Test
    void groupsAreFoundWhenThePatternEndsWalksEarly() {
        Graphs.Labelled groups = Graphs.createDirectedBicliques(20, 5, 5);
        TestGraph graph = groups.graph().beside(TestGraph.of(1));
        graph.link(199, 200);
        IntFunction<String> labels = node -> node == 200 ? "Brand" : node % 10 < 5 ? "Customer" : "Product";
        Config config = Config.DEFAULTS.with(
                Metapath2Vec.METAPATH, List.of("Customer", "Product", "Brand", "Product", "Customer"));
        float[][] rows = Jobs.run(job -> new Metapath2Vec().run(input(graph, labels, job), config, job))
                .rows();
        assertThat(Scores.measureNeighborAccuracy(Arrays.copyOf(rows, 200), groups.classes()))
                .isGreaterThan(0.95);
    }

    @Test
    void theChosenPatternIsReported() {
        assertThat(warnings(Graphs.star(3), node -> node == 0 ? "Paper" : node == 1 ? "Venue" : "Author", SMALL))
                .anyMatch(warning -> warning.contains("['Author', 'Paper', 'Venue', 'Paper', 'Author']"));
    }

    @Test
    void withOneLabelOrNoneItIsDeepWalk() {
        TestGraph karate = Graphs.karate();
        float[][] unlabelled = Jobs.run(job -> {
            TestInput input = input(karate, Metapath2VecTest::inTurn, job);
            Input bare = new TestInput(
                    input.graph(),
                    input.features(),
                    input.model(),
                    new NodeLabels(new TreeMap<>()),
                    input.relationships(),
                    Map.of());
            return new Metapath2Vec().run(bare, SMALL, job).rows();
        });
        assertArrayEquals(karate.run(new Metapath2Vec(), SMALL).rows(), unlabelled);
        assertThat(karate.warnings(new Metapath2Vec(), SMALL))
                .singleElement()
                .asString()
                .contains("deepWalk");
    }

    @Test
    void aNodeCountsAsItsRarestLabelAndTheRarestOfTooManyArePooled() {
        TreeMap<String, BitSet> labels = new TreeMap<>();
        for (int size = 1; size <= 100; size++) {
            labels.computeIfAbsent("Below" + size, label -> new BitSet()).set(0, size);
        }
        LabelTypes types = Jobs.run(job -> LabelTypes.of(new NodeLabels(labels), labels.keySet(), 101, job));
        assertThat(IntStream.of(0, 70, 100).mapToObj(node -> types.names().get(types.ofNode()[node])))
                .containsExactly("Below38", "Below71", "(other)");
    }

    @ParameterizedTest
    @CsvSource({
        "Author Paper, end with its first",
        "Author, two labels",
        "Author Papr Author, Did you mean 'Paper'",
        "Author Author, no relationship joins"
    })
    void aPatternThatCannotBeWalkedIsRefused(String pattern, String message) {
        Config config = SMALL.with(Metapath2Vec.METAPATH, List.of(pattern.split(" ")));
        assertThatThrownBy(() -> warnings(Graphs.star(3), node -> node == 0 ? "Paper" : "Author", config))
                .isInstanceOf(KithException.class)
                .hasMessageContaining(message);
    }

    private static String inTurn(int node) {
        return LABELS.get(node % 4);
    }

    private static List<String> warnings(TestGraph graph, IntFunction<String> labels, Config config) {
        new Metapath2Vec().validate(config);
        return Jobs.run(job -> {
            new Metapath2Vec().run(input(graph, labels, job), config, job);
            return job.warnings();
        });
    }

    private static TestInput input(TestGraph graph, IntFunction<String> labels, Job job) {
        return TestGraph.input(graph.build(job), Features.none(graph.nodeCount()))
                .labelled(labels);
    }

    private static TypedGraph typed(TestGraph graph, IntFunction<String> labelOf) {
        return Jobs.run(job -> {
            Input input = input(graph, labelOf, job);
            NodeLabels labels = input.labels();
            return new TypedGraph(
                    input.graph(), LabelTypes.of(labels, labels.nodesByLabel().keySet(), graph.nodeCount(), job), job);
        });
    }

    private static Corpus walks(TypedGraph graph, Metapath metapath, boolean typedNegatives) {
        return Jobs.run(job -> new MetapathWalks(graph, metapath, 12, 3, typedNegatives, job));
    }
}
