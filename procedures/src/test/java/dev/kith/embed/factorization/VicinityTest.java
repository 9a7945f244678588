package dev.kith.embed.factorization;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.linalg.Vectors;
import dev.kith.method.Config;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Matrices;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;

class VicinityTest {
    @Test
    void aRingBecomesACircle() {
        float[][] rows = Graphs.cycle(24)
                .run(new Vicinity(), Config.DEFAULTS.with(Vicinity.DIMENSION, 3).with(Vicinity.ITERATIONS, 30))
                .rows();
        for (int node = 0; node < 24; node++) {
            for (int step = 0; step < 12; step++) {
                assertThat(Scores.cosine(rows[node], rows[(node + step) % 24]))
                        .isGreaterThan(Scores.cosine(rows[node], rows[(node + step + 1) % 24]));
            }
        }
    }

    @Test
    void communitiesOfABipartiteGraphAreFoundRatherThanItsSides() {
        Labelled planted = Graphs.planted(4, 100, 0.3, 0.01, 1);
        planted.graph().edges().removeIf(edge -> (edge.source() < 200) == (edge.target() < 200));
        assertFound(planted.graph(), planted.classes(), 4);
    }

    @Test
    void tinyComponentsDoNotUseUpTheDimensions() {
        Labelled planted = Graphs.planted(4, 250, 0.05, 0.002, 1);
        TestGraph graph = planted.graph();
        for (int pair = 0; pair < 100; pair++) {
            graph = graph.beside(TestGraph.of(2, 0, 1));
        }
        assertFound(graph, planted.classes(), 8);
    }

    @Test
    void theUnitOfWeightDoesNotMatter() {
        TestGraph graph = Graphs.karate().withRandomWeights(1);
        assertClose(cosines(graph.weighted(edge -> edge.weight() * 1e9)), cosines(graph), 1e-3);
    }

    @Test
    void linkedNodesGetUnitVectorsAndIsolatedOnesNone() {
        float[][] rows = Graphs.karate()
                .beside(TestGraph.of(1))
                .run(new Vicinity(), Config.DEFAULTS)
                .rows();
        assertThat(Arrays.stream(rows).limit(34).mapToDouble(Vectors::length))
                .allMatch(length -> Math.abs(length - 1) < 1e-5);
        assertThat(rows[34]).isNull();
    }

    private static SimpleMatrix cosines(TestGraph graph) {
        return Matrices.gram(Matrices.of(graph.run(new Vicinity(), Config.DEFAULTS.with(Vicinity.DIMENSION, 4))
                .rows()));
    }

    /** Among the first nodes, which are those that have a class. */
    private static void assertFound(TestGraph graph, int[] classes, int dimension) {
        float[][] rows = graph.run(new Vicinity(), Config.DEFAULTS.with(Vicinity.DIMENSION, dimension))
                .rows();
        assertThat(Scores.nmi(Scores.cluster(Arrays.copyOf(rows, classes.length), 4), classes))
                .isGreaterThan(0.9);
    }
}
