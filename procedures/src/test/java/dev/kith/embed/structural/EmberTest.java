package dev.kith.embed.structural;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.method.Config;
import dev.kith.testing.Graphs;
import dev.kith.testing.Matrices;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;

class EmberTest {
    @Test
    void withoutWeightsAndDirectionItIsXNetMF() {
        float[][] xNetMF = Graphs.karate()
                .run(new XNetMF(), Config.DEFAULTS.with(XNetMF.DISCOUNT, 0.1))
                .rows();
        assertClose(gram(Graphs.karate()), Matrices.gram(Matrices.of(xNetMF)), 1e-4);
    }

    @Test
    void theUnitOfWeightsDoesNotMatter() {
        TestGraph graph = Graphs.karate().asDirected().withRandomWeights(1);
        assertClose(gram(graph.weighted(edge -> 1e6 * edge.weight())), gram(graph), 1e-4);
        assertClose(gram(graph.weighted(edge -> 1e-6 * edge.weight())), gram(graph), 1e-4);
    }

    @Test
    void aSenderAndAReceiverDifferInBothHistograms() {
        Config config = Config.DEFAULTS.with(Ember.INCOMING_WEIGHT, 17);
        float[][] rows =
                TestGraph.of(2, 0, 1).asDirected().run(new Ember(), config).rows();
        assertThat(Scores.cosine(rows[0], rows[1])).isCloseTo(Math.exp(-Math.hypot(0.1, 1.7)), within(1e-5));
        assertThatThrownBy(() -> Graphs.karate().run(new Ember(), config)).hasMessageContaining("undirected");
    }

    private static SimpleMatrix gram(TestGraph graph) {
        return Matrices.gram(Matrices.of(graph.run(new Ember(), Config.DEFAULTS).rows()));
    }
}
