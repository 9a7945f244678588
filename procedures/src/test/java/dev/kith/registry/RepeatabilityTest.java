package dev.kith.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.method.Config;
import dev.kith.method.Trait;
import dev.kith.runtime.Cores;
import dev.kith.runtime.Seeds;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What may change a result, and what may not. */
@Tag("slow")
class RepeatabilityTest {
    /** Large enough for the samples and batches that methods keep for large graphs. */
    private static final TestGraph LARGE = Graphs.messy(20_000, 60_000, 1);

    private static final TestGraph SMALL = Graphs.messy(1500, 7000, 1);

    /** Cuts even a loop of one step per node into many ranges. */
    private static final Cores FINE = new Cores(8, 128);

    @ParameterizedTest
    @MethodSource("dev.kith.registry.Subject#all")
    void concurrencyChangesNoBit(Subject subject) {
        for (TestGraph graph : List.of(SMALL, SMALL.asDirected().weighted(edge -> 0.1 + edge.target() % 7 / 3.0))) {
            Config config = graph.directed() ? subject.cheapest() : subject.cheap();
            float[][] alone = subject.rows(graph, config, FINE, 1);
            assertArrayEquals(alone, subject.rows(graph, config, FINE, 2));
            assertArrayEquals(alone, subject.rows(graph, config, FINE, 7));
        }
        assertArrayEquals(
                subject.rows(LARGE, subject.cheapest(), Jobs.CORES, 2),
                subject.rows(LARGE, subject.cheapest(), Jobs.CORES, 7));
    }

    @ParameterizedTest
    @MethodSource("dev.kith.registry.Subject#embedders")
    void theSeedMattersExactlyWhereNodeOrderDoes(Subject subject) {
        TestGraph graph = Graphs.messy(200, 800, 2);
        boolean same = Arrays.deepEquals(
                subject.rows(graph, subject.cheap(), 2, 1), subject.rows(graph, subject.cheap(), 2, 2));
        assertThat(same).isEqualTo(subject.has(Trait.ORDER_INDEPENDENT) || subject.keepsFeatureColumns());
    }

    @ParameterizedTest
    @MethodSource("dev.kith.registry.Subject#orderIndependent")
    void renumberingOnlyRenumbersTheResult(Subject subject) {
        TestGraph messy = Graphs.messy(3000, 9000, 3);
        for (TestGraph graph : List.of(
                Graphs.karate(),
                Graphs.houses(10).graph(),
                messy,
                messy.asDirected().withRandomWeights(1))) {
            int[] newNumber = Seeds.permutation(5, graph.nodeCount());
            Config config = graph.nodeCount() < 100 ? subject.cheap() : subject.cheapest();
            float[][] after = subject.rows(graph.renumbered(newNumber), config);
            assertArrayEquals(
                    subject.rows(graph, config),
                    Arrays.stream(newNumber).mapToObj(node -> after[node]).toArray(float[][]::new));
        }
    }
}
