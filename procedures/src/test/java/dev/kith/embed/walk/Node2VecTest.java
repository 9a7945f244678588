package dev.kith.embed.walk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.runtime.KithException;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Node2VecTest {
    private static final Config SMALL = Config.DEFAULTS.with(CommonKeys.DIMENSION, 16);

    @ParameterizedTest
    @CsvSource({"1, 1", "0.25, 4", "4, 0.25"})
    void atAnyBiasEachNodesNearestVectorLiesInItsOwnClique(double p, double q) {
        TestGraph graph = Graphs.clique(10).beside(Graphs.clique(10));
        graph.link(9, 10);
        float[][] rows = graph.run(
                        new Node2Vec(), SMALL.with(Node2Vec.RETURN_FACTOR, p).with(Node2Vec.IN_OUT_FACTOR, q))
                .rows();
        assertThat(IntStream.range(0, 20)).allMatch(node -> Scores.nearest(rows, node) / 10 == node / 10);
    }

    @Test
    void deepWalkIsNode2VecWithoutBias() {
        float[][] deepWalk = Graphs.karate().run(new DeepWalk(), SMALL).rows();
        assertArrayEquals(deepWalk, Graphs.karate().run(new Node2Vec(), SMALL).rows());
        assertThat(Graphs.karate()
                        .run(new Node2Vec(), SMALL.with(Node2Vec.IN_OUT_FACTOR, 2))
                        .rows())
                .isNotEqualTo(deepWalk);
    }

    @Test
    void plantedBlocksAreFoundAtTheDefaultDimensionToo() {
        Labelled planted = Graphs.planted(4, 250, 0.05, 0.002, 2);
        float[][] rows = planted.graph().run(new DeepWalk(), Config.DEFAULTS).rows();
        assertThat(Scores.nmi(Scores.cluster(rows, 4), planted.classes())).isGreaterThan(0.9);
    }

    @Test
    void aSinkGetsAVectorAndAnIsolatedNodeNone() {
        float[][] rows = TestGraph.of(4, 0, 1, 1, 2)
                .asDirected()
                .run(new DeepWalk(), SMALL)
                .rows();
        assertThat(Arrays.stream(rows).map(Objects::nonNull)).containsExactly(true, true, true, false);
    }

    @ParameterizedTest
    @CsvSource({"100, 5, 5", "10, 1, 60", "10, 60, 1"})
    void groupsOfOneStepWalksAreFoundAtAnyRatioOfSourcesToSinks(int groupCount, int sourceCount, int sinkCount) {
        Labelled groups = Graphs.createDirectedBicliques(groupCount, sourceCount, sinkCount);
        float[][] rows = groups.graph().run(new Node2Vec(), Config.DEFAULTS).rows();
        assertThat(Scores.measureNeighborAccuracy(rows, groups.classes())).isGreaterThan(0.99);
    }

    /** About 24,000 steps are drawn by default, and each reaches leaf 30 with a probability of 3.4·10⁻⁶. */
    @Test
    void aSinkThatOnlyLaterWalksReachGetsAVector() {
        TestGraph purchases = Graphs.star(30).asDirected().weighted(edge -> edge.target() == 30 ? 1e-4 : 1);
        assertThat(purchases.warnings(new DeepWalk(), SMALL))
                .singleElement()
                .asString()
                .contains("walksPerNode");
        assertThat(Arrays.stream(purchases
                        .run(new DeepWalk(), SMALL.with(RandomWalks.WALKS_PER_NODE, 1000))
                        .rows()))
                .doesNotContainNull();
    }

    @Test
    void aLearningRateThatWouldRiseIsRefused() {
        assertThatThrownBy(() -> new DeepWalk().validate(SMALL.with(SkipGram.FINAL_RATE, 0.5)))
                .isInstanceOf(KithException.class)
                .hasMessageContaining("minLearningRate");
    }
}
