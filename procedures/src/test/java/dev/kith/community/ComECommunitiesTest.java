package dev.kith.community;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.embed.walk.ComE;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.testing.Graphs;
import dev.kith.testing.Graphs.Labelled;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ComECommunitiesTest {
    @ParameterizedTest
    @ValueSource(ints = {2, 5, 12})
    void theNumberOfPlantedBlocksIsInferred(int blocks) {
        Labelled planted = Graphs.planted(blocks, 60, 0.25, 0.02 / blocks, 1);
        Assignment result = planted.graph().run(new ComECommunities(), Config.DEFAULTS);
        assertThat(result.count()).isEqualTo(blocks);
        assertThat(Scores.nmi(result.groups(), planted.classes())).isGreaterThan(0.95);
    }

    @Test
    void aNodeOfTwoCommunitiesIsTheLeastCertainAndAnIsolatedOneHasNone() {
        TestGraph graph = Graphs.planted(2, 30, 0.4, 0, 1).graph().beside(TestGraph.of(2));
        IntStream.range(0, 12).forEach(node -> graph.link(60, node));
        Assignment result = graph.run(new ComECommunities(), Config.DEFAULTS.with(ComE.K, 2));
        float[][] shares = result.memberships();
        double doubt = Math.min(shares[60][0], shares[60][1]);
        for (int node = 0; node < 60; node++) {
            assertThat(shares[node][0] + shares[node][1]).isCloseTo(1, within(1e-6f));
            assertThat((double) shares[node][1 - result.groups()[node]]).isLessThan(doubt);
        }
        assertThat(result.groups()[61]).isEqualTo(Assignment.NONE);
        assertThat(shares[61]).isNull();
    }

    @Test
    void reachingTheLimitIsAWarning() {
        assertThat(Graphs.stars(20, 25)
                        .graph()
                        .warnings(new ComECommunities(), Config.DEFAULTS.with(ComE.MAX_COMMUNITIES, 2)))
                .anyMatch(warning -> warning.contains("maxCommunities"));
    }
}
