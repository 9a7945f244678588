package dev.kith.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.runtime.KithException;
import dev.kith.runtime.Seeds;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestGraph.Edge;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The builder and the views, against the adjacency matrix of a plain edge list. */
class GraphTest {
    @Property(tries = 300, seed = "1")
    void theBuilderSortsAndMerges(@ForAll long seed) {
        TestGraph graph = Graphs.any(25, seed);
        assertIs(Jobs.run(graph::build), graph);
    }

    @Property(seed = "1")
    void theUndirectedViewAddsOppositeArcs(@ForAll long seed) {
        TestGraph graph = Graphs.any(25, seed);
        assertIs(Jobs.run(job -> graph.build(job).undirected(job)), graph.asUndirected());
    }

    @Property(seed = "1")
    void theReversedViewTurnsEachArc(@ForAll long seed) {
        TestGraph graph = Graphs.any(25, seed);
        List<Edge> turned = graph.edges().stream()
                .map(edge -> new Edge(edge.target(), edge.source(), edge.weight()))
                .toList();
        assertIs(
                Jobs.run(job -> graph.build(job).reversed(job)),
                new TestGraph(graph.nodeCount(), turned, graph.directed(), graph.weighted()));
    }

    @Property(seed = "1")
    void theSimpleViewDropsDirectionWeightsAndLoops(@ForAll long seed) {
        TestGraph graph = Graphs.any(25, seed);
        assertIs(Jobs.run(job -> graph.build(job).simple(job)), graph.simple());
    }

    @Property(seed = "1")
    void renumberingMovesEachRow(@ForAll long seed) {
        TestGraph graph = Graphs.any(25, seed).simple();
        int[] newNumber = Seeds.permutation(seed, graph.nodeCount());
        int[] order = new int[newNumber.length];
        IntStream.range(0, order.length).forEach(node -> order[newNumber[node]] = node);
        assertIs(Jobs.run(job -> graph.build(job).renumbered(order, job)), graph.renumbered(newNumber));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void aListLongEnoughToBeSplitGivesTheSameGraph(int threads) {
        TestGraph graph = Graphs.messy(400, 400_000, 1);
        for (TestGraph variant : List.of(graph, graph.asDirected().withRandomWeights(1))) {
            assertIs(Jobs.run(threads, 0, variant::build), variant);
        }
    }

    @Property(seed = "1")
    void theOrderOfParallelEdgesChangesNoBitOfTheirSum(@ForAll long seed) {
        Random random = new Random(seed);
        TestGraph graph = Graphs.messy(4, 200, seed).weighted(edge -> Math.exp(8 * random.nextGaussian()));
        Graph built = Jobs.run(graph::build);
        Graph shuffled = Jobs.run(graph.renumbered(new int[] {0, 1, 2, 3})::build);
        assertArrayEquals(
                Arrays.copyOf(built.weights(), built.arcCount()), Arrays.copyOf(shuffled.weights(), built.arcCount()));
    }

    @ParameterizedTest
    @ValueSource(doubles = {Double.MIN_VALUE, 1e-300, 1e-40, 1e40, Double.MAX_VALUE / 3})
    void extremeWeightsKeepTheirRatios(double unit) {
        Graph graph = Jobs.run(TestGraph.of(3, 0, 1, 0, 2, 0, 2).weighted(edge -> unit * edge.target())::build);
        assertThat(graph.weight(1) / graph.weight(0)).isCloseTo(4, within(1e-6f));
    }

    @Test
    void aWeightTooLightForAFloatStaysPositive() {
        Graph graph =
                Jobs.run(TestGraph.of(3, 0, 1, 0, 2).weighted(edge -> edge.target() == 1 ? 1e-300 : 1e300)::build);
        assertThat(graph.weight(0)).isPositive().isLessThan(1e-30f * graph.weight(1));
    }

    @Test
    void graphsWithoutEdgesOrNodesAreBuilt() {
        assertIs(Jobs.run(TestGraph.of(0)::build), TestGraph.of(0));
        assertIs(Jobs.run(TestGraph.of(3)::build), TestGraph.of(3));
    }

    @Test
    void aGraphPastTheLimitIsRefused() {
        GraphBuilder.checkSize(10, 2_000_000_000, true);
        assertThatThrownBy(() -> GraphBuilder.checkSize(10, 2_000_000_000, false))
                .isInstanceOf(KithException.class)
                .hasMessageContainingAll("2,000,000,000", "Project fewer");
    }

    @Test
    void groupsAreSortedAndLeaveOutNodesWithNone() {
        Groups groups = Groups.of(new int[] {3, -1, 0, 3, 2}, 4);
        assertThat(groups.members()).containsExactly(2, 4, 0, 3);
        assertThat(groups.largestFirst()).containsExactly(3, 0, 2);
    }

    private static void assertIs(Graph graph, TestGraph expected) {
        double[][] matrix = expected.matrix();
        assertThat(graph.nodeCount()).isEqualTo(matrix.length);
        assertThat(graph.isDirected()).isEqualTo(expected.directed());
        assertThat(graph.isWeighted()).isEqualTo(expected.weighted());
        int edges = 0;
        for (int node = 0; node < matrix.length; node++) {
            double[] row = matrix[node];
            int[] targets = IntStream.range(0, row.length)
                    .filter(target -> row[target] > 0)
                    .toArray();
            assertArrayEquals(
                    targets, Arrays.copyOfRange(graph.targets(), graph.offsets()[node], graph.offsets()[node + 1]));
            double[] weights = new double[row.length];
            for (int target = 0; target < row.length; target++) {
                int arc = graph.findArc(node, target);
                weights[target] = arc < 0 ? 0 : graph.weightUnit().toWeight(graph.weight(arc));
                edges += arc >= 0 && (expected.directed() || node <= target) ? 1 : 0;
            }
            assertArrayEquals(row, weights);
            assertThat(graph.weightUnit().toWeight(graph.strength(node)))
                    .isEqualTo(Arrays.stream(row).sum());
        }
        assertThat(graph.edgeCount()).isEqualTo(edges);
    }
}
