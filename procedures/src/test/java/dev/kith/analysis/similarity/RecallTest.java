package dev.kith.analysis.similarity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.analysis.similarity.SimilarNodes.Metric;
import dev.kith.linalg.Ranking;
import dev.kith.linalg.Vectors;
import dev.kith.testing.Jobs;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recall@10 on inputs that are too large for an exact scan by default, and on which the index alone has too little. */
class RecallTest {
    private static final int TOP_K = 10;
    private static final int NODE_COUNT = 12_000;
    private static final int WIDTH = 48;
    private static final int[] ALL_NODES = IntStream.range(0, NODE_COUNT).toArray();
    private static final int[] SOURCES = Arrays.copyOf(ALL_NODES, 4000);

    /** A rank of 14 needs a wider search, and one of 48 an exact scan. */
    @ParameterizedTest
    @CsvSource({"COSINE,14", "COSINE,48", "DICE,48"})
    void recallHoldsOnUnclusteredVectorsAtAnyConcurrency(Metric metric, int rank) {
        float[][] vectors = generateVectors(NODE_COUNT, rank);
        SimilarNodes search = new SimilarNodes(metric, TOP_K);

        Ranking found = Jobs.run(1, 42, job -> search.find(vectors, WIDTH, SOURCES, ALL_NODES, job));
        Ranking parallel = Jobs.run(3, 42, job -> search.find(vectors, WIDTH, SOURCES, ALL_NODES, job));
        Ranking exact = Jobs.run(job -> search.find(vectors, WIDTH, SOURCES, ALL_NODES, true, job));

        assertArrayEquals(getIds(found), getIds(parallel));
        long hits = Arrays.stream(SOURCES)
                .mapToLong(source -> Arrays.stream(exact.ids(source))
                        .filter(node -> found.contains(source, node))
                        .count())
                .sum();
        assertThat((double) hits / (TOP_K * SOURCES.length)).isGreaterThanOrEqualTo(0.95);
    }

    @Test
    void exactScanAgreesWithSortingOnDuplicatesZerosAndExtremeLengths() {
        float[][] vectors = generateVectors(300, 3);
        for (int node = 0; node < vectors.length; node++) {
            switch (node % 10) {
                case 1 -> vectors[node] = vectors[0];
                case 2 -> Arrays.fill(vectors[node], 0);
                case 3 -> Vectors.scale(vectors[node], 1e37f);
                case 4 -> Vectors.scale(vectors[node], 1e-40f);
                case 5 -> Arrays.fill(vectors[node], 3, WIDTH, 1000);
                case 6 -> vectors[node] = null;
                default -> {}
            }
        }
        int[] nodes = Arrays.copyOf(ALL_NODES, vectors.length);

        Ranking found = Jobs.run(job -> new SimilarNodes(Metric.DICE, TOP_K).find(vectors, WIDTH, nodes, nodes, job));

        for (int source : nodes) {
            int[] expected = Arrays.stream(nodes)
                    .filter(node -> node != source && vectors[node] != null && vectors[source] != null)
                    .boxed()
                    .sorted(Comparator.comparingDouble(node -> -computeDice(vectors[source], vectors[node])))
                    .limit(TOP_K)
                    .mapToInt(node -> node)
                    .toArray();
            assertArrayEquals(expected, found.ids(source), "source " + source);
        }
    }

    private static float computeDice(float[] a, float[] b) {
        float[] origin = new float[WIDTH];
        double lengths = Vectors.squaredDistance(a, origin) + Vectors.squaredDistance(b, origin);
        return lengths == 0 ? 1 : (float) (1 - Vectors.squaredDistance(a, b) / lengths);
    }

    /** Gaussian in the first {@code rank} columns, and zero in the others. */
    private static float[][] generateVectors(int count, int rank) {
        Random random = new Random(1);
        float[][] vectors = new float[count][WIDTH];
        for (float[] vector : vectors) {
            for (int column = 0; column < rank; column++) {
                vector[column] = (float) random.nextGaussian();
            }
        }
        return vectors;
    }

    private static int[][] getIds(Ranking ranking) {
        return IntStream.range(0, ranking.rows()).mapToObj(ranking::ids).toArray(int[][]::new);
    }
}
