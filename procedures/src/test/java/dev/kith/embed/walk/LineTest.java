package dev.kith.embed.walk;

import static dev.kith.method.CommonKeys.DIMENSION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.linalg.Vectors;
import dev.kith.method.Config;
import dev.kith.runtime.Seeds;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LineTest {
    private static final Config SMALL = Config.DEFAULTS.with(DIMENSION, 16);

    @Property(tries = 20, seed = "1")
    void arcsAreDrawnInProportionToTheirWeight(@ForAll long seed) {
        TestGraph graph = Graphs.any(6, seed);
        int n = graph.nodeCount();
        int chains = 4000;
        Corpus arcs = Jobs.run(job -> ArcSamples.ofTailsAndHeads(graph.build(job), 64L * chains, job));
        double[][] seen = new double[n][n];
        int[] tokens = new int[arcs.maxLength()];
        for (long index = arcs.sampleCount(); index < arcs.sequenceCount(); index++) {
            int length = arcs.write(index, Seeds.random(seed, index), tokens);
            for (int i = 1; i < length; i++) {
                seen[Math.min(tokens[i - 1], tokens[i])][Math.max(tokens[i - 1], tokens[i]) - n] += 1.0 / 64 / chains;
            }
        }
        double[][] weights = graph.matrix();
        double total = Arrays.stream(weights).flatMapToDouble(Arrays::stream).sum();
        for (int tail = 0; tail < n; tail++) {
            for (int head = 0; head < n; head++) {
                double share = weights[tail][head] / total;
                // Four standard deviations, even if a chain were to repeat its first arc throughout.
                assertThat(seen[tail][head]).isCloseTo(share, within(4 * Math.sqrt(share / chains)));
            }
        }
    }

    @Test
    void secondOrderTendsToPointwiseMutualInformation() {
        // With loops the matrix has no zero, whose log is out of reach, and its rank is below the dimension.
        // It is large enough that a batch seldom visits a token so often that its steps are cut.
        TestGraph complete = Graphs.clique(150);
        IntStream.range(0, 150).forEach(node -> complete.link(node, node));
        TestGraph graph = complete.weighted(edge -> edge.source() % 3 == edge.target() % 3 ? 6 : 1);
        Config config = SkipGram.adjacentOnly(SMALL).with(SkipGram.NOISE_EXPONENT, 1);
        float[][] rows = Jobs.run(
                job -> SkipGram.train(ArcSamples.ofTailsAndHeads(graph.build(job), 1_000_000, job), config, job));
        double[][] weights = graph.matrix();
        double strength = Arrays.stream(weights[0]).sum();
        double error = 0;
        for (int tail = 0; tail < 150; tail++) {
            for (int head = 0; head < 150; head++) {
                double information = Math.log(weights[tail][head] / strength * 150);
                error += Math.abs(Vectors.dot(rows[tail], rows[150 + head]) - information);
            }
        }
        // The values are 0.81 and -0.98.
        assertThat(error / 150 / 150).isLessThan(0.1);
    }

    @Test
    void firstOrderJoinsNeighboursAndSecondOrderThoseWhoShareThem() {
        TestGraph stars = Graphs.stars(8, 13).graph();
        float[][] first = stars.run(new Line(), SMALL.with(Line.ORDER, "first")).rows();
        float[][] second =
                stars.run(new Line(), SMALL.with(Line.ORDER, "second")).rows();
        assertThat(Scores.cosine(first[0], first[1])).isGreaterThan(0.9);
        assertThat(Scores.cosine(second[1], second[2])).isGreaterThan(0.9);
        assertThat(Scores.cosine(second[0], second[1])).isLessThan(0.5);
    }

    @Test
    void eachOrderHasLengthOneButASinkHasNoSecondOrder() {
        TestGraph path = TestGraph.of(4, 0, 1, 1, 2).asDirected();
        float[][] rows = path.run(new Line(), SMALL).rows();
        assertThat(Vectors.length(Arrays.copyOfRange(rows[0], 0, 8))).isCloseTo(1, within(1e-6));
        assertThat(Vectors.length(Arrays.copyOfRange(rows[0], 8, 16))).isCloseTo(1, within(1e-6));
        assertThat(Arrays.copyOfRange(rows[2], 8, 16)).containsOnly(0);
        assertThat(rows[3]).isNull();
        assertThat(path.warnings(new Line(), SMALL.with(Line.ORDER, "second")))
                .anyMatch(warning -> warning.contains("never reached 1 of"));
    }

    @Test
    void aTinyLightComponentGetsVectors() {
        TestGraph graph = Graphs.clique(20).beside(Graphs.star(1)).weighted(edge -> edge.source() < 20 ? 1e9 : 1);
        assertThat(Arrays.stream(graph.run(new Line(), SMALL).rows())).doesNotContainNull();
    }
}
