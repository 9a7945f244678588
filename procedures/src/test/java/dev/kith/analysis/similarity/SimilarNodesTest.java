package dev.kith.analysis.similarity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.analysis.similarity.SimilarNodes.Metric;
import dev.kith.embed.structural.Orbits;
import dev.kith.embed.structural.Signature;
import dev.kith.graph.Graph;
import dev.kith.linalg.Ranking;
import dev.kith.method.Config;
import dev.kith.testing.Jobs;
import dev.kith.testing.PublicData;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SimilarNodesTest {
    @ParameterizedTest
    @EnumSource(Metric.class)
    void ranksAsTheDefinitionDoes(Metric metric) {
        float[][] vectors = randomVectors(300);
        vectors[4] = null;
        int[] even = IntStream.range(0, 150).map(i -> 2 * i).toArray();
        Ranking similar =
                Jobs.run(job -> new SimilarNodes(metric, 7).find(vectors, 8, new int[] {4, 10, 11}, even, job));

        assertThat(similar.size(0)).isZero();
        for (int row = 1; row <= 2; row++) {
            int source = 9 + row;
            List<Integer> expected = Arrays.stream(even)
                    .filter(node -> node != source && node != 4)
                    .boxed()
                    .sorted(Comparator.comparingDouble(node -> -similarity(metric, vectors[source], vectors[node])))
                    .limit(7)
                    .toList();
            assertThat(ids(similar, row)).isEqualTo(expected);
            assertThat((double) similar.value(row, 0))
                    .isCloseTo(similarity(metric, vectors[source], vectors[expected.get(0)]), within(1e-6));
        }
    }

    @Test
    void theShortlistHoldsNearlyAllOfTheBest() {
        float[][] vectors = randomVectors(500);
        int[] all = IntStream.range(0, vectors.length).toArray();
        SimilarNodes search = new SimilarNodes(Metric.DICE, 5);
        Ranking exact = Jobs.run(job -> search.find(vectors, 8, all, all, true, job));
        Ranking quick = Jobs.run(job -> search.find(vectors, 8, all, all, false, job));

        assertThat(Arrays.stream(all).filter(node -> ids(exact, node).equals(ids(quick, node))))
                .hasSizeGreaterThan(475);
    }

    @Test
    void zerosAreLikeEachOtherByDiceAndMissingByCosine() {
        float[][] vectors = {{0, 0}, {3e38f, 3e38f}, {0, 0}, {3e38f, 0}};
        int[] all = {0, 1, 2, 3};
        Ranking dice = Jobs.run(job -> new SimilarNodes(Metric.DICE, 3).find(vectors, 2, all, all, job));
        Ranking cosine = Jobs.run(job -> new SimilarNodes(Metric.COSINE, 3).find(vectors, 2, all, all, job));

        assertThat(ids(dice, 0)).containsExactly(2, 1, 3);
        assertThat(List.of(dice.value(0, 0), dice.value(0, 1), dice.value(1, 0)))
                .containsExactly(1f, 0f, 2f / 3);
        assertThat(ids(cosine, 0)).isEmpty();
        assertThat(ids(cosine, 1)).containsExactly(3);
    }

    @Test
    void airportsLikeAHubAreHubs() {
        TestGraph airports = PublicData.graph("airports-usa");
        Graph graph = Jobs.run(airports::build);
        int[] byDegree = IntStream.range(0, graph.nodeCount())
                .boxed()
                .sorted(Comparator.comparingDouble(node -> -graph.degree(node)))
                .mapToInt(node -> node)
                .toArray();
        int[] hubs = Arrays.copyOf(byDegree, 10);
        float[][] logCounts = airports.run(new Orbits(), Config.DEFAULTS).rows();
        float[][] counts = new float[logCounts.length][15];
        for (int node = 0; node < counts.length; node++) {
            for (int orbit = 0; orbit < 15; orbit++) {
                counts[node][orbit] = (float) Math.expm1(logCounts[node][orbit]);
            }
        }

        for (float[][] vectors :
                List.of(airports.run(new Signature(), Config.DEFAULTS).rows(), logCounts, counts)) {
            Ranking similar = Jobs.run(
                    job -> new SimilarNodes(Metric.DICE, 5).find(vectors, vectors[0].length, hubs, byDegree, job));
            for (int hub = 0; hub < hubs.length; hub++) {
                assertThat(ids(similar, hub))
                        .hasSize(5)
                        .allMatch(node -> graph.degree(node) >= graph.degree(byDegree[byDegree.length / 20]));
            }
        }
    }

    private static float[][] randomVectors(int count) {
        Random random = new Random(1);
        float[][] vectors = new float[count][8];
        for (float[] vector : vectors) {
            for (int k = 0; k < vector.length; k++) {
                vector[k] = (float) random.nextGaussian();
            }
        }
        return vectors;
    }

    private static double similarity(Metric metric, float[] a, float[] b) {
        return dot(a, b) / (metric == Metric.DICE ? (dot(a, a) + dot(b, b)) / 2 : Math.sqrt(dot(a, a) * dot(b, b)));
    }

    private static double dot(float[] a, float[] b) {
        return IntStream.range(0, a.length)
                .mapToDouble(k -> (double) a[k] * b[k])
                .sum();
    }

    private static List<Integer> ids(Ranking ranking, int row) {
        return IntStream.range(0, ranking.size(row))
                .mapToObj(rank -> ranking.id(row, rank))
                .toList();
    }

    @Test
    void moreCandidatesThanAnArrayHoldsAreRefusedBeforeAnyWork() {
        assertThatThrownBy(() -> new SimilarNodes(SimilarNodes.Metric.DICE, 300).bytes(5_000_000, 5_000_000, 128, 2))
                .hasMessageContaining("Ask for fewer");
    }
}
