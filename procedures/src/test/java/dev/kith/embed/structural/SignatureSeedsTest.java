package dev.kith.embed.structural;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.analysis.evaluation.Classes;
import dev.kith.analysis.evaluation.Experiment;
import dev.kith.analysis.evaluation.Items;
import dev.kith.analysis.evaluation.Protocol;
import dev.kith.graph.Features;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Recipe;
import dev.kith.testing.Jobs;
import dev.kith.testing.PublicData;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The quality of {@code signature} must not rest on its one landmark seed. */
class SignatureSeedsTest {
    private static final int SEED_COUNT = 30;

    @Test
    void meanMicroF1OverLandmarkSeedsHoldsOnAirportsBrazil() {
        assertThat(Arrays.stream(scoreSeeds("airports-brazil")).average().orElseThrow())
                .isGreaterThanOrEqualTo(0.76);
    }

    /** The micro-F1 of each landmark seed, under the default protocol of {@code kith.evaluate.classification}. */
    static double[] scoreSeeds(String dataset) {
        TestGraph graph = PublicData.graph(dataset);
        int[] labels = PublicData.rows(dataset + "/nodes.csv").stream()
                .mapToInt(row -> Integer.parseInt(row[1]))
                .toArray();
        return Jobs.run(job -> {
            Input input = TestGraph.input(graph.build(job), Features.none(labels.length))
                    .with("label", labels);
            Experiment<Classes.Figures> experiment = new Experiment<>(
                    Classes.of(input.categories("label"), "label"),
                    new Items.Nodes(labels.length),
                    new Protocol(Config.DEFAULTS, 0),
                    bytes -> {},
                    job);
            return LongStream.range(0, SEED_COUNT)
                    .mapToDouble(seed -> experiment
                            .score(Recipe.of(new Signature(seed)), input)
                            .microF1()
                            .value())
                    .toArray();
        });
    }
}
