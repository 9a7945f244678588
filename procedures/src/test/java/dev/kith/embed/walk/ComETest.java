package dev.kith.embed.walk;

import static dev.kith.embed.walk.RandomWalks.WALK_LENGTH;
import static dev.kith.method.CommonKeys.DIMENSION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.method.Config;
import dev.kith.runtime.KithException;
import dev.kith.testing.Graphs;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ComETest {
    private static final Config SMALL = Config.DEFAULTS.with(DIMENSION, 16).with(WALK_LENGTH, 30);
    private static final TestGraph GRAPH = Graphs.planted(3, 40, 0.3, 0.02, 1).graph();

    @Test
    void withoutThePullTheMixtureCannotAffectTheVectors() {
        assertArrayEquals(rows(0, 2), rows(0, 5));
        assertThat(rows(0.1, 2)).isNotEqualTo(rows(0.1, 5));
    }

    @Test
    void thePullTightensTheCommunities() {
        assertThat(spread(rows(0.5, 3))).isLessThan(spread(rows(0, 3)) / 2);
    }

    @Test
    void aLimitBesideAFixedCountIsRefused() {
        assertThatThrownBy(() -> new ComE().validate(SMALL.with(ComE.K, 3).with(ComE.MAX_COMMUNITIES, 5)))
                .isInstanceOf(KithException.class)
                .hasMessageContaining("maxCommunities");
    }

    private static float[][] rows(double beta, int k) {
        return GRAPH.run(new ComE(), SMALL.with(ComE.BETA, beta).with(ComE.K, k))
                .rows();
    }

    private static double spread(float[][] rows) {
        return IntStream.range(3, rows.length)
                .mapToDouble(node -> 1 - Scores.cosine(rows[node], rows[node - 3]))
                .sum();
    }
}
