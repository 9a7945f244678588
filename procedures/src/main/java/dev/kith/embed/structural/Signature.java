package dev.kith.embed.structural;

import static dev.kith.embed.structural.OrbitCounts.ORBITS;
import static dev.kith.method.CommonKeys.DIMENSION;

import dev.kith.graph.Graph;
import dev.kith.linalg.Dense;
import dev.kith.linalg.Lookahead;
import dev.kith.linalg.Rotation;
import dev.kith.linalg.Vectors;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Kith's default role embedding. A node is described by its 15 log orbit counts, relative to those of its graph, and
 * by their means over its neighbours; its vector holds the Gaussian similarity of that description to each of d fixed
 * landmarks, under a fixed {@link Rotation}. Time that of {@link Orbits}, plus O(m + n·d).
 *
 * <p>The landmarks are scattered along the line from "less of everything" to "more of everything", where real nodes
 * lie. They depend on d alone, not on the graph or the seed, so vectors from different graphs are comparable as they
 * are.
 */
public final class Signature implements Embedder {
    private static final long LANDMARK_SEED = 7;
    private static final double LANDMARK_SPAN = 1.5;
    private static final double LANDMARK_SCATTER = 1.2;
    private static final double NEIGHBOUR_WEIGHT = 0.5;
    private static final double SHARPNESS = 2.0 / ORBITS;

    /** Logarithms are kept as integers in this unit, whose sums are exact and so the same in any order. */
    private static final double UNIT = 0x1p-20;

    private final long landmarkSeed;

    public Signature() {
        this(LANDMARK_SEED);
    }

    /** For measuring the quality over landmark seeds. Stored vectors depend on {@link #LANDMARK_SEED}. */
    Signature(long landmarkSeed) {
        this.landmarkSeed = landmarkSeed;
    }

    @Override
    public Declaration declaration() {
        return Declaration.of("signature", Kind.ROLE, "graphlets")
                .describedAs(
                        "The default role embedding: orbit counts of a node and its neighbours, compared with fixed"
                                + " landmarks. Vectors of different graphs are comparable.")
                .citing("Kith's own, after Pržulj 2007 (orbits) and Heimann, Shen, Safavi, Koutra 2018 (landmarks)")
                .costing("that of orbits, and O(m + n·d)")
                .with(Trait.ORDER_INDEPENDENT, Trait.TRANSFERS)
                .taking(DIMENSION);
    }

    @Override
    public long bytes(Size size, Config config) {
        int dimension = config.get(DIMENSION);
        long mapping = Bytes.matrix(size.nodes(), dimension)
                + Table.bytes(size.nodes())
                + Bytes.matrix(size.threads() * 2L * Dense.BLOCK, dimension + 2L * ORBITS);
        return Table.bytes(size.nodes()) + Math.max(OrbitCounts.bytes(size), size.simpleCopyBytes() + mapping);
    }

    @Override
    public Embedding embed(Input input, Config config, Job job) {
        Graph graph = input.graph().simple(job);
        Table own = Table.of(graph.nodeCount(), job);
        OrbitCounts.count(graph, job, (node, counts) -> logCounts(counts, own.page(node), Table.start(node)));

        job.phase("comparing with landmarks");
        Table around = neighbourMeans(graph, own, job);
        Standardizer standardizer = Standardizer.of(graph, own, around, job);
        int dimension = config.get(DIMENSION);
        float[][] rows = new float[graph.nodeCount()][];
        Rotation rotation = new Rotation(dimension);
        Dense.multiply(
                rows.length,
                (node, scratch) -> standardizer.apply(own, around, node, scratch),
                input.model().matrix("landmarks", 2 * ORBITS + 1, dimension, () -> landmarkScores(dimension)),
                job,
                (node, scores) -> {
                    rows[node] = similarities(scores);
                    rotation.apply(rows[node]);
                });
        return Embedding.of(dimension, rows);
    }

    /**
     * The orbits at the loose end of a graphlet are counted with the denser shapes that contain it. Induced counts of
     * those fall to zero at the best-linked nodes, which would make a hub look like an outsider.
     */
    private static void logCounts(long[] o, int[] logs, int start) {
        long[] counts = o.clone();
        counts[1] += 2 * o[3];
        counts[4] += 2 * (o[8] + o[9] + o[13]) + o[10] + 4 * o[12] + 6 * o[14];
        counts[6] += o[9] + o[10] + 2 * o[12] + o[13] + 3 * o[14];
        counts[9] += 2 * o[12] + 3 * o[14];

        for (int orbit = 0; orbit < ORBITS; orbit++) {
            logs[start + orbit] = (int) (Math.log(1 + OrbitCounts.value(counts, orbit)) / UNIT);
        }
    }

    /** A value for each node and orbit, in pages: an array a node would double the cache misses on neighbours. */
    private record Table(int[][] pages) {
        private static final int PAGE_NODES = 1 << 10;

        static Table of(int nodes, Job job) {
            int[][] pages = new int[nodes / PAGE_NODES + 1][];
            job.forEachPart(
                    pages.length,
                    (worker, page) -> pages[page] = new int[ORBITS * Math.min(PAGE_NODES, nodes - page * PAGE_NODES)]);
            return new Table(pages);
        }

        static long bytes(long nodes) {
            return (4L * ORBITS + 1) * nodes;
        }

        int[] page(int node) {
            return pages[node / PAGE_NODES];
        }

        static int start(int node) {
            return (node & (PAGE_NODES - 1)) * ORBITS;
        }

        int get(int node, int orbit) {
            return page(node)[start(node) + orbit];
        }
    }

    private static Table neighbourMeans(Graph graph, Table own, Job job) {
        Table means = Table.of(graph.nodeCount(), job);
        int[] offsets = graph.offsets();
        int[] targets = graph.targets();
        Lookahead.Reader neighbours = (from, to) -> {
            int read = 0;
            for (int arc = from; arc < to; arc++) {
                read += own.get(targets[arc], 0) + own.get(targets[arc], ORBITS - 1);
            }
            return read;
        };
        graph.forEachNode(job, ORBITS, (worker, from, to) -> {
            Lookahead ahead = new Lookahead(offsets[from], offsets[to], neighbours);
            long[] sums = new long[ORBITS];
            for (int node = from; node < to; node++) {
                for (int arc = offsets[node]; arc < offsets[node + 1]; arc++) {
                    ahead.reach(arc + 1);
                    int[] page = own.page(targets[arc]);
                    int start = Table.start(targets[arc]);
                    for (int k = 0; k < ORBITS; k++) {
                        sums[k] += page[start + k];
                    }
                }
                for (int k = 0; k < ORBITS; k++) {
                    means.page(node)[Table.start(node) + k] = (int) (sums[k] / Math.max(1, graph.degree(node)));
                    sums[k] = 0;
                }
            }
        });
        return means;
    }

    /** Centres descriptions on the linked nodes of their graph, and shrinks the orbits that vary widely in it. */
    private record Standardizer(double[] means, double[] scales) {
        static Standardizer of(Graph graph, Table own, Table around, Job job) {
            int width = 2 * ORBITS;
            // The sum of each column, the sum of the squares of each own one, and last the number of nodes.
            AtomicLongArray totals = new AtomicLongArray(width + ORBITS + 1);
            job.forEach(graph.nodeCount(), 4L * width, (worker, from, to) -> {
                long[] sums = new long[totals.length()];
                for (int node = from; node < to; node++) {
                    for (int k = 0; k < ORBITS; k++) {
                        long value = own.get(node, k);
                        sums[k] += value;
                        sums[ORBITS + k] += around.get(node, k);
                        sums[width + k] += Math.round((double) (value * value) * UNIT);
                    }
                    sums[width + ORBITS] += Math.min(1, graph.degree(node));
                }
                for (int k = 0; k < sums.length; k++) {
                    totals.addAndGet(k, sums[k]);
                }
            });
            double unitPerNode = UNIT / Math.max(1, totals.get(width + ORBITS));
            double[] means = new double[width];
            double[] scales = new double[width];
            Arrays.setAll(means, k -> totals.get(k) * unitPerNode);
            for (int k = 0; k < ORBITS; k++) {
                double variance = totals.get(width + k) * unitPerNode - means[k] * means[k];
                scales[k] = 1 / Math.sqrt(variance + 1);
                scales[ORBITS + k] = NEIGHBOUR_WEIGHT * scales[k];
            }
            return new Standardizer(means, scales);
        }

        /** The standardized description, then a 1 that picks up each landmark's constant. */
        float[] apply(Table own, Table around, int node, float[] out) {
            for (int k = 0; k < ORBITS; k++) {
                out[k] = (float) ((own.get(node, k) * UNIT - means[k]) * scales[k]);
                out[ORBITS + k] = (float) ((around.get(node, k) * UNIT - means[ORBITS + k]) * scales[ORBITS + k]);
            }
            out[2 * ORBITS] = 1;
            return out;
        }
    }

    /** A column for each landmark l, with which x gives −sharpness·|x − l|², up to a term that all columns share. */
    private float[][] landmarkScores(int dimension) {
        SplittableRandom random = new SplittableRandom(landmarkSeed);
        float[][] columns = new float[2 * ORBITS + 1][dimension];
        for (int landmark = 0; landmark < dimension; landmark++) {
            double level = LANDMARK_SPAN * ((2.0 * landmark + 1) / dimension - 1);
            for (int k = 0; k < 2 * ORBITS; k++) {
                double scatter = LANDMARK_SCATTER * (2 * random.nextDouble() - 1);
                double position = k < ORBITS ? level + scatter : NEIGHBOUR_WEIGHT * scatter;
                columns[k][landmark] = (float) (2 * SHARPNESS * position);
                columns[2 * ORBITS][landmark] -= (float) (SHARPNESS * position * position);
            }
        }
        return columns;
    }

    /** At unit length, and relative to the nearest landmark, so that a far-out node does not underflow to zero. */
    private static float[] similarities(float[] scores) {
        float nearest = scores[Vectors.argMax(scores)];
        float[] row = new float[scores.length];
        for (int k = 0; k < row.length; k++) {
            row[k] = (float) Math.exp(scores[k] - nearest);
        }
        Vectors.normalize(row);
        return row;
    }
}
