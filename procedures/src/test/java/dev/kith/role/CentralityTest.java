package dev.kith.role;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.graph.Graph;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import dev.kith.testing.PublicData;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CentralityTest {
    @ParameterizedTest
    @ValueSource(strings = {"karate", "airports-brazil"})
    void bothEqualTheReferenceValues(String name) {
        List<String[]> expected = PublicData.rows("expected/" + name + "-measures.csv");
        TestGraph graph = PublicData.graph(name);
        assertArrayEquals(column(expected, 3), pageRank(graph), 1e-9);
        assertArrayEquals(
                column(expected, 4),
                Jobs.run(job -> Betweenness.of(graph.build(job).simple(job), job)),
                1e-5);
    }

    @Property(tries = 50, seed = "1")
    void pageRankSolvesItsLinearSystem(@ForAll long seed) {
        TestGraph graph = Graphs.any(20, seed);
        int n = graph.nodeCount();
        SimpleMatrix steps = Matrices.stochastic(new SimpleMatrix(graph.matrix()));
        SimpleMatrix ranks =
                SimpleMatrix.identity(n).minus(steps.transpose().scale(0.85)).solve(SimpleMatrix.ones(n, 1));
        assertArrayEquals(ranks.divide(ranks.elementSum()).getDDRM().data, pageRank(graph), 1e-7);
    }

    @Test
    void sampledBetweennessIsRightOnAverageAndTheSameOnAnyThreads() {
        Graph graph = Jobs.run(Graphs.karate()::build);
        double mean = IntStream.range(0, 400)
                .mapToDouble(seed -> Jobs.run(1, seed, job -> Betweenness.of(graph, 8, job))[0])
                .average()
                .orElseThrow();
        assertThat(mean).isCloseTo(231.07, within(10.0));
        assertArrayEquals(
                Jobs.run(1, 5, job -> Betweenness.of(graph, 20, job)),
                Jobs.<double[]>run(7, 5, job -> Betweenness.of(graph, 20, job)));
    }

    @Test
    void morePathsThanADoubleCountsStillShareOutEachPair() {
        // A ring of pairs, each linked to the next, has 2^1500 shortest paths across.
        int pairs = 3000;
        TestGraph ring = TestGraph.of(2 * pairs);
        IntStream.range(0, 4 * pairs).forEach(edge -> ring.link(edge / 2, (edge / 4 + 1) % pairs * 2 + edge % 2));
        double[] values = Jobs.run(job -> Betweenness.of(ring.build(job), 4, job));
        // A pair at distance d has d - 1 nodes between it.
        double fromOneSource = 2 * (pairs * pairs / 4.0 - (pairs - 1)) + 1;
        assertThat(Arrays.stream(values).sum()).isCloseTo(pairs * fromOneSource, within(1.0));
    }

    @Test
    void manySmallComponentsAreAllSearched() {
        int paths = 4000;
        TestGraph graph = TestGraph.of(3 * paths);
        IntStream.range(0, 3 * paths).filter(node -> node % 3 > 0).forEach(node -> graph.link(node - 1, node));

        assertArrayEquals(
                IntStream.range(0, 3 * paths)
                        .mapToDouble(node -> node % 3 == 1 ? 1 : 0)
                        .toArray(),
                Jobs.run(job -> Betweenness.of(graph.build(job), job)),
                1e-6);
    }

    private static double[] pageRank(TestGraph graph) {
        return Jobs.run(job -> PageRank.of(graph.build(job), graph.build(job).reversed(job), job));
    }

    private static double[] column(List<String[]> rows, int column) {
        return rows.stream().mapToDouble(row -> Double.parseDouble(row[column])).toArray();
    }
}
