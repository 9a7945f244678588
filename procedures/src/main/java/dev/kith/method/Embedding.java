package dev.kith.method;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A vector for each node.
 *
 * @param rows null for a node that the method cannot embed; for a community method, a zero row means the same
 * @param featureNames a name for each column, or none if columns have no meaning of their own
 * @param counts exact integers to hand out in place of the rows, where the user asked for them
 */
public record Embedding(
        int dimension, float[] @Nullable [] rows, List<String> featureNames, long @Nullable [][] counts) {
    public static Embedding of(int dimension, float[] @Nullable [] rows) {
        return new Embedding(dimension, rows, List.of(), null);
    }

    public static Embedding named(List<String> featureNames, float[][] rows) {
        return new Embedding(featureNames.size(), rows, featureNames, null);
    }
}
