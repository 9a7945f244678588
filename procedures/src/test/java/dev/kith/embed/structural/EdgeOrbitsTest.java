package dev.kith.embed.structural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.graph.Graph;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.PublicData;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EdgeOrbitsTest {
    /** For each edge orbit, the sorted degrees of its graphlet and then those of the edge's ends. */
    private static final List<String> SHAPES = List.of(
            "112:12", "222:22", "1122:12", "1122:22", "1113:13", "2222:22", "1223:13", "1223:22", "1223:23", "2233:23",
            "2233:33", "3333:33");

    @Test
    void karateHasItsKnownCounts() {
        assertThat(counts(Graphs.karate())[0][1]).containsExactly(9, 7, 11, 7, 24, 1, 4, 6, 61, 2, 16, 5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"karate", "airports-brazil"})
    void publicGraphsHaveTheReferenceCounts(String name) {
        long[][][] counts = counts(PublicData.graph(name));
        for (String[] row : PublicData.rows("expected/" + name + "-edge-orbits-4.csv")) {
            assertArrayEquals(
                    Arrays.stream(row).skip(2).mapToLong(Long::parseLong).toArray(),
                    counts[Integer.parseInt(row[0])][Integer.parseInt(row[1])]);
        }
    }

    @Property(seed = "1", tries = 200)
    void smallGraphsAgreeWithBruteForce(@ForAll long seed) {
        TestGraph graph = Graphs.any(12, seed);
        double[][] matrix = graph.simple().matrix();
        long[][][] counts = counts(graph);
        for (int u = 0; u < matrix.length; u++) {
            for (int v = 0; v < u; v++) {
                assertArrayEquals(matrix[u][v] == 0 ? null : bruteForce(matrix, u, v), counts[u][v]);
            }
        }
    }

    @Test
    void aCliqueWhoseRowsExceedAWordHasOnlyCliques() {
        long[][][] counts = counts(Graphs.clique(70));
        assertThat(Arrays.asList(counts[0]).subList(1, 70))
                .allSatisfy(edge -> assertThat(edge).containsExactly(0, 68, 0, 0, 0, 0, 0, 0, 0, 0, 0, 68 * 67 / 2));
    }

    private static long[][][] counts(TestGraph graph) {
        long[][][] counts = new long[graph.nodeCount()][graph.nodeCount()][];
        Jobs.perform(job -> {
            Graph simple = graph.build(job).simple(job);
            EdgeOrbits.count(simple, job, (source, target, arc, orbits) -> {
                assertThat(source).isLessThan(target);
                assertThat(arc).isEqualTo(simple.findArc(source, target));
                counts[source][target] = orbits.clone();
                counts[target][source] = orbits.clone();
            });
        });
        return counts;
    }

    private static long[] bruteForce(double[][] matrix, int u, int v) {
        long[] counts = new long[EdgeOrbits.ORBITS];
        int[] others =
                IntStream.range(0, matrix.length).filter(w -> w != u && w != v).toArray();
        for (int i = 0; i < others.length; i++) {
            tally(matrix, counts, u, v, others[i]);
            for (int j = 0; j < i; j++) {
                tally(matrix, counts, u, v, others[i], others[j]);
            }
        }
        return counts;
    }

    private static void tally(double[][] matrix, long[] counts, int... nodes) {
        int[] degrees = Arrays.stream(nodes)
                .map(a -> Arrays.stream(nodes).map(b -> (int) matrix[a][b]).sum())
                .toArray();
        StringBuilder shape = new StringBuilder();
        Arrays.stream(degrees).sorted().forEach(shape::append);
        Arrays.stream(degrees).limit(2).sorted().forEach(shape.append(':')::append);
        int orbit = SHAPES.indexOf(shape.toString());
        if (orbit >= 0) {
            counts[orbit]++;
        }
    }
}
