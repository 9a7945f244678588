package dev.kith.embed.structural;

import dev.kith.linalg.Dense;
import dev.kith.linalg.RowSample;
import dev.kith.linalg.Vectors;
import dev.kith.model.Model;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import it.unimi.dsi.fastutil.floats.FloatArrays;
import it.unimi.dsi.fastutil.objects.Object2IntOpenCustomHashMap;
import java.util.ArrayList;
import java.util.List;

/**
 * Nodes sorted into types by the {@link LogBins} of their features. A model keeps the bins and the types. A node whose
 * tuple of bins is no type, being new or one too many, takes the nearest type.
 *
 * @param tuples the bins of each type
 */
record NodeTypes(float[][] tuples, int[] ofNode) {
    static long bytes(long nodes, int width, int maxTypes, int threads) {
        long types = most(maxTypes, width);
        return Bytes.matrix(nodes, width)
                + (48L + width + 8L * threads) * nodes
                + RowSample.bytes(nodes)
                + Bytes.matrix(width + 1 + 2L * threads * Dense.BLOCK, types + width);
    }

    /** A sample of the tuples is joined by the highest in each feature. */
    static int most(int maxTypes, int width) {
        return maxTypes + width;
    }

    /** Takes a column of values for each feature. */
    static NodeTypes of(float[][] columns, double binFraction, int maxTypes, Model model, Job job) {
        int width = columns.length;
        float[][] tops = model.matrix("tops", width, Model.ANY, () -> {
            float[][] learned = new float[width][];
            job.forEachPart(width, (worker, k) -> learned[k] = LogBins.tops(columns[k], binFraction));
            return learned;
        });
        byte[][] bins = new byte[width][];
        job.forEachPart(width, (worker, k) -> bins[k] = LogBins.of(columns[k], tops[k]));

        int[] ofNode = new int[columns[0].length];
        float[][] distinct = distinctTuples(bins, ofNode, job);
        float[][] tuples = model.rows(
                "types",
                most(maxTypes, width),
                width,
                () -> RowSample.thin(RowSample.shuffle(distinct, job.seed(), job), maxTypes, job));
        int[] nearest = nearest(distinct, tuples, job);
        for (int node = 0; node < ofNode.length; node++) {
            ofNode[node] = nearest[ofNode[node]];
        }
        return new NodeTypes(tuples, ofNode);
    }

    int count() {
        return tuples.length;
    }

    /** Also sets where each node's tuple is. */
    @SuppressWarnings("UndefinedEquals") // HASH_STRATEGY compares arrays by content.
    private static float[][] distinctTuples(byte[][] bins, int[] positions, Job job) {
        Object2IntOpenCustomHashMap<float[]> seen = new Object2IntOpenCustomHashMap<>(FloatArrays.HASH_STRATEGY);
        List<float[]> distinct = new ArrayList<>();
        for (int node = 0; node < positions.length; node++) {
            job.checkEvery(node);
            float[] tuple = new float[bins.length];
            for (int k = 0; k < tuple.length; k++) {
                tuple[k] = bins[k][node];
            }
            positions[node] = seen.computeIfAbsent(tuple, unseen -> {
                distinct.add(tuple);
                return distinct.size() - 1;
            });
        }
        return distinct.toArray(float[][]::new);
    }

    /** The nearest type t to x has the highest 2·x·t − t·t, which is one dense product. */
    private static int[] nearest(float[][] rows, float[][] types, Job job) {
        int width = Dense.width(types);
        float[][] scores = new float[width + 1][types.length];
        for (int type = 0; type < types.length; type++) {
            for (int k = 0; k < width; k++) {
                scores[k][type] = 2 * types[type][k];
            }
            scores[width][type] = -Vectors.dot(types[type], types[type]);
        }
        int[] nearest = new int[rows.length];
        Dense.RowSource withOne = (row, scratch) -> {
            System.arraycopy(rows[row], 0, scratch, 0, width);
            scratch[width] = 1;
            return scratch;
        };
        Dense.multiply(rows.length, withOne, scores, job, (row, product) -> nearest[row] = Vectors.argMax(product));
        return nearest;
    }
}
