package dev.kith.community;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.graph.Graph;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CutTest {
    private static final TestGraph TRIANGLES = TestGraph.of(6, 0, 1, 0, 2, 1, 2, 3, 4, 3, 5, 4, 5, 2, 3);
    private static final int[] HALVES = {0, 0, 0, 1, 1, 1};

    @Test
    void twoTrianglesHaveTheirKnownFigures() {
        List<Cut> cuts = cuts(TRIANGLES, HALVES, 2);
        assertThat(cuts).containsOnly(new Cut(1, 7, 7));
        assertThat(cuts.get(0).conductance()).hasValue(1.0 / 7);
        assertThat(Cut.normalized(cuts)).isEqualTo(2.0 / 7);
    }

    @ParameterizedTest
    @CsvSource({
        "1,false,0.857143",
        "2,false,0.761905",
        "3,false,0.666667",
        "1,true,0.928571",
        "2,true,0.869048",
        "3,true,0.815476"
    })
    void walksStayInATriangleWithTheKnownProbability(int steps, boolean lazy, double expected) {
        assertThat(staying(new Staying(steps, lazy), TRIANGLES, HALVES, 2))
                .containsExactly(new double[] {expected, expected}, within(1e-6));
    }

    @Test
    void aComponentHasConductanceZeroAndASideWithoutVolumeHasNone() {
        TestGraph graph = Graphs.karate().beside(TestGraph.of(1)).weighted(edge -> Math.pow(10.1, -edge.target()));
        int[] groups = new int[35];
        groups[34] = 1;
        assertThat(cuts(graph, groups, 2)).allMatch(cut -> cut.conductance().isEmpty());
        assertThat(cuts(TestGraph.of(4, 0, 1, 2, 3), new int[] {0, 0, -1, -1}, 1)
                        .get(0)
                        .conductance())
                .hasValue(0);
    }

    @Property(tries = 300, seed = "1")
    void cutsAndWalksAgreeWithTheirDefinitionsAndTheBoundHolds(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 9) int steps, @ForAll boolean lazy) {
        TestGraph graph = Graphs.any(20, seed);
        int[] groups = new Random(seed).ints(graph.nodeCount(), -1, 3).toArray();
        Definitions slow = new Definitions(graph);
        Staying walk = new Staying(steps, lazy);
        List<Cut> cuts = cuts(graph, groups, 3);
        double[] staying = staying(walk, graph, groups, 3);

        slow.nodes()
                .map(node -> groups[node])
                .filter(group -> group >= 0)
                .distinct()
                .forEach(group -> {
                    IntPredicate inside = node -> groups[node] == group;
                    assertThat(cuts.get(group)).isEqualTo(slow.cut(inside));
                    double[] mass = slow.start(inside);
                    for (int step = 0; step < steps; step++) {
                        double[] moved = slow.step(mass);
                        Arrays.setAll(
                                mass,
                                node -> !inside.test(node) ? 0 : lazy ? (mass[node] + moved[node]) / 2 : moved[node]);
                    }
                    assertThat(staying[group]).isCloseTo(Arrays.stream(mass).sum(), within(1e-12));
                    cuts.get(group)
                            .escape()
                            .ifPresent(escape -> assertThat(walk.bound(escape)).isLessThan(staying[group] + 1e-12));
                });
    }

    @Property(tries = 100, seed = "1")
    void aGraphsVolumeIsTwiceTheWeightOfItsEdges(@ForAll long seed) {
        TestGraph graph = Graphs.any(20, seed);
        double[][] a = graph.matrix();
        double expected = 0;
        for (int u = 0; u < a.length; u++) {
            for (int v = graph.directed() ? 0 : u; v < a.length; v++) {
                expected += 2 * a[u][v];
            }
        }
        Graph built = Jobs.run(graph::build);
        assertThat(built.weightUnit().toWeight(built.volume())).isEqualTo(expected);
    }

    private static List<Cut> cuts(TestGraph graph, int[] groups, int count) {
        return Jobs.run(job -> Cut.ofGroups(graph.build(job).undirected(job), groups, count, job));
    }

    private static double[] staying(Staying walk, TestGraph graph, int[] groups, int count) {
        return Jobs.run(job -> walk.probabilities(graph.build(job).undirected(job), groups, count, job));
    }
}
