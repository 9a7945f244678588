package dev.kith.embed.diffusion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.method.Config;
import dev.kith.method.Embedder;
import dev.kith.method.Kind;
import dev.kith.registry.Registry;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import dev.kith.testing.PublicData;
import dev.kith.testing.TestGraph;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OldVectorsTest {
    /** In cora, linked nodes have like roles too, so that likeness of neighbours alone would mislead. */
    @ParameterizedTest
    @ValueSource(strings = {"vicinity", "fastRP", "signature", "orbits", "refex", "graphWave"})
    void theKindOfAnEmbeddingShowsInItsVectors(String name) {
        Embedder method = Registry.EMBED.find(name).orElseThrow();
        for (Supplier<TestGraph> source : List.<Supplier<TestGraph>>of(
                Graphs::karate, () -> Graphs.company(20, 1).graph(), () -> PublicData.graph("cora"))) {
            TestGraph graph = source.get();
            float[][] rows = graph.run(method, Config.DEFAULTS).rows();
            boolean holdCommunities = Jobs.run(job -> new OldVectors(rows, job).holdCommunities(graph.build(job)));
            assertThat(holdCommunities).isEqualTo(method.declaration().kind() == Kind.COMMUNITY);
        }
    }

    @Test
    void noiseHoldsNoCommunities() {
        TestGraph graph = Graphs.planted(4, 100, 0.1, 0.005, 1).graph();
        Jobs.perform(job -> assertThat(
                        new OldVectors(Matrices.random(400, 16, 1), job).holdCommunities(graph.build(job)))
                .isFalse());
    }

    @Test
    void aSpaceSurvivesSomeMovedNodesButNoChangeOfAxes() {
        float[][] rows = Matrices.random(400, 2, 1);
        Jobs.perform(job -> {
            OldVectors old = new OldVectors(rows, job);
            assertThat(old.shareSpaceWith(node -> node % 3 == 0 ? rows[0] : rows[node]))
                    .isTrue();
            assertThat(old.shareSpaceWith(node -> new float[] {rows[node][1], rows[node][0]}))
                    .isFalse();
        });
    }
}
