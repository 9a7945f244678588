package dev.kith.embed.structural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.graph.Features;
import dev.kith.method.Config;
import dev.kith.model.Model;
import dev.kith.runtime.Seeds;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestInput;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class XNetMFTest {
    @Test
    void aStarsCentreAndLeafAreAsSimilarAsTheirReferenceHistograms() {
        float[][] rows = Graphs.star(4).run(new XNetMF(), Config.DEFAULTS).rows();
        assertThat(Scores.cosine(rows[0], rows[1]))
                .isCloseTo(Math.exp(-Math.hypot(1.0003 - 0.04, 1 - 0.01)), within(1e-5));
    }

    @Test
    void eachDifferingAttributeLowersSimilarityByTheSameFactor() {
        Features colours = new Features(List.of("a", "b"), new float[][] {{1, 5}, {1, 5}, {9, 5}, {2, 6}});
        Config config = Config.DEFAULTS.with(XNetMF.ATTRIBUTE_GAMMA, 0.5);
        float[][] rows = Graphs.cycle(4).run(new XNetMF(), config, colours).rows();
        for (int node = 1; node < 4; node++) {
            assertThat(Scores.cosine(rows[0], rows[node])).isCloseTo(Math.exp(-0.5 * (node - 1)), within(1e-5));
        }
        assertThatThrownBy(() -> new XNetMF().validate(config)).hasMessageContaining("featureProperties");
    }

    @Test
    void aModelAlignsARenumberedCopyWithinALargerGraph() {
        TestGraph karate = Graphs.karate();
        int[] newNumber = Seeds.permutation(1, 34);
        Model model = Model.blank();
        float[][] trained = embed(karate, model);
        float[][] applied = embed(karate.renumbered(newNumber).beside(Graphs.star(500)), Model.read(model.text()));
        IntStream.range(0, 34).forEach(node -> assertArrayEquals(trained[node], applied[newNumber[node]]));
    }

    private static float[][] embed(TestGraph graph, Model model) {
        return Jobs.run(job -> new XNetMF()
                .run(TestInput.of(graph.build(job), Features.none(graph.nodeCount()), model), Config.DEFAULTS, job)
                .rows());
    }
}
