package dev.kith.embed.factorization;

import dev.kith.linalg.Dense;
import dev.kith.linalg.Rotation;
import dev.kith.linalg.Vectors;
import dev.kith.method.Embedding;
import dev.kith.runtime.Job;
import java.util.Arrays;

/**
 * Rotates the factors of a graph that has few nodes for the embedding dimension. Time O(n·d·log d).
 *
 * <p>The columns of a factorization are orthogonal, and their norms tell structure from noise. A classifier that
 * standardizes columns discards the norms. As d approaches n, that leaves an orthogonal matrix, in which all pairs of
 * rows are equally far apart. After a {@link Rotation} every column has about the same variance, so standardizing
 * changes little. Dot products and distances are the same with and without it.
 */
final class ColumnMixing {
    /** The usual minimum of observations per predictor of a linear model. From there on, the factors stay as they are. */
    private static final int MIN_NODES_PER_COLUMN = 10;

    /** Up to this dimension, columns are read one by one, as coordinates or as a Fiedler vector. */
    private static final int MAX_PLOT_DIMENSION = 3;

    private ColumnMixing() {}

    /** Pads {@code factors} to {@code dimension} columns and, if few rows are non-zero, rotates whole rows. */
    static Embedding toEmbedding(float[][] factors, int dimension, Job job) {
        float[][] rows = Dense.pad(factors, dimension);
        mixBlocksIfSmall(rows, new int[] {dimension}, job);
        return Embedding.of(dimension, rows);
    }

    /**
     * Rotates each of the consecutive blocks of {@code blockWidths} columns, if few rows are non-zero. Blocks of equal
     * width get the same rotation, so dot products between blocks are also preserved.
     */
    static void mixBlocksIfSmall(float[][] rows, int[] blockWidths, Job job) {
        if (!isSmall(rows, Arrays.stream(blockWidths).sum())) {
            return;
        }
        int offset = 0;
        for (int width : blockWidths) {
            if (width > 0) {
                rotateBlock(rows, offset, width, job);
            }
            offset += width;
        }
    }

    /** Whether the rows are too few for {@code columnCount}. Zero rows, those of isolated nodes, do not count. */
    static boolean isSmall(float[][] rows, int columnCount) {
        long minRowCount = (long) MIN_NODES_PER_COLUMN * columnCount;
        return columnCount > MAX_PLOT_DIMENSION
                && Arrays.stream(rows)
                                .filter(row -> Vectors.length(row) > 0)
                                .limit(minRowCount)
                                .count()
                        < minRowCount;
    }

    private static void rotateBlock(float[][] rows, int offset, int width, Job job) {
        Rotation rotation = new Rotation(width);
        job.forEach(rows.length, 8L * width, (worker, from, to) -> {
            float[] block = new float[width];
            for (int node = from; node < to; node++) {
                System.arraycopy(rows[node], offset, block, 0, width);
                rotation.apply(block);
                System.arraycopy(block, 0, rows[node], offset, width);
            }
        });
    }
}
