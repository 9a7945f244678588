package dev.kith.embed.structural;

import dev.kith.graph.Edges;
import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.Rotation;
import dev.kith.linalg.SparseRows;
import dev.kith.linalg.Svd;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.Arrays;

/**
 * HONE (Rossi, Ahmed, Koh, WWW 2018). Each of 13 edge orbits weights the graph in its own way. The k-step transition
 * matrices of these motif graphs are factorized, each node's motif counts are diffused through them, and all these
 * columns are factorized once more. Time that of {@link EdgeOrbits}, plus O(K²·m·r + K·n·r·d) for K steps and a local
 * dimension r.
 *
 * <p>The local factors depend on which nodes are adjacent; only the diffused counts are purely structural.
 *
 * <p>Departures: local factors are averaged within {@link StructuralClasses}, so that automorphic nodes get equal
 * vectors; a motif graph diffuses the logarithm of its own counts only; its local factors together are scaled
 * to weigh as much as one such column of unit variance, where the paper's unit columns let the factors drown the counts;
 * the last factorization is incremental, so that memory does not grow with K; and its result gets a {@link Rotation},
 * or a classifier that standardizes columns would raise the weakest factors to the level of the strongest.
 */
public final class Hone implements Embedder {
    static final Parameter<Integer> DIMENSION = CommonKeys.dimension(256);
    static final Parameter<Integer> STEPS = Parameter.integer("steps", 1, 4)
            .withDefault(2)
            .describedAs("The longest walk in each motif graph. Time grows with its square.");
    static final Parameter<Integer> LOCAL_DIMENSION = Parameter.integer("localDimension", 0, 64)
            .withDefault(16)
            .describedAs("The factors of each motif graph and step. They also reflect where a node lies; 0 leaves"
                    + " only the diffused motif counts, which do not, and is much faster.");

    /** The bare edge, and the edge orbits. */
    private static final int MOTIFS = 1 + EdgeOrbits.ORBITS;

    /** The columns that gather beside the d best before these are chosen anew. */
    private static final int SPARE_COLUMNS = 160;

    private static final int POWER_ROUNDS = 1;

    /** The farthest that a motif of four nodes extends from one of them. */
    private static final int MOTIF_RADIUS = 3;

    @Override
    public Declaration declaration() {
        return Declaration.of("hone", Kind.ROLE, "graphlets")
                .describedAs("Factorizes the graph as each of 13 motifs weights it, with the motif counts around a"
                        + " node. It also reflects position, so vectors of different graphs are not comparable.")
                .citing("Rossi, Ahmed, Koh: Higher-order Network Representation Learning, WWW 2018")
                .costing("that of orbits, and O(steps²·localDimension·m + steps·localDimension·n·d)")
                .taking(DIMENSION, STEPS, LOCAL_DIMENSION);
    }

    @Override
    public long bytes(Size size, Config config) {
        long nodes = size.nodes();
        int local = config.get(LOCAL_DIMENSION);
        int width = tableWidth(config);
        long counts = Edges.bytes(nodes, size.edges()) + 4L * MOTIFS * size.edges();
        long motif = MotifWalk.bytes(size);
        long factors = Svd.randomizedBytes(nodes, local, size.threads()) * 3 / 2 + 4 * (1L + config.get(STEPS)) * nodes;
        long table = Bytes.matrix(nodes, Math.max(width, config.get(DIMENSION)))
                + Svd.thinBytes(nodes, width, size.threads());
        long classes = StructuralClasses.estimateBytes(nodes);
        return size.simpleCopyBytes() + counts + Math.max(EdgeOrbits.bytes(size), classes + motif + factors + table);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        Graph simple = input.graph().simple(job);
        Table table = new Table(simple.nodeCount(), tableWidth(config), config.get(DIMENSION), job);
        if (simple.arcCount() > 0) {
            Edges edges = Edges.of(simple, job);
            float[][] counts = motifCounts(edges, job);
            // As many rounds as the diffused counts cover hops.
            StructuralClasses classes = StructuralClasses.find(simple, MOTIF_RADIUS + config.get(STEPS), job);
            for (int motif = 0; motif < MOTIFS; motif++) {
                job.phase("weighting by motifs", motif, MOTIFS);
                MotifWalk walk = MotifWalk.of(edges, counts[motif], job);
                if (!walk.isEmpty()) {
                    describe(simple, walk, classes, config, table, job);
                }
            }
        }
        job.phase("joining motifs");
        float[][] rows = table.factors();
        new Rotation(config.get(DIMENSION)).apply(rows, job);
        return Embedding.of(config.get(DIMENSION), rows);
    }

    private static int tableWidth(Config config) {
        int columns = MOTIFS * (1 + config.get(STEPS) * (1 + config.get(LOCAL_DIMENSION)));
        return Math.min(columns, config.get(DIMENSION) + SPARE_COLUMNS);
    }

    /** For each motif, its count on each edge. */
    private static float[][] motifCounts(Edges edges, Job job) {
        float[][] counts = Dense.zeros(MOTIFS, edges.count(), job);
        EdgeOrbits.count(edges.graph(), job, (source, target, arc, orbits) -> {
            int edge = edges.ofArc()[arc];
            counts[0][edge] = 1;
            for (int orbit = 0; orbit < orbits.length; orbit++) {
                counts[1 + orbit][edge] = (float) orbits[orbit];
            }
        });
        return counts;
    }

    /** Appends one motif's diffused counts and local factors. */
    private static void describe(
            Graph simple, MotifWalk walk, StructuralClasses classes, Config config, Table table, Job job) {
        int nodes = simple.nodeCount();
        int steps = config.get(STEPS);
        float[][] diffused = new float[1 + steps][];
        diffused[0] = Feature.values(simple, job, node -> Feature.log(walk.strengths()[node]));
        for (int step = 1; step <= steps; step++) {
            float[] before = diffused[step - 1];
            diffused[step] = Feature.values(simple, job, node -> walk.meanAfterStep(node, before));
        }
        table.append(diffused.length, (node, k) -> diffused[k][node]);

        int local = Math.min(config.get(LOCAL_DIMENSION), nodes);
        for (int step = 1; step <= steps && local > 0; step++) {
            float[][] factors = Svd.randomized(
                            nodes,
                            power(walk.forward(), step, job),
                            power(walk.backward(), step, job),
                            local,
                            POWER_ROUNDS,
                            0,
                            job)
                    .rows();
            classes.averageRows(factors, job);
            float scale = (float) Math.sqrt((double) nodes / (local * steps));
            table.append(local, (node, k) -> scale * factors[node][k]);
        }
    }

    private static Svd.Operator power(SparseRows matrix, int exponent, Job job) {
        return (x, out) -> {
            float[][] spare = exponent == 1 ? out : Dense.zeros(x.length, Dense.width(x), job);
            float[][] from = x;
            for (int left = exponent; left > 0; left--) {
                float[][] to = left % 2 == 1 ? out : spare;
                matrix.multiply(from, to, job);
                from = to;
            }
        };
    }

    /** Columns side by side. When it is full, its leading factors UΣ take the place of all that it holds. */
    private static final class Table {
        interface Block {
            float value(int node, int column);
        }

        private final float[][] rows;
        private final int width;
        private final int dimension;
        private final Job job;
        private int used;

        Table(int nodeCount, int width, int dimension, Job job) {
            this.rows = Dense.zeros(nodeCount, width, job);
            this.width = width;
            this.dimension = dimension;
            this.job = job;
        }

        void append(int columns, Block block) {
            if (used + columns > width) {
                compress();
                resize(width);
            }
            job.forEach(rows.length, 8L * columns, (worker, from, to) -> {
                for (int node = from; node < to; node++) {
                    for (int k = 0; k < columns; k++) {
                        rows[node][used + k] = block.value(node, k);
                    }
                }
            });
            used += columns;
        }

        float[][] factors() {
            if (used > 0) {
                compress();
            }
            resize(dimension);
            return rows;
        }

        private void compress() {
            resize(used);
            used = Math.min(used, dimension);
            Svd.thin(rows, used, 1, job);
        }

        private void resize(int columns) {
            if (Dense.width(rows) != columns) {
                job.forEach(rows.length, columns, (worker, from, to) -> {
                    for (int node = from; node < to; node++) {
                        rows[node] = Arrays.copyOf(rows[node], columns);
                    }
                });
            }
        }
    }
}
