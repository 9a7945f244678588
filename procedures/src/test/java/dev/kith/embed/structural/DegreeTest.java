package dev.kith.embed.structural;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.method.Config;
import dev.kith.method.Embedding;
import dev.kith.testing.TestGraph;
import org.junit.jupiter.api.Test;

class DegreeTest {
    @Test
    void countsByDirectionAndByWeight() {
        TestGraph graph = TestGraph.of(4, 0, 1, 0, 2, 2, 0).asDirected().weighted(edge -> edge.target() == 1 ? 40 : 10);

        Embedding embedding = graph.run(new Degree(), Config.DEFAULTS);

        assertThat(embedding.featureNames()).containsExactly("outDegree", "inDegree", "outWeight", "inWeight");
        assertThat(embedding.rows()[0]).containsExactly(log1p(2), log1p(1), log1p(2.5), log1p(0.5));
        assertThat(embedding.rows()[3]).containsOnly(0);
    }

    private static float log1p(double value) {
        return (float) Math.log1p(value);
    }
}
