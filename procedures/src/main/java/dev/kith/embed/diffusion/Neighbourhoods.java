package dev.kith.embed.diffusion;

import dev.kith.linalg.SparseRows;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Samples what a batch of nodes sees through the layers of a network, so that a step costs the same on any graph.
 *
 * <p>A row of the diffusion matrix that fits the sample size is taken whole. A longer one is read at evenly spaced
 * points of its running sum, from a random start. Each entry is thus drawn in proportion to its value, and the sampled
 * matrix has the true one as its mean.
 */
final class Neighbourhoods {
    /**
     * @param nodes whose features the first layer reads
     * @param mixes for each layer, a row for each of its outputs and a column for each of its inputs; the nodes of the
     *     outputs come first among the inputs
     */
    record Sample(int[] nodes, List<SparseRows> mixes) {}

    private static final int ABSENT = -1;

    private final SparseRows matrix;
    private final List<Integer> sampleSizes;
    private final float[] runningSums;
    private final int[] positions;
    private final Job job;

    /** {@code sampleSizes} has one for each layer, from the first. */
    Neighbourhoods(SparseRows matrix, List<Integer> sampleSizes, Job job) {
        this.matrix = matrix;
        this.sampleSizes = sampleSizes;
        this.job = job;
        runningSums = new float[matrix.values().length];
        positions = new int[matrix.rowCount()];
        Arrays.fill(positions, ABSENT);
        job.forEach(positions.length, 1 + runningSums.length / positions.length, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                double sum = 0;
                for (int at = matrix.offsets()[node]; at < matrix.offsets()[node + 1]; at++) {
                    sum += matrix.values()[at];
                    runningSums[at] = (float) sum;
                }
            }
        });
    }

    /** The most rows that each layer reads for a batch, and last the batch itself. */
    static long[] heights(Size size, long batch, List<Integer> sampleSizes) {
        long[] heights = new long[sampleSizes.size() + 1];
        heights[sampleSizes.size()] = batch;
        for (int layer = sampleSizes.size() - 1; layer >= 0; layer--) {
            heights[layer] = Math.min(size.nodes() + batch, heights[layer + 1] * (1 + sampleSizes.get(layer)));
        }
        return heights;
    }

    /** With one sample, and the transposes that its gradients need. */
    static long bytes(Size size, long batch, List<Integer> sampleSizes) {
        long entries = size.undirectedArcs() + size.nodes();
        long[] heights = heights(size, batch, sampleSizes);
        long bytes = 4 * (entries + size.nodes());
        for (int layer = 0; layer < sampleSizes.size(); layer++) {
            long drawn =
                    Math.min(entries + batch * sampleSizes.get(layer), heights[layer + 1] * sampleSizes.get(layer));
            bytes += 2 * SparseRows.bytes(heights[layer], drawn) + 12 * heights[layer];
        }
        return bytes;
    }

    /** The last layer gives a row for each of {@code batch}, in which nodes may repeat. */
    Sample around(int[] batch, long seed) {
        IntArrayList nodes = new IntArrayList(batch);
        for (int i = 0; i < batch.length; i++) {
            positions[batch[i]] = i;
        }
        SparseRows[] mixes = new SparseRows[sampleSizes.size()];
        for (int layer = mixes.length - 1; layer >= 0; layer--) {
            mixes[layer] = widen(nodes, sampleSizes.get(layer), Seeds.mix(seed, layer));
        }
        int[] reached = nodes.toIntArray();
        for (int node : reached) {
            positions[node] = ABSENT;
        }
        return new Sample(reached, List.of(mixes));
    }

    /** Samples the row of each of {@code nodes}, and appends the new nodes that this reaches. */
    private SparseRows widen(IntArrayList nodes, int sampleSize, long seed) {
        int height = nodes.size();
        int[] offsets = new int[height + 1];
        for (int i = 0; i < height; i++) {
            int node = nodes.getInt(i);
            offsets[i + 1] = offsets[i] + Math.min(sampleSize, matrix.offsets()[node + 1] - matrix.offsets()[node]);
        }
        int[] columns = new int[offsets[height]];
        float[] values = new float[columns.length];
        job.forEach(height, 16L * sampleSize, (worker, from, to) -> {
            for (int i = from; i < to; i++) {
                double start = Seeds.random(seed, i).nextDouble();
                draw(nodes.getInt(i), start, columns, values, offsets[i], offsets[i + 1] - offsets[i]);
            }
        });
        for (int at = 0; at < columns.length; at++) {
            if (at % (1 << 20) == 0) {
                job.check();
            }
            if (positions[columns[at]] == ABSENT) {
                positions[columns[at]] = nodes.size();
                nodes.add(columns[at]);
            }
            columns[at] = positions[columns[at]];
        }
        return SparseRows.wrap(offsets, columns, values, nodes.size());
    }

    private void draw(int node, double start, int[] columns, float[] values, int first, int count) {
        int at = matrix.offsets()[node];
        int end = matrix.offsets()[node + 1];
        if (end - at == count) {
            System.arraycopy(matrix.columns(), at, columns, first, count);
            System.arraycopy(matrix.values(), at, values, first, count);
            return;
        }
        float spacing = runningSums[end - 1] / count;
        for (int i = 0; i < count; i++) {
            int found = Arrays.binarySearch(runningSums, at, end - 1, (float) ((i + start) * spacing));
            at = found < 0 ? -found - 1 : found;
            columns[first + i] = matrix.columns()[at];
            values[first + i] = spacing;
        }
    }
}
