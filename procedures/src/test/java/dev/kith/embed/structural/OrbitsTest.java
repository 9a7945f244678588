package dev.kith.embed.structural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.method.Config;
import dev.kith.method.Embedding;
import dev.kith.testing.Graphs;
import dev.kith.testing.PublicData;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrbitsTest {
    /** The orbit of a node in a connected graphlet, by the graphlet's sorted degrees and then its own. */
    private static final Map<String, Integer> ORBITS = Map.ofEntries(
            Map.entry("11:1", 0),
            Map.entry("112:1", 1),
            Map.entry("112:2", 2),
            Map.entry("222:2", 3),
            Map.entry("1122:1", 4),
            Map.entry("1122:2", 5),
            Map.entry("1113:1", 6),
            Map.entry("1113:3", 7),
            Map.entry("2222:2", 8),
            Map.entry("1223:1", 9),
            Map.entry("1223:2", 10),
            Map.entry("1223:3", 11),
            Map.entry("2233:2", 12),
            Map.entry("2233:3", 13),
            Map.entry("3333:3", 14));

    @Test
    void karateHasItsKnownCounts() {
        long[][] counts = counts(Graphs.karate());
        assertThat(counts[0]).containsExactly(16, 17, 102, 18, 81, 197, 13, 352, 10, 6, 34, 171, 2, 30, 7);
        assertThat(IntStream.range(0, 15)
                        .mapToLong(orbit -> Arrays.stream(counts)
                                .mapToLong(row -> row[orbit])
                                .sum())
                        .toArray())
                .containsExactly(156, 786, 393, 135, 1362, 1362, 3294, 1098, 144, 452, 904, 452, 170, 170, 44);
    }

    @ParameterizedTest
    @ValueSource(strings = {"karate", "airports-brazil", "cora"})
    void publicGraphsHaveTheReferenceCounts(String name) {
        long[][] expected = PublicData.rows("expected/" + name + "-node-orbits-4.csv").stream()
                .map(row ->
                        Arrays.stream(row).skip(1).mapToLong(Long::parseLong).toArray())
                .toArray(long[][]::new);
        assertArrayEquals(expected, counts(PublicData.graph(name)));
    }

    @Property(seed = "1")
    void smallGraphsAgreeWithBruteForce(@ForAll long seed) {
        TestGraph graph = Graphs.any(16, seed);
        assertArrayEquals(bruteForce(graph), counts(graph));
    }

    @Test
    void aDenseGraphWhoseRowsExceedAWordAgreesWithBruteForce() {
        TestGraph graph = Graphs.planted(1, 76, 0.95, 0, 1).graph();
        assertArrayEquals(bruteForce(graph), counts(graph));
    }

    @Test
    void aLargeCliqueHasOnlyCliques() {
        assertThat(Arrays.asList(counts(Graphs.clique(140))))
                .allSatisfy(row -> assertThat(row)
                        .containsExactly(139, 0, 0, 139 * 138 / 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 139 * 138 * 137 / 6));
    }

    @Test
    void twoLinkedHubsWithCommonLeavesHaveCountsPast32Bits() {
        int leaves = 100_000;
        TestGraph graph = Graphs.star(leaves + 1);
        IntStream.range(2, leaves + 2).forEach(leaf -> graph.link(1, leaf));
        long pairs = leaves * (leaves - 1L) / 2;
        long others = leaves - 1L;
        long[][] counts = counts(graph);
        assertThat(counts[1])
                .containsExactly(
                        leaves + 1, 0, pairs, leaves, 0, 0, 0, pairs * (leaves - 2) / 3, 0, 0, 0, 0, 0, pairs, 0);
        assertThat(counts[2])
                .containsExactly(2, 2 * others, 0, 1, 0, 0, others * (others - 1), 0, 0, 0, 0, 0, others, 0, 0);
    }

    @Test
    void vectorsAreNamedLogarithmsOfTheCounts() {
        Embedding result = Graphs.karate().run(new Orbits(), Config.DEFAULTS);
        assertThat(result.counts()).isNull();
        assertThat(result.featureNames().get(3)).contains("triangle");
        assertThat(result.rows()[0][3]).isCloseTo((float) Math.log(19), within(1e-6f));
    }

    @Test
    void theBarbellHasFiveDistinctVectors() {
        assertThat(Scores.distinct(Graphs.barbell()
                        .graph()
                        .run(new Orbits(), Config.DEFAULTS)
                        .rows()))
                .isEqualTo(5);
    }

    private static long[][] counts(TestGraph graph) {
        return graph.run(new Orbits(), Config.DEFAULTS.with(Orbits.RAW, true)).counts();
    }

    private static long[][] bruteForce(TestGraph graph) {
        long[][] counts = new long[graph.nodeCount()][15];
        countSupersets(graph.simple().matrix(), new int[0], counts);
        return counts;
    }

    private static void countSupersets(double[][] matrix, int[] nodes, long[][] counts) {
        int[] degrees = new int[nodes.length];
        for (int i = 0; i < nodes.length; i++) {
            for (int other : nodes) {
                degrees[i] += (int) matrix[nodes[i]][other];
            }
        }
        StringBuilder shape = new StringBuilder();
        Arrays.stream(degrees).sorted().forEach(shape::append);
        for (int i = 0; i < nodes.length; i++) {
            Integer orbit = ORBITS.get(shape + ":" + degrees[i]);
            if (orbit != null) {
                counts[nodes[i]][orbit]++;
            }
        }
        for (int next = nodes.length == 0 ? 0 : nodes[nodes.length - 1] + 1;
                nodes.length < 4 && next < matrix.length;
                next++) {
            int[] larger = Arrays.copyOf(nodes, nodes.length + 1);
            larger[nodes.length] = next;
            countSupersets(matrix, larger, counts);
        }
    }
}
