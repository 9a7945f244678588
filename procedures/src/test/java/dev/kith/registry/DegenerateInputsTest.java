package dev.kith.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.linalg.Vectors;
import dev.kith.method.Assignment;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Embedding;
import dev.kith.runtime.KithException;
import dev.kith.testing.Graphs;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** On any graph a method ends, with a sound result or with a message for the user. */
class DegenerateInputsTest {
    private static final TestGraph KARATE = Graphs.karate();

    /** The only causes that justify a refusal here: the graph or its generated features hold nothing to learn from. */
    private static final Pattern EXPECTED_REFUSALS = Pattern.compile("^(Every relationship is a self-loop"
            + "|(fastRP|netMF|gcn|proNE|spectral|graRep|cmf) could embed no node"
            + "|The features cancel out around every node"
            + "|(The )?featureProperties (are|have) the same)");

    /** A method may refuse these. */
    private static final List<Named<TestGraph>> BARE = List.of(
            Named.of("one edge", TestGraph.of(2, 0, 1)),
            Named.of("one arc", TestGraph.of(2, 0, 1).asDirected()),
            Named.of("one node with a loop", TestGraph.of(1, 0, 0)),
            Named.of("only loops", TestGraph.of(4, 0, 0, 1, 1, 2, 2)),
            Named.of(
                    "only weighted directed loops",
                    TestGraph.of(3, 0, 0, 1, 1).asDirected().withRandomWeights(1)),
            Named.of("one edge among isolated nodes", TestGraph.of(300, 7, 200)),
            Named.of("only parallel edges", TestGraph.of(2, 0, 1, 0, 1, 1, 0).withRandomWeights(1)),
            Named.of("arcs into sinks", Graphs.star(20).asDirected()));

    /** Every method must cope with these. */
    private static final List<Named<TestGraph>> AWKWARD = List.of(
            Named.of("isolated nodes", TestGraph.of(3).beside(KARATE).beside(TestGraph.of(3))),
            Named.of("loops and parallel edges", Graphs.messy(20, 200, 1).withRandomWeights(1)),
            Named.of("no cycle of arcs", KARATE.asDirected()),
            Named.of("a clique", Graphs.clique(12)),
            Named.of("an even cycle", Graphs.cycle(12)),
            Named.of("the largest weights", KARATE.weighted(edge -> Double.MAX_VALUE)),
            Named.of("the smallest weights", KARATE.weighted(edge -> Double.MIN_VALUE)),
            Named.of("weights of 1e19", KARATE.weighted(edge -> 1e19)),
            Named.of("weights 1e-300 to 1e300", KARATE.weighted(edge -> Math.pow(1e300, edge.target() % 3 - 1))),
            Named.of(
                    "directed weights 1e-40 to 1e19",
                    KARATE.asDirected().weighted(edge -> edge.target() % 2 == 0 ? 1e-40 : 1e19)));

    static Stream<Arguments> bare() {
        return withEachMethod(BARE);
    }

    static Stream<Arguments> awkward() {
        return withEachMethod(AWKWARD);
    }

    @ParameterizedTest
    @MethodSource("bare")
    void aBareGraphGivesASoundResultOrARefusal(Subject subject, TestGraph graph) {
        assertSoundOrRefused(subject, graph);
    }

    @ParameterizedTest
    @MethodSource("awkward")
    void anAwkwardGraphGivesASoundResult(Subject subject, TestGraph graph) {
        assertSound(subject.run(graph, subject.defaults()), graph);
        assertSoundOrRefused(subject, graph);
    }

    @ParameterizedTest
    @MethodSource("dev.kith.registry.Subject#all")
    void aHubOfAHundredThousandLeavesGivesASoundResult(Subject subject) {
        TestGraph star = Graphs.star(100_000);
        assertSound(subject.run(star, subject.cheapest()), star);
    }

    @Property(tries = 30, seed = "1")
    void anySmallGraphGivesASoundResultOrARefusal(@ForAll long seed) {
        Subject.all().forEach(subject -> assertSoundOrRefused(subject, Graphs.any(12, seed)));
    }

    private static Stream<Arguments> withEachMethod(List<Named<TestGraph>> graphs) {
        return Subject.all().flatMap(subject -> graphs.stream().map(graph -> Arguments.of(subject, graph)));
    }

    /** At one dimension or group, and at more of them than most of these graphs have nodes. */
    private static void assertSoundOrRefused(Subject subject, TestGraph graph) {
        for (int size : new int[] {1, 50}) {
            Config config = subject.cheap();
            for (String name : List.of(CommonKeys.DIMENSION.name(), "k", "roleCount")) {
                config = subject.set(config, name, size);
            }
            try {
                assertSound(subject.run(graph, config), graph);
            } catch (KithException refusal) {
                assertThat(refusal.getMessage()).as("%s", subject).containsPattern(EXPECTED_REFUSALS);
            }
        }
    }

    private static void assertSound(Object result, TestGraph graph) {
        if (result instanceof Embedding embedding) {
            assertThat(embedding.rows().length).isEqualTo(graph.nodeCount());
            assertFinite(embedding.rows(), embedding.dimension());
            return;
        }
        Assignment assignment = (Assignment) result;
        assertThat(assignment.groups().length).isEqualTo(graph.nodeCount());
        assertThat(Arrays.stream(assignment.groups())
                        .filter(group -> group != Assignment.NONE)
                        .distinct()
                        .sorted()
                        .toArray())
                .isNotEmpty()
                .isEqualTo(IntStream.range(0, assignment.count()).toArray());
        assertThat(assignment.statistics().values()).allMatch(Double::isFinite);
        if (assignment.memberships() != null) {
            assertFinite(assignment.memberships(), assignment.count());
        }
    }

    private static void assertFinite(float[][] rows, int width) {
        assertThat(Arrays.stream(rows).filter(Objects::nonNull))
                .isNotEmpty()
                .allMatch(row -> row.length == width && Double.isFinite(Vectors.length(row)));
    }
}
