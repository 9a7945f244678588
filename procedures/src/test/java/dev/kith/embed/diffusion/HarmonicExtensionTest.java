package dev.kith.embed.diffusion;

import static dev.kith.testing.Matrices.assertClose;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.linalg.Kernels;
import dev.kith.linalg.Vectors;
import dev.kith.method.Config;
import dev.kith.method.Embedder;
import dev.kith.registry.Registry;
import dev.kith.runtime.Seeds;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import dev.kith.testing.PublicData;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HarmonicExtensionTest {
    private static final int TENTHS = 10;

    @Property(seed = "1", tries = 50)
    void newNodesSolveTheLaplaceEquationAtTheOldLength(@ForAll long seed) {
        TestGraph graph =
                Graphs.karate().renumbered(Seeds.permutation(seed, 34)).withRandomWeights(seed);
        SimpleMatrix old =
                Matrices.unitRows(Matrices.of(Matrices.random(20, 19, seed))).scale(3);
        SimpleMatrix steps =
                Matrices.stochastic(new SimpleMatrix(graph.matrix())).rows(20, 34);
        SimpleMatrix solution = SimpleMatrix.identity(14)
                .minus(steps.cols(20, 34))
                .solve(steps.cols(0, 20).mult(old));
        float[][] stored = Arrays.copyOf(Matrices.floats(old), 34);
        float[][] placed = place(graph, stored);
        assertClose(
                Arrays.copyOfRange(placed, 20, 34), Matrices.unitRows(solution).scale(3), 0.03);
        assertThat(Arrays.asList(Arrays.copyOf(placed, 20))).containsOnlyNulls();
        assertClose(Arrays.copyOf(stored, 20), old, 1e-6);
    }

    @Test
    void aChainOfAnyLengthIsReachedAndAnIslandIsNot() {
        TestGraph graph = TestGraph.of(5003, 5001, 5002);
        IntStream.range(0, 5000).forEach(node -> graph.link(node, node + 1));
        float[][] placed = place(graph, Arrays.copyOf(new float[][] {{0, 2}}, 5003));
        assertThat(placed[5000]).containsExactly(0, 2);
        assertThat(Arrays.asList(Arrays.copyOfRange(placed, 5001, 5003))).containsOnlyNulls();
    }

    @Test
    void aZeroVectorHoldsNoNeighbourBack() {
        float[][] placed = place(TestGraph.of(3, 0, 1, 1, 2), new float[][] {{0, 2}, {0, 0}, null});
        assertThat(placed[2]).containsExactly(0, 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"vicinity", "fastRP"})
    void aTenthOfCoraIsPlacedAsWellAsByRunningAgain(String name) {
        Embedder method = Registry.EMBED.find(name).orElseThrow();
        TestGraph cora = PublicData.graph("cora");
        List<String> classes =
                PublicData.rows("cora/nodes.csv").stream().map(row -> row[1]).toList();
        float[][] again = cora.run(method, Config.DEFAULTS).rows();
        long placedCount = 0;
        long lost = 0;
        for (int tenth = 0; tenth < TENTHS; tenth++) {
            int heldOut = tenth;
            IntPredicate isNew = node -> node % 10 == heldOut;
            List<TestGraph.Edge> oldEdges = cora.edges().stream()
                    .filter(edge -> !isNew.test(edge.source()) && !isNew.test(edge.target()))
                    .toList();
            float[][] stored = new TestGraph(cora.nodeCount(), oldEdges, false, false)
                    .run(method, Config.DEFAULTS)
                    .rows();
            float[][] placed = place(cora, stored);
            int[] old = IntStream.range(0, stored.length)
                    .filter(node -> stored[node] != null)
                    .toArray();
            int[] added = IntStream.range(0, stored.length)
                    .filter(isNew.and(node -> placed[node] != null))
                    .toArray();
            placedCount += added.length;
            lost += hits(added, again, old, again, classes) - hits(added, placed, old, stored, classes);
        }
        assertThat(placedCount)
                .as("all but those in small components of their own")
                .isGreaterThan(TENTHS * 255);
        assertThat((double) lost / placedCount).isLessThan(0.03);
    }

    /** The added nodes whose nearest old node has their class. */
    private static long hits(int[] added, float[][] addedRows, int[] old, float[][] oldRows, List<String> classes) {
        float[][] units = Matrices.floats(Matrices.unitRows(Matrices.of(oldRows)));
        float[] dots = new float[old.length];
        return Arrays.stream(added)
                .filter(node -> {
                    Kernels.BEST.dots(addedRows[node], units, old, old.length, dots);
                    return classes.get(old[Vectors.argMax(dots)]).equals(classes.get(node));
                })
                .count();
    }

    private static float[][] place(TestGraph graph, float[][] stored) {
        return Jobs.run(job -> HarmonicExtension.place(graph.build(job), new OldVectors(stored, job), job));
    }
}
