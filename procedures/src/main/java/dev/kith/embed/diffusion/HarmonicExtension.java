package dev.kith.embed.diffusion;

import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.SparseMatrix;
import dev.kith.linalg.Vectors;
import dev.kith.method.Size;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Places new nodes among the fixed vectors of a community embedding: each is the weighted mean of its neighbours, new
 * ones included (Zhu, Ghahramani, Lafferty, ICML 2003). Time O(d) a sweep for each relationship of a new node.
 *
 * <p>It starts from the nearest old nodes and takes a bounded number of Jacobi sweeps, so in a long chain between two
 * old nodes a vector leans to the nearer end. Means are shorter than what they average, so the results are scaled to
 * the median length of the old vectors.
 */
public final class HarmonicExtension {
    private static final int MAX_SWEEPS = 100;

    /** The move, as a share of the typical length, below which a vector has settled. */
    private static final double TOLERANCE = 1e-3;

    private final Graph graph;
    private final Job job;
    private final int width;
    private final double typicalLength;

    /** The old vectors, and the present estimates of the others. */
    private final float[][] rows;

    private HarmonicExtension(Graph graph, OldVectors old, Job job) {
        this.graph = graph;
        this.job = job;
        width = old.width();
        typicalLength = old.medianLength();
        rows = new float[graph.nodeCount()][];
        for (int node : old.nodes()) {
            rows[node] = old.row(node);
        }
    }

    public static long bytes(Size size, int width) {
        return 2 * Bytes.matrix(size.nodes(), width) + 4 * size.undirectedArcs() + 32 * size.nodes();
    }

    /** A row for each node of an undirected graph: null for the old ones, and for those with no path to one. */
    public static float[] @Nullable [] place(Graph graph, OldVectors old, Job job) {
        HarmonicExtension extension = new HarmonicExtension(graph, old, job);
        int[] reached = extension.spreadFrom(old.nodes());
        extension.relax(reached);
        return extension.atTypicalLength(reached);
    }

    /** Gives each node, in breadth-first order, the mean of its neighbours that are a step nearer to the old ones. */
    private int[] spreadFrom(int[] old) {
        job.phase("reaching new nodes");
        int[] distances = new int[rows.length];
        Arrays.setAll(distances, node -> rows[node] == null ? Integer.MAX_VALUE : 0);
        IntArrayList queue = new IntArrayList(rows.length);
        queue.addElements(0, old);
        for (int head = 0; head < queue.size(); head++) {
            job.check();
            int node = queue.getInt(head);
            if (head >= old.length) {
                rows[node] = meanOfNearer(node, distances);
            }
            for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                int neighbour = graph.targets()[arc];
                if (distances[neighbour] == Integer.MAX_VALUE) {
                    distances[neighbour] = distances[node] + 1;
                    queue.add(neighbour);
                }
            }
        }
        return Arrays.copyOfRange(queue.elements(), old.length, queue.size());
    }

    private float[] meanOfNearer(int node, int[] distances) {
        float[] mean = new float[width];
        double total = 0;
        for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
            int neighbour = graph.targets()[arc];
            if (distances[neighbour] < distances[node]) {
                total += graph.weight(arc);
                float share = (float) (graph.weight(arc) / total);
                Vectors.blend(1 - share, mean, share, rows[neighbour]);
            }
        }
        return mean;
    }

    private void relax(int[] nodes) {
        SparseMatrix mean = SparseMatrix.transitions(graph, job);
        float[][] next = Dense.zeros(nodes.length, width, job);
        long workPerNode = (1L + width / 4) * (4 + graph.arcCount() / rows.length);
        double settled = Math.pow(TOLERANCE * typicalLength, 2);
        AtomicBoolean moving = new AtomicBoolean(true);
        for (int sweep = 0; sweep < MAX_SWEEPS && moving.getAndSet(false); sweep++) {
            job.phase("placing new nodes", sweep, MAX_SWEEPS);
            job.forEach(nodes.length, workPerNode, (worker, from, to) -> {
                for (int i = from; i < to; i++) {
                    mean.multiplyRow(nodes[i], rows, next[i]);
                    if (!moving.get() && Vectors.squaredDistance(next[i], rows[nodes[i]]) > settled) {
                        moving.set(true);
                    }
                }
            });
            for (int i = 0; i < nodes.length; i++) {
                float[] previous = rows[nodes[i]];
                rows[nodes[i]] = next[i];
                next[i] = previous;
            }
        }
    }

    private float[] @Nullable [] atTypicalLength(int[] nodes) {
        float[][] placed = new float[rows.length][];
        job.forEach(nodes.length, 3L * width, (worker, from, to) -> {
            for (int i = from; i < to; i++) {
                float[] row = rows[nodes[i]];
                Vectors.normalize(row);
                Vectors.scale(row, (float) Math.min(typicalLength, Float.MAX_VALUE / 2));
                placed[nodes[i]] = Vectors.isZero(row) ? null : row;
            }
        });
        return placed;
    }
}
