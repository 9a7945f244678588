package dev.kith.embed.structural;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.PublicData;
import dev.kith.testing.TestGraph;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrianglesAndCoresTest {
    @ParameterizedTest
    @ValueSource(strings = {"karate", "airports-brazil"})
    void publicGraphsHaveTheReferenceValues(String name) {
        List<String[]> expected = PublicData.rows("expected/" + name + "-measures.csv");
        assertThat(triangles(PublicData.graph(name)))
                .isEqualTo(expected.stream()
                        .mapToLong(row -> Long.parseLong(row[1]))
                        .toArray());
        assertThat(cores(PublicData.graph(name)))
                .isEqualTo(expected.stream()
                        .mapToInt(row -> Integer.parseInt(row[2]))
                        .toArray());
    }

    @Property(seed = "1")
    void trianglesAreHalfTheClosedWalksOfThreeSteps(@ForAll long seed) {
        TestGraph graph = Graphs.any(40, seed);
        SimpleMatrix a = new SimpleMatrix(graph.simple().matrix());
        SimpleMatrix cube = a.mult(a).mult(a);
        assertThat(triangles(graph))
                .isEqualTo(IntStream.range(0, graph.nodeCount())
                        .mapToLong(node -> (long) cube.get(node, node) / 2)
                        .toArray());
    }

    @Property(seed = "1")
    void coreNumbersAreWhatPeelingLeaves(@ForAll long seed) {
        TestGraph graph = Graphs.any(30, seed);
        double[][] a = graph.simple().matrix();
        int[] expected = new int[a.length];
        List<Integer> left =
                new ArrayList<>(IntStream.range(0, a.length).boxed().toList());
        ToDoubleFunction<Integer> degree =
                node -> left.stream().mapToDouble(other -> a[node][other]).sum();
        int core = 0;
        while (!left.isEmpty()) {
            Integer weakest = Collections.min(left, Comparator.comparingDouble(degree));
            core = Math.max(core, (int) degree.applyAsDouble(weakest));
            expected[weakest] = core;
            left.remove(/* element */ weakest);
        }
        assertThat(cores(graph)).isEqualTo(expected);
    }

    private static long[] triangles(TestGraph graph) {
        return Jobs.run(job -> Triangles.perNode(graph.build(job).simple(job), job));
    }

    private static int[] cores(TestGraph graph) {
        return Jobs.run(job -> CoreNumbers.of(graph.build(job).simple(job), job));
    }
}
