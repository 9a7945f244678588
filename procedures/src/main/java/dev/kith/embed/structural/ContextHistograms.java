package dev.kith.embed.structural;

import dev.kith.graph.Graph;
import dev.kith.linalg.Kernels;
import dev.kith.linalg.Lookahead;
import dev.kith.linalg.Vectors;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import java.util.Arrays;
import java.util.List;

/**
 * MultiLENS's sparse matrix Y of one level, whose rows are made on demand. A row holds, for each direction, node type
 * and feature, ln(1 + count) for each logarithmic bin of that feature over a node and its neighbours.
 */
final class ContextHistograms {
    static final int MAX_BINS = 64;

    /** Positions within a bin. Counts are integers in this unit, and so the same in any order. */
    static final int STEPS = 64;

    /** The rows that a transposed product holds at once. */
    static final int BATCH = 32;

    private static final float[] LOGS = new float[64 * STEPS];

    static {
        for (int count = 0; count < LOGS.length; count++) {
            LOGS[count] = logCount(count);
        }
    }

    private final List<Graph> directions;
    private final byte[] types;
    private final int typeCount;
    private final short[][] positions;

    /** Where each feature's bins start within the block of one direction and type, and last the block's width. */
    private final int[] starts;

    /** Takes over {@code positions}, and lowers those beyond a feature's highest bin to it. */
    ContextHistograms(
            List<Graph> directions, byte[] types, int typeCount, short[][] positions, int[] highestBins, Job job) {
        this.directions = directions;
        this.types = types;
        this.typeCount = typeCount;
        this.positions = positions;
        starts = new int[highestBins.length + 1];
        for (int k = 0; k < highestBins.length; k++) {
            starts[k + 1] = starts[k] + highestBins[k] + 1;
        }
        job.forEach(positions.length, highestBins.length, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                for (int k = 0; k < highestBins.length; k++) {
                    positions[node][k] = (short) Math.min(positions[node][k], STEPS * highestBins[k]);
                }
            }
        });
    }

    /** Each value's logarithm in {@link #STEPS}, rounded down to a whole bin unless interpolated; 0 below 1. */
    static short[] positions(float[] values, int base, boolean interpolate) {
        short[] positions = new short[values.length];
        double stepsPerLog = STEPS / Math.log(base);
        for (int k = 0; k < values.length; k++) {
            // The nudge keeps a power of the base in its own bin, and is less than the gap between two floats.
            int position = values[k] > 1 ? (int) (stepsPerLog * (Math.log(values[k]) + 1e-12)) : 0;
            positions[k] = (short) Math.min(STEPS * (MAX_BINS - 1), interpolate ? position : position & -STEPS);
        }
        return positions;
    }

    static int[] highestBins(short[][] positions, Job job) {
        int[] highest = new int[positions[0].length];
        job.forEach(positions.length, 4L * highest.length, (worker, from, to) -> {
            int[] own = new int[highest.length];
            for (int node = from; node < to; node++) {
                for (int k = 0; k < own.length; k++) {
                    own[k] = Math.max(own[k], positions[node][k]);
                }
            }
            synchronized (highest) {
                Arrays.setAll(highest, k -> Math.max(highest[k], (own[k] + STEPS - 1) / STEPS));
            }
        });
        return highest;
    }

    int width() {
        return directions.size() * typeCount * starts[starts.length - 1];
    }

    /** Nodes with the same fingerprint have the same row. */
    long[] fingerprints(Job job) {
        long[] own = new long[positions.length];
        job.forEach(own.length, 8L * starts.length, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                own[node] = types[node];
                for (short position : positions[node]) {
                    own[node] = Seeds.mix(own[node], position);
                }
            }
        });
        long[] fingerprints = own.clone();
        for (Graph graph : directions) {
            graph.forEachNode(job, 1, (worker, from, to) -> {
                for (int node = from; node < to; node++) {
                    fingerprints[node] = Seeds.mix(fingerprints[node], 0);
                    for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                        fingerprints[node] += graph.targets()[arc] == node ? 0 : own[graph.targets()[arc]];
                    }
                }
            });
        }
        return fingerprints;
    }

    private int touch(int[] nodes, int from, int to) {
        int read = 0;
        for (int i = from; i < to; i++) {
            short[] row = positions[nodes[i]];
            read += row[row.length / 2] + row[row.length - 1] + types[nodes[i]];
        }
        return read;
    }

    private static float logCount(long steps) {
        return (float) Math.log(1 + (double) steps / STEPS);
    }

    /** Adds Yᵀ·x to {@code sum}, for the rows of Y that belong to {@code nodes}. Each thread owns some of its rows. */
    void addTransposedProduct(int[] nodes, float[][] x, float[][] sum, Job job) {
        Row[] batch = new Row[Math.min(BATCH, nodes.length)];
        Arrays.setAll(batch, i -> new Row());
        int owners = job.threads();
        job.alternate(
                (nodes.length + BATCH - 1) / BATCH,
                batch.length,
                (worker, round, i) -> {
                    if (round * BATCH + i < nodes.length) {
                        batch[i].of(nodes[(int) round * BATCH + i]);
                    }
                },
                owners,
                (worker, round, owner) -> {
                    int from = (int) ((long) sum.length * owner / owners);
                    int to = (int) (sum.length * (owner + 1L) / owners);
                    for (int i = (int) round * BATCH; i < Math.min(nodes.length, (round + 1) * BATCH); i++) {
                        batch[i % BATCH].addOuterProduct(x[i], sum, from, to);
                    }
                });
    }

    /** One thread's view of a row. */
    final class Row {
        /** With a spare one at the end, which stays 0. */
        private final long[] counts = new long[width() + 1];

        private final int[] columns = new int[width()];
        private final float[] values = new float[width()];
        private int size;

        /** Becomes the row of {@code node}. */
        Row of(int node) {
            for (int direction = 0; direction < directions.size(); direction++) {
                Graph graph = directions.get(direction);
                count(node, direction);
                Lookahead ahead = new Lookahead(
                        graph.offsets()[node],
                        graph.offsets()[node + 1],
                        (from, to) -> touch(graph.targets(), from, to));
                for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                    ahead.reach(arc + 1);
                    if (graph.targets()[arc] != node) {
                        count(graph.targets()[arc], direction);
                    }
                }
            }
            size = 0;
            for (int column = 0; column < counts.length; column++) {
                long count = counts[column];
                if (count > 0) {
                    columns[size] = column;
                    values[size++] = count < LOGS.length ? LOGS[(int) count] : logCount(count);
                    counts[column] = 0;
                }
            }
            return this;
        }

        /** Sets {@code out} to this row times {@code matrix}. */
        void times(float[][] matrix, float[] out) {
            Arrays.fill(out, 0);
            Kernels.BEST.gather(out, matrix, columns, values, 0, size);
        }

        /** Adds this row, as a column, times {@code x} to the rows of {@code matrix} from {@code from} up to {@code to}. */
        private void addOuterProduct(float[] x, float[][] matrix, int from, int to) {
            int found = Arrays.binarySearch(columns, 0, size, from);
            for (int i = found < 0 ? ~found : found; i < size && columns[i] < to; i++) {
                Vectors.addScaled(matrix[columns[i]], values[i], x);
            }
        }

        private void count(int node, int direction) {
            int block = (direction * typeCount + types[node]) * starts[starts.length - 1];
            short[] own = positions[node];
            for (int k = 0; k < own.length; k++) {
                int column = block + starts[k] + own[k] / STEPS;
                int upper = own[k] % STEPS;
                counts[column] += STEPS - upper;
                counts[column + 1] += upper;
            }
        }
    }
}
