package dev.kith.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.graph.Edges;
import dev.kith.method.Assignment;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Embedding;
import dev.kith.method.Method;
import dev.kith.method.Trait;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every method for relationships promises. */
class RelationshipMethodsTest {
    static Stream<Named<Method<?>>> methods() {
        return RelationshipRegistry.ALL.stream()
                .flatMap(family -> family.methods().stream()
                        .map(method -> Named.<Method<?>>of(
                                family.job() + " " + method.declaration().name(), method)));
    }

    static Stream<Named<Method<?>>> orderIndependent() {
        return methods().filter(named -> named.getPayload().declaration().has(Trait.ORDER_INDEPENDENT));
    }

    @ParameterizedTest
    @MethodSource("methods")
    void givesTheSameBitsOnAnyNumberOfThreads(Method<?> method) {
        TestGraph graph = Graphs.messy(3000, 20_000, 1).withRandomWeights(1);
        Config config = Config.DEFAULTS.with(CommonKeys.DIMENSION, 8);

        assertThat(Arrays.deepEquals(rows(graph.run(method, config, 1, 42)), rows(graph.run(method, config, 5, 42))))
                .isTrue();
    }

    @ParameterizedTest
    @MethodSource("orderIndependent")
    void renumberingTheNodesOnlyRenumbersTheResult(Method<?> method) {
        TestGraph graph = Graphs.messy(101, 400, 2).withRandomWeights(2);
        int[] number = IntStream.range(0, 101).map(node -> node * 37 % 101).toArray();
        TestGraph renumbered = graph.renumbered(number);
        Edges edges = Jobs.run(job -> Edges.of(graph.build(job), job));
        Edges moved = Jobs.run(job -> Edges.of(renumbered.build(job), job));

        float[][] before = rows(graph.run(method, Config.DEFAULTS));
        float[][] after = rows(renumbered.run(method, Config.DEFAULTS));

        for (int edge = 0; edge < edges.count(); edge++) {
            assertThat(after[moved.between(number[edges.low()[edge]], number[edges.high()[edge]])])
                    .isEqualTo(before[edge]);
        }
    }

    @ParameterizedTest
    @MethodSource("methods")
    void givesFiniteValuesOnOddGraphsAndRefusesOneOfSelfLoops(Method<?> method) {
        for (TestGraph graph : List.of(
                TestGraph.of(2, 0, 1),
                TestGraph.of(5, 0, 0, 0, 1, 1, 0, 2, 2).asDirected(),
                Graphs.karate().weighted(edge -> edge.source() == 0 ? 1e300 : 1e-300))) {
            Object result = graph.run(method, Config.DEFAULTS);
            for (float[] row : rows(result)) {
                double sum =
                        IntStream.range(0, row.length).mapToDouble(k -> row[k]).sum();
                assertThat(sum).isFinite();
                if (result instanceof Assignment) {
                    assertThat(sum).isCloseTo(1, within(1e-5));
                }
            }
        }
        assertThatThrownBy(() -> TestGraph.of(2, 0, 0, 1, 1).run(method, Config.DEFAULTS))
                .hasMessageStartingWith("Every relationship is a self-loop");
    }

    private static float[][] rows(Object result) {
        return result instanceof Embedding embedding ? embedding.rows() : ((Assignment) result).memberships();
    }
}
