package dev.kith.embed.structural;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.graph.Features;
import dev.kith.graph.Graph;
import dev.kith.method.Config;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.List;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;

class MultiLensTest {
    private static final int BASE = 4;
    private static final Config FULL_RANK =
            Config.DEFAULTS.with(MultiLens.LOG_BASE, BASE).with(MultiLens.DIMENSION, 120);

    @Test
    void theOperatorsAreThoseOfThePaperWithATrueMinimum() {
        Graph fan = Jobs.run(Graphs.star(3).asDirected()::build);
        float[][] features = {{4}, {2}, {3}, {7}};
        assertArrayEquals(new float[] {4, 14 / 3f, 12, 7, 2, 6, 14}, MultiLens.operators(fan, features, 0));
        assertThat(MultiLens.operators(fan, features, 1)).containsOnly(0);
    }

    @Test
    void binsAreExactAtPowersOfTheBase() {
        assertThat(ContextHistograms.positions(
                        new float[] {0, 0.5f, 2.9f, 3, Math.nextDown(243f), 243, Float.MAX_VALUE}, 3, false))
                .containsExactly(0, 0, 0, 64, 4 * 64, 5 * 64, 63 * 64);
    }

    @Test
    void atFullRankDotProductsAreThoseOfTheHistograms() {
        for (TestGraph graph : List.of(Graphs.karate(), Graphs.karate().asDirected(), Graphs.messy(25, 60, 1))) {
            SimpleMatrix expected = new SimpleMatrix(graph.nodeCount(), graph.nodeCount());
            for (int level = 0; level <= 2; level++) {
                expected = expected.plus(Matrices.gram(histograms(graph, level)));
            }
            SimpleMatrix actual = Matrices.gram(
                    Matrices.of(graph.run(new MultiLens(), FULL_RANK).rows()));
            assertClose(actual, expected, 1e-4 * actual.elementMaxAbs());
        }
    }

    @Test
    void aNarrowVectorKeepsTheStrongestDirections() {
        TestGraph graph = Graphs.messy(60, 500, 1);
        Config config = FULL_RANK.with(MultiLens.DIMENSION, 2).with(MultiLens.MAX_LEVEL, 0);
        assertClose(
                Matrices.gram(Matrices.of(graph.run(new MultiLens(), config).rows())),
                Matrices.gram(Matrices.leftFactor(histograms(graph, 0), 2, 1)),
                1e-3);
    }

    @Test
    void labelsTellTheNodesOfACycleApart() {
        float[][] rows = labelledCycle("Red");
        assertThat(Scores.distinct(rows)).isEqualTo(2);
        assertThat(rows[11]).isEqualTo(rows[1]).isNotEqualTo(rows[2]);
        assertThatThrownBy(() -> labelledCycle("Rad")).hasMessageContaining("Did you mean 'Red'?");
    }

    private static float[][] labelledCycle(String typeLabel) {
        return Jobs.run(job -> new MultiLens()
                .run(
                        TestGraph.input(Graphs.cycle(12).build(job), Features.none(12))
                                .labelled(node -> node == 0 ? "Red" : "Blue"),
                        Config.DEFAULTS.with(MultiLens.TYPE_LABELS, typeLabel),
                        job)
                .rows());
    }

    private static double share(float value, int bin) {
        double position = Math.floor(64 * Math.log(Math.max(1, value)) / Math.log(BASE) + 1e-9) / 64;
        return Math.max(0, 1 - Math.abs(position - bin));
    }

    /** The dense Y of one level. */
    private static SimpleMatrix histograms(TestGraph graph, int level) {
        int n = graph.nodeCount();
        SimpleMatrix a = new SimpleMatrix(graph.matrix());
        Graph built = Jobs.run(graph::build);
        float[][] features = new float[n][];
        Arrays.setAll(features, node -> {
            float out = (float) a.getRow(node).elementSum();
            float in = (float) a.getColumn(node).elementSum();
            return graph.directed() ? new float[] {out, in, out + in} : new float[] {out};
        });
        for (int round = 0; round < level; round++) {
            float[][] before = features.clone();
            Arrays.setAll(features, node -> MultiLens.operators(built, before, node));
        }
        int bins = 64;
        SimpleMatrix oneHot = new SimpleMatrix(n, bins * features[0].length)
                .elementOp((int node, int column, double zero) -> share(features[node][column / bins], column % bins));
        SimpleMatrix context = a.elementOp((int u, int v, double value) -> u == v ? 1 : value);
        SimpleMatrix counts = context.mult(oneHot);
        return (graph.directed() ? counts.concatColumns(context.transpose().mult(oneHot)) : counts)
                .elementOp((int node, int column, double count) -> Math.log1p(count));
    }
}
