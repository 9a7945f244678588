package dev.kith.embed.structural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.method.Config;
import dev.kith.method.Embedding;
import dev.kith.testing.Graphs;
import dev.kith.testing.PublicData;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FiveNodeOrbitsTest {
    private static final Config FIVE = Config.DEFAULTS.with(Orbits.GRAPHLET_SIZE, 5);

    @Test
    void karateHasItsKnownTotals() {
        long total = 0;
        long weighted = 0;
        for (long[] row : counts(Graphs.karate())) {
            total += Arrays.stream(row).skip(15).sum();
            weighted += IntStream.range(0, 73).mapToLong(k -> k * row[k]).sum();
        }
        assertThat(total).isEqualTo(58_700);
        assertThat(weighted).isEqualTo(1_576_215);
    }

    @ParameterizedTest
    @ValueSource(strings = {"karate", "airports-brazil"})
    void publicGraphsHaveTheReferenceCounts(String name) {
        long[][] expected = PublicData.rows("expected/" + name + "-node-orbits-5.csv").stream()
                .map(row ->
                        Arrays.stream(row).skip(1).mapToLong(Long::parseLong).toArray())
                .toArray(long[][]::new);
        assertArrayEquals(expected, counts(PublicData.graph(name)));
    }

    @Property(seed = "1", tries = 200)
    void smallGraphsAgreeWithLookingAtEverySet(@ForAll long seed) {
        TestGraph graph = Graphs.any(12, seed);
        double[][] matrix = graph.simple().matrix();
        long[][] expected = new long[matrix.length][Graphlets.ORBITS];
        IntStream.range(0, 1 << matrix.length)
                .filter(set -> Integer.bitCount(set) == 5)
                .forEach(set -> tally(matrix, set, expected));
        assertArrayEquals(
                expected,
                Arrays.stream(counts(graph))
                        .map(row -> Arrays.copyOfRange(row, 15, 73))
                        .toArray(long[][]::new));
    }

    @Test
    void columnsAreNamedLogarithms() {
        Embedding result = Graphs.star(6).run(new Orbits(), FIVE);
        assertThat(result.featureNames()).hasSize(73).endsWith("o72 corner of a 5-clique");
        assertThat(result.featureNames().get(23)).isEqualTo("o23 centre of a 4-star");
        assertThat(result.rows()[0][23]).isEqualTo((float) Math.log(1 + 15));
    }

    @Test
    void theMeanOfEstimatesLiesWithinItsStandardErrorOfTheCount() {
        TestGraph graph = Graphs.planted(1, 12, 0.5, 0, 3).graph().beside(Graphs.clique(4));
        int runs = 100;
        float[][][] estimates = IntStream.range(0, runs)
                .mapToObj(seed -> sampled(graph, 1000, 2, seed))
                .toArray(float[][][]::new);
        long[][] exact = counts(graph);
        for (int node = 0; node < exact.length; node++) {
            for (int orbit = 0; orbit < 73; orbit++) {
                double sum = 0;
                double squares = 0;
                for (float[][] run : estimates) {
                    double error = Math.expm1(run[node][orbit]) - exact[node][orbit];
                    sum += error;
                    squares += error * error;
                }
                assertThat(sum / runs).isCloseTo(0, within(1e-4 + 4.5 * Math.sqrt(squares) / runs));
            }
        }
    }

    @Test
    void estimatesFollowTheSeedAndNotTheThreads() {
        TestGraph graph = Graphs.messy(500, 2000, 1);
        float[][] alone = sampled(graph, 50, 1, 1);
        assertArrayEquals(alone, sampled(graph, 50, 5, 1));
        assertThat(Arrays.deepEquals(alone, sampled(graph, 50, 1, 2))).isFalse();
    }

    @Test
    void tooMuchWorkIsRefusedAndTheWayOutWorks() {
        TestGraph star = Graphs.star(2000);
        assertThatThrownBy(() -> star.run(new Orbits(), FIVE))
                .hasMessageContainingAll("1,331,334,000", "samplesPerNode");
        assertThat(sampled(star, 3, 2, 1)[0][23])
                .isCloseTo((float) Math.log(2000.0 * 1999 * 1998 * 1997 / 24), within(1e-5f));
    }

    @Test
    void samplingIsRefusedWhereItWouldBeIgnoredOrPassForExact() {
        assertThatThrownBy(() -> new Orbits().validate(Config.DEFAULTS.with(Orbits.SAMPLES, 9)))
                .hasMessageContaining("graphletSize: 5");
        assertThatThrownBy(
                        () -> new Orbits().validate(FIVE.with(Orbits.SAMPLES, 9).with(Orbits.RAW, true)))
                .hasMessageContaining("raw");
    }

    private static long[][] counts(TestGraph graph) {
        return graph.run(new Orbits(), FIVE.with(Orbits.RAW, true)).counts();
    }

    private static float[][] sampled(TestGraph graph, int samples, int threads, long seed) {
        return graph.run(new Orbits(), FIVE.with(Orbits.SAMPLES, samples), threads, seed)
                .rows();
    }

    private static void tally(double[][] matrix, int set, long[][] counts) {
        int[] nodes = IntStream.range(0, matrix.length)
                .filter(node -> (set >> node & 1) == 1)
                .toArray();
        int shape = 0;
        for (int i = 0; i < 5; i++) {
            for (int j = 0; j < i; j++) {
                shape |= Graphlets.links(i, (int) matrix[nodes[i]][nodes[j]] << j);
            }
        }
        for (int i = 0; i < 5 && Graphlets.orbit(shape, i) >= 0; i++) {
            counts[nodes[i]][Graphlets.orbit(shape, i)]++;
        }
    }
}
