package dev.kith.role;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MmsbTest {
    @Test
    void oneRoleHasTheDensityOfTheGraph() {
        assertThat(fit(Graphs.karate(), withRoles(1)).rates()[0][0]).isCloseTo(156f / (34 * 33), within(1e-6f));
    }

    @Test
    void theSidesOfACompleteBipartiteGraphLinkOnlyToEachOther() {
        TestGraph graph = TestGraph.of(40);
        IntStream.range(0, 400).forEach(edge -> graph.link(edge / 20, 20 + edge % 20));
        Matrices.assertClose(
                fit(graph, Config.DEFAULTS).rates(), new SimpleMatrix(new double[][] {{0, 1}, {1, 0}}), 0.05);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 5})
    void plantedBlocksAreFoundAndCountedWhetherTheySeekOrAvoidThemselves(int blocks) {
        for (Labelled planted :
                List.of(Graphs.planted(blocks, 80, 0.25, 0.02, 1), Graphs.planted(blocks, 80, 0.01, 0.3, 1))) {
            Assignment roles = planted.graph().run(new Mmsb(), Config.DEFAULTS);
            assertThat(roles.count()).isEqualTo(blocks);
            assertThat(Scores.nmi(roles.groups(), planted.classes())).isGreaterThan(0.95);
        }
    }

    @Test
    void aRandomGraphHasOneRole() {
        assertThat(Graphs.planted(1, 300, 0.05, 0, 1)
                        .graph()
                        .run(new Mmsb(), Config.DEFAULTS)
                        .count())
                .isEqualTo(1);
    }

    @Test
    void aChainOfSuppliersIsToldApartByDirection() {
        // The first and the last tier have the same neighbours.
        TestGraph graph = TestGraph.of(150);
        Random random = new Random(1);
        IntStream.range(0, 100 * 50)
                .filter(pair -> random.nextDouble() < 0.3)
                .forEach(pair -> graph.link(pair / 50, (pair / 2500 + 1) * 50 + pair % 50));
        int[] tiers = IntStream.range(0, 150).map(node -> node / 50).toArray();
        assertThat(graph.run(new Mmsb(), Config.DEFAULTS).count()).isEqualTo(2);
        assertThat(Scores.nmi(
                        graph.asDirected().run(new Mmsb(), Config.DEFAULTS).groups(), tiers))
                .isGreaterThan(0.95);
    }

    @Test
    void mixedMembershipsAreRecovered() {
        double[] share = IntStream.range(0, 400)
                .mapToDouble(node -> node < 40 ? 0.5 : node % 2)
                .toArray();
        TestGraph graph = TestGraph.of(400);
        Random random = new Random(1);
        for (int a = 0; a < 400; a++) {
            for (int b = 0; b < a; b++) {
                if (random.nextDouble() < 0.01 + 0.4 * (share[a] * share[b] + (1 - share[a]) * (1 - share[b]))) {
                    graph.link(a, b);
                }
            }
        }
        Assignment roles = graph.run(new Mmsb(), withRoles(2));
        for (int node = 0; node < 400; node++) {
            // Three standard errors of a share among some 80 neighbours.
            assertThat((double) roles.memberships()[node][roles.groups()[399]]).isCloseTo(share[node], within(0.17));
        }
    }

    private static MixedBlocks fit(TestGraph graph, Config config) {
        return Jobs.run(job -> Mmsb.fit(graph.build(job), config, job));
    }

    private static Config withRoles(int count) {
        return Config.DEFAULTS.with(Mmsb.ROLE_COUNT, count);
    }
}
