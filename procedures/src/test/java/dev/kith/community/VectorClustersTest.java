package dev.kith.community;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.embed.structural.Signature;
import dev.kith.graph.Features;
import dev.kith.method.Assignment;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.List;
import org.junit.jupiter.api.Test;

class VectorClustersTest {
    private static final VectorClusters KMEANS = new VectorClusters(new Signature());

    @Test
    void storedVectorsAreClusteredWithoutRelationshipsAndNodesWithoutOneAreSkipped() {
        Features stored = new Features(List.of("x"), new float[][] {{50}, null, {0}, {3}, {6}, {52}});
        Config config = Config.DEFAULTS.with(CommonKeys.EMBEDDING_PROPERTY, "x").with(VectorClusters.K, 2);
        Assignment result = TestGraph.of(6).run(KMEANS, config, stored);
        assertThat(result.groups()).containsExactly(1, Assignment.NONE, 0, 0, 0, 1);
        assertThat(result.statistics().get("averageDistanceToCentroid")).isCloseTo(8 / 5.0, within(1e-6));
    }

    @Test
    void onARoleEmbeddingItFindsTheJobsOfACompany() {
        Labelled company = Graphs.company(30, 1);
        int[] roles = company.graph()
                .run(KMEANS, Config.DEFAULTS.with(VectorClusters.K, 4))
                .groups();
        assertThat(Scores.nmi(roles, company.classes())).isGreaterThan(0.7);
    }

    @Test
    void fewerClustersThanAskedForEarnAWarning() {
        assertThat(Graphs.star(20).warnings(KMEANS, Config.DEFAULTS))
                .containsExactly("k is 10, but the vectors form only 2 distinct clusters.");
    }
}
