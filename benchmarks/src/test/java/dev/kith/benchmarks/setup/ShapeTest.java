package dev.kith.benchmarks.setup;

import static dev.kith.benchmarks.setup.Shape.source;
import static dev.kith.benchmarks.setup.Shape.target;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ShapeTest {
    private final Shape.Generated graph = Shape.PLANTED.generate(50_000, 1);
    private final int[] blockOf = graph.blockOf();

    @ParameterizedTest
    @EnumSource
    void isSimpleRepeatableAndWithinItsSize(Shape shape) {
        Shape.Generated small = shape.generate(1500, 1);
        Stream<Set<Integer>> pairs = Arrays.stream(small.edges()).mapToObj(edge -> Set.of(source(edge), target(edge)));

        assertThat(pairs.distinct().count()).isEqualTo(small.edges().length).isBetween(1500L, 15_000L);
        assertThat(small.blockOf().length).isBetween(200, 1500);
        assertThat(shape.generate(1500, 1).edges()).isEqualTo(small.edges());
    }

    @Test
    void theDagPointsOnlyBackAndHubsJoinTwoSides() {
        Shape.Generated dag = Shape.DAG.generate(1500, 1);
        Shape.Generated hubs = Shape.HUBS.generate(1500, 1);

        assertThat(Arrays.stream(dag.edges()))
                .allMatch(edge -> dag.blockOf()[source(edge)] >= dag.blockOf()[target(edge)]);
        assertThat(Arrays.stream(hubs.edges()))
                .allMatch(edge -> (hubs.blockOf()[source(edge)] == 0) != (hubs.blockOf()[target(edge)] == 0));
    }

    @Test
    void edgesKeepToBlocksAndIdsDoNot() {
        long inside = Arrays.stream(graph.edges())
                .filter(edge -> blockOf[source(edge)] == blockOf[target(edge)])
                .count();
        long sameAsNextId = IntStream.range(1, blockOf.length)
                .filter(id -> blockOf[id] == blockOf[id - 1])
                .count();

        // 70% by design, and a fiftieth of the rest by chance, less the repeats within blocks.
        assertThat((double) inside / graph.edges().length).isBetween(0.68, 0.706);
        assertThat((double) sameAsNextId / blockOf.length).isBetween(0.017, 0.023);
    }

    @Test
    void hasHubs() {
        int[] degrees = new int[blockOf.length];
        for (long edge : graph.edges()) {
            degrees[source(edge)]++;
            degrees[target(edge)]++;
        }
        assertThat(Arrays.stream(degrees).max().orElseThrow())
                .as("the mean is 20")
                .isGreaterThan(200);
    }
}
