package dev.kith.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.graph.Features;
import dev.kith.linalg.Vectors;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Input;
import dev.kith.method.Method;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Cores;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import dev.kith.subgraph.SubgraphEmbedder;
import dev.kith.subgraph.Subgraphs;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestInput;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every method for subgraphs promises. */
class SubgraphMethodsTest {
    private static final Map<String, Object> CHEAP = Map.of(
            "subgraphProperty",
            "group",
            "embeddingDimension",
            8,
            "nodeDimension",
            8,
            "maxIterations",
            5,
            "iterations",
            1,
            "walksPerNode",
            1,
            "roleCount",
            3,
            "fieldCount",
            2,
            "binCount",
            4);

    static Stream<Subject> subjects() {
        return SubgraphRegistry.EMBED.methods().stream()
                .map(method -> new Subject(SubgraphRegistry.EMBED.job(), method));
    }

    static Stream<Subject> orderIndependent() {
        return subjects().filter(subject -> subject.has(Trait.ORDER_INDEPENDENT));
    }

    static Stream<Subject> typed() {
        return subjects().filter(subject -> subject.declaration().takes(Parameter.text("typeProperty")));
    }

    static Stream<Subject> withFeatures() {
        return subjects().filter(subject -> subject.declaration().takes(CommonKeys.FEATURE_PROPERTIES));
    }

    @ParameterizedTest
    @MethodSource("subjects")
    void isDeclaredInFullAndUsesWeightsAndDirectionExactlyIfItSaysSo(Subject subject) {
        new DeclarationsTest().helpHasAllItNeeds(subject);
        new DeclarationsTest().defaultsAreValuesThatAUserMayGive(subject);
        TestGraph graph = Graphs.karate();
        float[][] plain = rows(subject, graph.weighted(edge -> 1), node -> node / 17);
        assertThat(Arrays.deepEquals(plain, rows(subject, graph.withRandomWeights(1), node -> node / 17)))
                .isNotEqualTo(subject.has(Trait.WEIGHTS));
        assertThat(Arrays.deepEquals(
                        plain, rows(subject, graph.weighted(edge -> 1).asDirected(), node -> node / 17)))
                .isNotEqualTo(subject.has(Trait.DIRECTION));
    }

    @ParameterizedTest
    @MethodSource("subjects")
    void isomorphicGroupsGetEqualVectorsAndOthersDoNot(Subject subject) {
        TestGraph karate = Graphs.karate();
        TestGraph graph =
                karate.beside(karate.renumbered(Seeds.permutation(1, 34))).beside(Graphs.cycle(34));
        float[][] rows = rows(subject, graph, node -> node / 34);
        assertThat(rows[0]).isEqualTo(rows[1]).isNotEqualTo(rows[2]);
    }

    @ParameterizedTest
    @MethodSource("subjects")
    void onlyTheInducedSubgraphsCount(Subject subject) {
        TestGraph apart = Graphs.karate().beside(Graphs.star(5));
        TestGraph joined = apart.beside(Graphs.clique(4));
        joined.link(0, 35);
        joined.link(3, 41);
        assertArrayEquals(
                rows(subject, apart, node -> node / 34), rows(subject, joined, node -> node < 40 ? node / 34 : -1));
    }

    @ParameterizedTest
    @MethodSource("orderIndependent")
    void nodeOrderPlaysNoPart(Subject subject) {
        TestGraph graph = Graphs.messy(300, 3000, 1);
        int[] oldNumber = Seeds.permutation(2, 300);
        int[] newNumber = new int[300];
        IntStream.range(0, 300).forEach(node -> newNumber[oldNumber[node]] = node);
        assertArrayEquals(
                rows(subject, graph, node -> node % 7),
                rows(subject, graph.renumbered(newNumber), node -> oldNumber[node] % 7));
    }

    @ParameterizedTest
    @MethodSource("typed")
    void typesCountFromAPropertyOrFromLabels(Subject subject) {
        int[] types = {0, 0, 1, 1, 0, 0, 0, 1, 0};
        TestInput paths = threePaths().with("type", types).labelled(node -> "Type" + types[node]);
        for (Config config : List.of(
                subject.set(cheap(subject), "typeProperty", "type"), subject.set(cheap(subject), "useLabels", true))) {
            float[][] rows = rows(subject, paths, config, Jobs.CORES, 2);
            assertThat(rows[0]).isEqualTo(rows[1]).isNotEqualTo(rows[2]);
        }
    }

    @ParameterizedTest
    @MethodSource("withFeatures")
    void featuresCount(Subject subject) {
        Features features = new Features(List.of("x"), new float[][] {{1}, {1}, {9}, {9}, {1}, {1}, {1}, {9}, {1}});
        TestInput paths = TestGraph.input(threePaths().graph(), features)
                .with("group", threePaths().categories("group").groups());
        float[][] rows = rows(subject, paths, cheap(subject).with(CommonKeys.FEATURE_PROPERTIES, "x"), Jobs.CORES, 2);
        assertThat(rows[0]).isEqualTo(rows[1]).isNotEqualTo(rows[2]);
    }

    @ParameterizedTest
    @MethodSource("subjects")
    void singleNodesAndGroupsWithoutRelationshipsGetVectors(Subject subject) {
        TestGraph graph = TestGraph.of(7, 0, 1, 1, 2, 3, 3, 4, 0);
        for (int[] groups : new int[][] {{0, 0, 0, 1, 2, 3, 3}, {0, 3, 4, 1, 2, 5, 5}}) {
            float[][] rows = rows(subject, graph, node -> groups[node]);
            assertThat(rows).hasNumberOfRows(groups[6] + 1);
            assertThat(Arrays.stream(rows).map(Vectors::length))
                    .allMatch(length -> length > 0 && Double.isFinite(length));
            assertThat(rows[2]).hasSameSizeAs(rows[0]);
        }
    }

    @ParameterizedTest
    @MethodSource("subjects")
    void concurrencyChangesNoBit(Subject subject) {
        TestInput input = input(Graphs.messy(1500, 20_000, 1), node -> node < 500 ? 0 : 1 + node % 50);
        Cores fine = new Cores(8, 128);
        assertArrayEquals(rows(subject, input, cheap(subject), fine, 1), rows(subject, input, cheap(subject), fine, 5));
    }

    /** Whatever took groups × the largest group, in time or in memory, would not finish. */
    @ParameterizedTest
    @MethodSource("subjects")
    void takesOneGiantGroupBesideAHundredThousandTinyOnes(Subject subject) {
        int giant = 20_000;
        TestGraph graph = Graphs.star(giant - 1).beside(TestGraph.of(100_000));
        float[][] rows = rows(subject, graph, node -> Math.max(0, node + 1 - giant));
        assertThat(rows.length).isEqualTo(100_001);
        assertThat(rows[1]).isEqualTo(rows[100_000]).isNotEqualTo(rows[0]);
    }

    @ParameterizedTest
    @MethodSource("subjects")
    void stopsWhenCancelledAndStaysWithinItsEstimate(Subject subject) {
        new GoodGuestTest()
                .stopsWhenCancelledAndStaysWithinItsEstimate(new Subject(subject.job(), new Grouped(subject)));
    }

    /** The method on one large group and 999 small ones, with the estimate that a call would reserve for them. */
    private record Grouped(Subject subject) implements Method<float[][]> {
        private static final int COUNT = 1000;

        @Override
        public Declaration declaration() {
            return subject.declaration();
        }

        @Override
        public long bytes(Size size, Config unused) {
            return Subgraphs.bytes(size) + embedder(subject).bytes(size, COUNT, cheap(subject));
        }

        @Override
        public float[][] run(Input input, Config unused, Job job) {
            int[] groups = IntStream.range(0, input.graph().nodeCount())
                    .map(node -> node < 8000 ? 0 : node % COUNT)
                    .toArray();
            return embedder(subject).run(((TestInput) input).with("group", groups), cheap(subject), job);
        }
    }

    private static SubgraphEmbedder embedder(Subject subject) {
        return (SubgraphEmbedder) subject.method();
    }

    private static Config cheap(Subject subject) {
        Config config = Config.DEFAULTS;
        for (Map.Entry<String, Object> entry : CHEAP.entrySet()) {
            config = subject.set(config, entry.getKey(), entry.getValue());
        }
        return config;
    }

    private static TestInput threePaths() {
        return input(TestGraph.of(9, 0, 1, 1, 2, 3, 4, 4, 5, 6, 7, 7, 8), node -> node / 3);
    }

    private static TestInput input(TestGraph graph, IntUnaryOperator groupOf) {
        return TestGraph.input(Jobs.run(graph::build), Features.none(graph.nodeCount()))
                .with(
                        "group",
                        IntStream.range(0, graph.nodeCount()).map(groupOf).toArray());
    }

    private static float[][] rows(Subject subject, TestGraph graph, IntUnaryOperator groupOf) {
        return rows(subject, input(graph, groupOf), cheap(subject), Jobs.CORES, 2);
    }

    private static float[][] rows(Subject subject, Input input, Config config, Cores cores, int threads) {
        try (Job job = new Job(cores, threads, 42, Jobs.monitor(() -> {}))) {
            return embedder(subject).run(input, config, job);
        }
    }
}
