package dev.kith.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The multiples of a {@link WeightUnit} that a graph stores. */
class StoredWeightsTest {
    @Test
    void commensurableWeightsAreStoredAsCoprimeIntegers() {
        assertThat(getWeights(buildStar(0.001, 0.001))).containsExactly(1, 1);
        assertThat(getWeights(buildStar(0.6, 1.0, 1.5))).containsExactly(6, 10, 15);
        assertThat(getWeights(buildStar(9.99, 19.99, 1234.5))).containsExactly(999, 1999, 123_450);
        assertThat(getWeights(buildStar(16_777_215, 16_777_216))).containsExactly(16_777_215, 16_777_216);
    }

    @Test
    void otherWeightsAreStoredRelativeToTheSmallest() {
        assertThat(getWeights(buildStar(2 * Math.PI, 2, 2 * Math.E)))
                .containsExactly((float) Math.PI, 1, (float) Math.E);
    }

    @Test
    void integerWeightsConvertBackExactly() {
        Graph star = buildStar(21, 49, 7_000_000);
        assertThat(star.weightUnit().toWeight(star.strength(0))).isEqualTo(7_000_070);
    }

    @Property(tries = 300, seed = "1")
    void scalingAndReorderingChangeOnlyTheUnit(@ForAll long seed) {
        Random random = new Random(seed);
        int maxInteger = 1 << random.nextInt(1, 24);
        boolean integers = random.nextBoolean();
        TestGraph graph = Graphs.messy(10, 30, seed)
                .weighted(edge -> integers ? 1 + random.nextInt(maxInteger) : Math.exp(4 * random.nextGaussian()));
        double factor = Math.exp(4 * random.nextGaussian());

        Graph expected = Jobs.run(graph::build);
        Graph actual = Jobs.run(graph.weighted(edge -> factor * edge.weight())
                .renumbered(IntStream.range(0, 10).toArray())::build);

        assertArrayEquals(getWeights(expected), getWeights(actual));
        assertThat(actual.weightUnit().toWeight(1))
                .isCloseTo(factor * expected.weightUnit().toWeight(1), withinPercentage(1e-12));
    }

    @Property(tries = 100, seed = "1")
    void medianWeightAgreesWithSorting(@ForAll long seed) {
        Random random = new Random(seed);
        double spread = Math.pow(10, random.nextInt(-6, 2));
        Graph graph = Jobs.run(Graphs.any(25, seed).weighted(edge -> Math.exp(spread * random.nextGaussian()))::build);
        float[] sorted = getWeights(graph);
        Arrays.sort(sorted);

        assertThat(Jobs.<Float>run(graph::computeMedianWeight)).isEqualTo(sorted[sorted.length / 2]);
    }

    private static Graph buildStar(double... weights) {
        return Jobs.run(Graphs.star(weights.length).asDirected().weighted(edge -> weights[edge.target() - 1])::build);
    }

    private static float[] getWeights(Graph graph) {
        return Arrays.copyOf(graph.weights(), graph.arcCount());
    }
}
