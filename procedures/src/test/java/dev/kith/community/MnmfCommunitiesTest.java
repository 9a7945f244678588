package dev.kith.community;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Method;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import dev.kith.testing.PublicData;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MnmfCommunitiesTest {
    private static final Config TWO = Config.DEFAULTS.with(MnmfCommunities.K, 2);

    @Test
    void twoCliquesSeparateAndANodeInBothIsShared() {
        TestGraph graph = Graphs.clique(10).beside(Graphs.clique(10)).beside(TestGraph.of(1));
        IntStream.range(0, 20).forEach(node -> graph.link(node, 20));

        Assignment result = graph.run(new MnmfCommunities(), TWO);

        int first = result.groups()[0];
        for (int node = 0; node < 20; node++) {
            assertThat(result.memberships()[node][node < 10 ? first : 1 - first])
                    .isGreaterThan(0.85f);
        }
        assertThat(result.memberships()[20][first]).isCloseTo(0.5f, within(0.15f));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 5, 9})
    void withoutKItFindsThePlantedCount(int blocks) {
        Labelled planted = Graphs.planted(blocks, 60, 0.3, 0.005, 1);

        Assignment result = planted.graph().run(new MnmfCommunities(), Config.DEFAULTS);

        assertThat(result.count()).isEqualTo(blocks);
        assertThat(Scores.nmi(result.groups(), planted.classes())).isGreaterThan(0.99);
        assertClose(
                Matrices.of(result.memberships()).mult(SimpleMatrix.ones(blocks, 1)),
                SimpleMatrix.ones(60 * blocks, 1),
                1e-5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cora", "email-eu-core", "ppi"})
    void onRealGraphsItsModularityIsNearLeidens(String name) {
        TestGraph graph = PublicData.graph(name);

        assertThat(modularity(graph, new MnmfCommunities())).isGreaterThan(0.9 * modularity(graph, new Leiden()));
    }

    private static double modularity(TestGraph graph, Method<Assignment> method) {
        Assignment result = graph.run(method, Config.DEFAULTS);
        return Jobs.run(job -> Modularity.of(graph.build(job), result, job));
    }

    @Test
    void isolatedNodesHaveNoCommunityAndDoNotCount() {
        TestGraph graph = Graphs.clique(5).beside(Graphs.clique(5)).beside(TestGraph.of(100));

        Assignment result = graph.run(new MnmfCommunities(), Config.DEFAULTS);

        assertThat(result.count()).isEqualTo(2);
        assertThat(result.groups()[10]).isEqualTo(Assignment.NONE);
        assertThat(result.memberships()[10]).isNull();
        assertThat(graph.warnings(new MnmfCommunities(), Config.DEFAULTS)).isEmpty();
    }

    @Test
    void itSaysWhenThereAreMoreCommunitiesThanItChooses() {
        TestGraph pairs = TestGraph.of(200, IntStream.range(0, 200).toArray());

        assertThat(pairs.warnings(new MnmfCommunities(), Config.DEFAULTS))
                .singleElement()
                .asString()
                .contains("about 100 communities");
    }
}
