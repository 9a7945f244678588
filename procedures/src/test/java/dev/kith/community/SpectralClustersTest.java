package dev.kith.community;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SpectralClustersTest {
    @Test
    void twoTrianglesPartAtTheirBridge() {
        TestGraph graph = TestGraph.of(7, 0, 1, 0, 2, 1, 2, 3, 4, 3, 5, 4, 5, 2, 3);
        int[] groups = groups(graph, 2);
        int left = groups[0];
        assertThat(groups).containsExactly(left, left, left, 1 - left, 1 - left, 1 - left, Assignment.NONE);
    }

    @Test
    void asManyComponentsAsGroupsAreTheGroups() {
        TestGraph graph = Graphs.karate().beside(Graphs.karate()).beside(Graphs.cycle(34));
        int[] components = IntStream.range(0, 102).map(node -> node / 34).toArray();
        assertThat(Scores.nmi(groups(graph, 3), components)).isCloseTo(1, within(1e-9));
    }

    @Test
    void manyTinyComponentsDoNotHideTheBlocks() {
        Labelled planted = Graphs.planted(4, 100, 0.15, 0.005, 1);
        TestGraph graph = planted.graph();
        for (int pair = 0; pair < 20; pair++) {
            graph = graph.beside(TestGraph.of(2, 0, 1));
        }
        assertThat(Scores.nmi(Arrays.copyOf(groups(graph, 6), 400), planted.classes()))
                .isGreaterThan(0.9);
    }

    @Test
    void fewerNodesThanGroupsIsAWarning() {
        assertThat(Graphs.clique(3).warnings(new SpectralClusters(), Config.DEFAULTS))
                .singleElement()
                .asString()
                .contains("only 3");
    }

    private static int[] groups(TestGraph graph, int k) {
        return graph.run(new SpectralClusters(), Config.DEFAULTS.with(SpectralClusters.K, k))
                .groups();
    }
}
