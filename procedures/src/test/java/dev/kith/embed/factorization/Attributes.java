package dev.kith.embed.factorization;

import dev.kith.graph.Features;
import dev.kith.linalg.Dense;
import dev.kith.testing.Matrices;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/** Features for the tests of the methods that factorize them. */
final class Attributes {
    private Attributes() {}

    static Features of(float[][] rows) {
        return new Features(
                IntStream.range(0, Dense.width(rows)).mapToObj(k -> "f" + k).toList(), rows);
    }

    /** A node has a word of its class with the first chance, and any other with the second. */
    static float[][] words(int[] classes, int vocabulary, double own, double other) {
        int classCount = Arrays.stream(classes).max().orElseThrow() + 1;
        Random random = new Random(1);
        float[][] rows = new float[classes.length][vocabulary];
        for (int node = 0; node < rows.length; node++) {
            for (int word = 0; word < vocabulary; word++) {
                rows[node][word] = random.nextDouble() < (word % classCount == classes[node] ? own : other) ? 1 : 0;
            }
        }
        return rows;
    }

    /** Six columns, scaled by up to 10³⁷ either way, moved and negated. */
    static float[][] inOtherUnits(float[][] rows) {
        float[] factors = {1e37f, 1e-30f, -1, 1000, -1e20f, 1};
        float[] origins = {0, 0, 0, 1e6f, 3e20f, -273};
        float[][] result = Matrices.copy(rows);
        for (float[] row : result) {
            for (int k = 0; k < row.length; k++) {
                row[k] = origins[k] + factors[k] * row[k];
            }
        }
        return result;
    }
}
