package dev.kith.community;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.graph.Edges;
import dev.kith.linalg.Vectors;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class LinkCommunitiesTest {
    @Test
    void sharesFollowTheModelOnLeidensCommunities() {
        for (int seed = 0; seed < 10; seed++) {
            TestGraph graph = Graphs.messy(40, 120, seed).withRandomWeights(seed);
            int[] community = graph.run(new Leiden(), Config.DEFAULTS).groups();
            Assignment result = graph.run(new LinkCommunities(), Config.DEFAULTS);
            double[][] a = graph.matrix();
            double[][] into = new double[a.length][result.count()];
            double[] volume = new double[result.count()];
            for (int u = 0; u < a.length; u++) {
                for (int v = 0; v < a.length; v++) {
                    into[u][community[v]] += a[u][v];
                    volume[community[v]] += a[u][v];
                }
            }

            Edges edges = Jobs.run(job -> Edges.of(graph.build(job), job));
            for (int edge = 0; edge < edges.count(); edge++) {
                int u = edges.low()[edge];
                int v = edges.high()[edge];
                double[] expected = new double[result.count()];
                for (int z : new int[] {community[u], community[v]}) {
                    expected[z] = into[u][z] * into[v][z] / volume[z];
                }
                double total = Arrays.stream(expected).sum();
                for (int z = 0; z < expected.length; z++) {
                    assertThat((double) result.memberships()[edge][z]).isCloseTo(expected[z] / total, within(0.0051));
                }
                assertThat(result.groups()[edge]).isEqualTo(Vectors.argMax(result.memberships()[edge]));
            }
        }
    }

    @Test
    void aBridgeBetweenEqualCliquesBelongsHalfToEach() {
        TestGraph graph = Graphs.clique(6).beside(Graphs.clique(6));
        graph.link(5, 6);

        Assignment result = graph.run(new LinkCommunities(), Config.DEFAULTS);

        assertThat(result.memberships()[15]).containsExactly(0.5f, 0.5f);
        assertThat(result.memberships()[0]).containsExactly(1, 0);
        assertThat(result.statistics()).containsEntry("shareBetweenCommunities", 1.0 / 31);
    }

    @Test
    void manyCommunitiesKeepTheirIdsAndShareTheLastMembership() {
        TestGraph triangles = Graphs.clique(3);
        for (int i = 1; i < 100; i++) {
            triangles = triangles.beside(Graphs.clique(3));
        }

        Assignment result = triangles.run(new LinkCommunities(), Config.DEFAULTS);

        assertThat(Arrays.stream(result.groups()).distinct()).hasSize(100);
        for (int edge = 0; edge < 300; edge++) {
            assertThat(result.memberships()[edge]).hasSize(LinkCommunities.MAX_WIDTH);
            assertThat(result.memberships()[edge][Math.min(63, result.groups()[edge])])
                    .isEqualTo(1);
        }
    }
}
