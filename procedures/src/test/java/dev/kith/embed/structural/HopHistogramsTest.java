package dev.kith.embed.structural;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.graph.Graph;
import dev.kith.runtime.Seeds;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;

class HopHistogramsTest {
    private static final int BINS = 12;

    @Test
    void aStarHasTheReferenceValues() {
        float[][] histograms = histograms(Graphs.star(4), new HopHistograms(2, 0.01, 1024), false);
        assertArrayEquals(padded(0.04f, 0, 1), histograms[0], 1e-7f);
        assertArrayEquals(padded(1.0003f, 0, 0.01f), histograms[1], 1e-7f);
    }

    @Test
    void aWeightedPathHasTheReferenceValues() {
        TestGraph path = TestGraph.of(3, 0, 1, 1, 2).asDirected().weighted(edge -> edge.source() + 2);
        assertArrayEquals(padded(0, 1.06f, 0.2f), histograms(path, new HopHistograms(2, 0.1, 1024), false)[0], 1e-7f);
    }

    @Property(tries = 100, seed = "1")
    void theyEqualTheDefinition(@ForAll long seed, @ForAll boolean interpolate) {
        TestGraph graph = Graphs.any(14, seed);
        int hops = Math.floorMod(seed, 4);
        float[][] histograms = histograms(graph, new HopHistograms(hops, 0.3, 1024), interpolate);
        SimpleMatrix expected = byDefinition(graph, hops, 0.3, interpolate);
        assertClose(histograms, expected, 1e-5 * expected.elementMaxAbs());
    }

    @Test
    void hubsAreExactInATree() {
        TestGraph tree = TestGraph.of(200);
        IntStream.range(1, 200).forEach(node -> tree.link(node, (int) Math.sqrt(node - 1.0)));
        TestGraph weighted = tree.withRandomWeights(1);
        assertClose(
                histograms(weighted, new HopHistograms(2, 0.1, 1), true), byDefinition(weighted, 2, 0.1, true), 1e-4);
    }

    @Test
    void behindHubsANodeCountsOncePerPathInAnyNodeOrder() {
        assertThat(histograms(Graphs.cycle(4), new HopHistograms(2, 0.5, 1), false)[0][1])
                .isEqualTo(1 + 2 * 0.5f + 2 * 0.25f);

        TestGraph graph = Graphs.messy(300, 2000, 1).withRandomWeights(1);
        int[] newNumber = Seeds.permutation(1, 300);
        float[][] before = histograms(graph, new HopHistograms(2, 0.1, 12), true);
        float[][] after = histograms(graph.renumbered(newNumber), new HopHistograms(2, 0.1, 12), true);
        IntStream.range(0, 300).forEach(node -> assertArrayEquals(before[node], after[newNumber[node]]));
    }

    @Test
    void aHopelessSearchIsRefused() {
        assertThatThrownBy(() -> histograms(Graphs.star(400_000), new HopHistograms(2, 0.1, 500_000), false))
                .hasMessageContaining("Lower maxHops or hubDegree");
    }

    private static float[] padded(float... values) {
        return Arrays.copyOf(values, BINS);
    }

    private static float[][] histograms(TestGraph test, HopHistograms search, boolean interpolate) {
        return Jobs.run(job -> {
            Graph graph = test.build(job);
            Graph reversed = graph.reversed(job);
            double unit = graph.weightUnit().toWeight(1);
            float[] degrees = Feature.values(
                    graph,
                    job,
                    node -> unit * (graph.strength(node) + (test.directed() ? reversed.strength(node) : 0)));
            return search.of(graph, DegreeBins.of(degrees, BINS, interpolate, job), 1 / unit, job);
        });
    }

    /** The heaviest walk of k steps is a shortest path wherever no shorter walk arrives. */
    private static SimpleMatrix byDefinition(TestGraph graph, int hops, double discount, boolean interpolate) {
        SimpleMatrix a = new SimpleMatrix(graph.matrix());
        int n = graph.nodeCount();
        SimpleMatrix counted = SimpleMatrix.identity(n);
        SimpleMatrix walks = SimpleMatrix.identity(n);
        for (int hop = 1; hop <= hops; hop++) {
            SimpleMatrix shorter = walks;
            SimpleMatrix longer = a.elementOp((int u, int v, double old) -> IntStream.range(0, n)
                    .mapToDouble(via -> discount * shorter.get(u, via) * a.get(via, v))
                    .max()
                    .orElseThrow());
            counted = counted.elementOp((int u, int v, double old) -> old > 0 ? old : longer.get(u, v));
            walks = longer;
        }
        return counted.mult(new SimpleMatrix(n, BINS).elementOp((int v, int bin, double zero) -> {
            double degree = a.getRow(v).elementSum()
                    + (graph.directed() ? a.getColumn(v).elementSum() : 0);
            double log = Math.log(Math.max(1, degree)) / Math.log(2);
            return degree == 0 ? 0 : Math.max(0, 1 - Math.abs(bin - (interpolate ? log : Math.floor(log + 1e-9))));
        }));
    }
}
