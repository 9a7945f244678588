package dev.kith.embed.edge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.embed.factorization.Vicinity;
import dev.kith.graph.Edges;
import dev.kith.graph.Features;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Embedding;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EdgeEmbeddingsTest {
    @Test
    void edgesAreTheLinkedPairsInOrder() {
        for (int seed = 0; seed < 20; seed++) {
            TestGraph graph = Graphs.messy(15, 50, seed).withRandomWeights(seed).asDirected();
            Edges edges = Jobs.run(job -> Edges.of(graph.build(job), job));
            double[][] a = graph.asUndirected().matrix();
            int next = 0;
            for (int u = 0; u < a.length; u++) {
                for (int v = u; v < a.length; v++) {
                    int expected = u < v && a[u][v] > 0 ? next++ : Edges.NONE;
                    assertThat(edges.between(u, v)).isEqualTo(expected).isEqualTo(edges.between(v, u));
                    if (expected != Edges.NONE) {
                        assertThat(edges.graph().weightUnit().toWeight(edges.weight(expected)))
                                .isEqualTo(a[u][v]);
                    }
                }
            }
            assertThat(edges.count()).isEqualTo(next);
        }
    }

    @Test
    void orbitsOfTheKarateClubAreThePublishedOnes() {
        Embedding result =
                Graphs.karate().run(new EdgeOrbitVectors(), Config.DEFAULTS.with(EdgeOrbitVectors.RAW, true));

        assertThat(result.counts()[0]).containsExactly(9, 7, 11, 7, 24, 1, 4, 6, 61, 2, 16, 5);
        assertThat(IntStream.range(0, 12)
                        .mapToLong(orbit -> Arrays.stream(result.counts())
                                .mapToLong(row -> row[orbit])
                                .sum()))
                .containsExactly(786L, 135L, 1362L, 681L, 3294L, 144L, 452L, 452L, 904L, 340L, 85L, 66L);
        assertThat(result.rows()[0][0]).isEqualTo((float) Math.log(10));
    }

    @Test
    void everyRecursiveFeatureIsWhatItsNameSaysOnTheLineGraph() {
        for (int seed = 0; seed < 10; seed++) {
            TestGraph graph = Graphs.messy(16, 40, seed).withRandomWeights(seed);
            Embedding result = graph.run(new EdgeReFeX(), Config.DEFAULTS);
            LineGraph twin = LineGraph.of(graph);

            assertThat(result.featureNames()).anyMatch(name -> name.startsWith("max("));
            for (int k = 0; k < result.dimension(); k++) {
                String name = result.featureNames().get(k);
                double[] expected = twin.feature(name);
                for (int edge = 0; edge < expected.length; edge++) {
                    assertThat((double) result.rows()[edge][k])
                            .as(name)
                            .isCloseTo(Math.log1p(expected[edge]), within(1e-5));
                }
            }
        }
    }

    @Test
    void aStarWhoseLineGraphHasBillionsOfEdgesGivesOneVector() {
        Embedding result = Graphs.star(100_000).run(new EdgeReFeX(), Config.DEFAULTS);

        assertThat(result.dimension()).isEqualTo(5);
        assertThat(Arrays.stream(result.rows()).allMatch(row -> Arrays.equals(row, result.rows()[0])))
                .isTrue();
    }

    @Test
    void operatorsCombineTheEndsAndKeepZeroVectors() {
        float[][] ends = {{1, -2}, {3, 4}, {3, 4}, null};

        assertThat(combined(EndVectors.Operator.HADAMARD, ends)).isEqualTo(new float[][] {{3, -8}, {9, 16}, null});
        assertThat(combined(EndVectors.Operator.MEAN, ends)).isEqualTo(new float[][] {{2, 1}, {3, 4}, null});
        assertThat(combined(EndVectors.Operator.L1, ends)).isEqualTo(new float[][] {{2, 6}, {0, 0}, null});
        assertThat(combined(EndVectors.Operator.L2, ends)).isEqualTo(new float[][] {{4, 36}, {0, 0}, null});
    }

    @Test
    void operatorsRefuseToOverflowOrToGiveNothing() {
        float[] huge = {1e30f, 1};

        assertThatThrownBy(() -> combined(EndVectors.Operator.HADAMARD, new float[][] {huge, huge, huge, huge}))
                .hasMessageContaining("overflowed");
        assertThatThrownBy(() -> combined(EndVectors.Operator.MEAN, new float[][] {huge, null, huge, null}))
                .hasMessageContaining("both ends");
    }

    private static float[][] combined(EndVectors.Operator operator, float[][] ends) {
        return TestGraph.of(4, 0, 1, 1, 2, 2, 3)
                .run(
                        new EndVectors(operator, kind -> new Vicinity()),
                        Config.DEFAULTS.with(CommonKeys.EMBEDDING_PROPERTY, "v"),
                        new Features(List.of("v[0]", "v[1]"), ends))
                .rows();
    }

    /** Works a feature out from its name, over every pair of edges. */
    private record LineGraph(double[][] weights, double[][] a, List<int[]> pairs) {
        static LineGraph of(TestGraph graph) {
            double[][] a = graph.simple().matrix();
            List<int[]> pairs = new ArrayList<>();
            for (int u = 0; u < a.length; u++) {
                for (int v = u; v < a.length; v++) {
                    if (a[u][v] > 0) {
                        pairs.add(new int[] {u, v});
                    }
                }
            }
            double median = graph.computeMedianWeight();
            return new LineGraph(graph.weighted(edge -> edge.weight() / median).matrix(), a, pairs);
        }

        double[] feature(String name) {
            int open = name.indexOf('(');
            if (open < 0) {
                return pairs.stream()
                        .mapToDouble(pair -> base(name, pair[0], pair[1]))
                        .toArray();
            }
            double[] parent = feature(name.substring(open + 1, name.length() - 1));
            return pairs.stream()
                    .map(pair -> IntStream.range(0, parent.length)
                            .filter(other -> IntStream.concat(Arrays.stream(pair), Arrays.stream(pairs.get(other)))
                                            .distinct()
                                            .count()
                                    == 3)
                            .mapToDouble(other -> parent[other])
                            .summaryStatistics())
                    .mapToDouble(adjacent -> switch (name.substring(0, open)) {
                        case "sum" -> adjacent.getSum();
                        case "mean" -> adjacent.getAverage();
                        default -> Math.max(0, adjacent.getMax());
                    })
                    .toArray();
        }

        private double base(String name, int u, int v) {
            double triangles = 0;
            double cycles = 0;
            double cliques = 0;
            for (int x = 0; x < a.length; x++) {
                triangles += a[u][x] * a[v][x];
                for (int y = 0; y < a.length; y++) {
                    double closed = x == v || y == u ? 0 : a[u][x] * a[x][y] * a[y][v];
                    cycles += closed * (1 - a[u][y]) * (1 - a[v][x]);
                    cliques += closed * a[u][y] * a[v][x] / 2;
                }
            }
            return switch (name) {
                case "smallerDegree" ->
                    Math.min(Arrays.stream(a[u]).sum(), Arrays.stream(a[v]).sum());
                case "largerDegree" ->
                    Math.max(Arrays.stream(a[u]).sum(), Arrays.stream(a[v]).sum());
                case "triangles" -> triangles;
                case "fourCycles" -> cycles;
                case "fourCliques" -> cliques;
                default -> weights[u][v];
            };
        }
    }
}
