package dev.kith.benchmarks.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MicroF1Test {
    /** The expected scores come from the same protocol and input in scikit-learn. */
    @ParameterizedTest
    @CsvSource({"300, 4, 0.47711", "2000, 6, 0.43579"})
    void agreesWithScikitLearn(int nodes, int classes, double expected) {
        List<Set<Integer>> labels = IntStream.range(0, nodes)
                .mapToObj(node -> labels(node, classes))
                .toList();
        List<double[]> vectors = IntStream.range(0, nodes)
                .mapToObj(node -> vector(node, labels.get(node)))
                .toList();

        assertThat(MicroF1.score(vectors, labels)).isCloseTo(expected, within(0.002));
    }

    /** None, one or two. */
    private static Set<Integer> labels(int node, int classes) {
        if (node % 11 == 0) {
            return Set.of();
        }
        return Set.copyOf(List.of(node % classes, (node % 5 == 0 ? node / 7 : node) % classes));
    }

    /** A weak signal in noise, and a constant column. */
    private static double[] vector(int node, Set<Integer> labels) {
        return IntStream.rangeClosed(0, 8)
                .mapToDouble(c -> c == 8 ? 3 : Math.sin(node * (c + 1.5) + c * c) + (labels.contains(c) ? 0.6 : 0))
                .toArray();
    }
}
