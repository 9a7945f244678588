package dev.kith.benchmarks.setup;

import java.util.Arrays;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/**
 * The kinds of generated graph. One of a given size has at most that many nodes and ten times as many edges, so none
 * gives a method more to read than {@link #PLANTED} does. Neither node ids nor the order of edges carry any locality.
 */
public enum Shape {
    /** A heavy-tailed block model: 70% of the edges stay in one of 50 blocks. */
    PLANTED {
        @Override
        void draw(Sketch graph) {
            int blockSize = graph.size / BLOCKS;
            double[] ranks = powerLaw(blockSize, 0.55);
            for (int edge = 0; edge < DEGREE * graph.size; edge++) {
                int block = graph.random.nextInt(BLOCKS);
                int other = graph.random.nextDouble() < 0.7 ? block : graph.random.nextInt(BLOCKS);
                graph.link(block * blockSize + graph.pick(ranks), other * blockSize + graph.pick(ranks));
            }
        }
    },
    /** A square lattice, with its long paths and its many equal nodes. */
    GRID {
        @Override
        void draw(Sketch graph) {
            int side = (int) Math.sqrt(graph.size);
            for (int node = 0; node < graph.size; node++) {
                if (node % side > 0) {
                    graph.link(node, node - 1);
                }
                if (node >= side) {
                    graph.link(node, node - side);
                }
            }
        }
    },
    /** Bipartite: a fiftieth of the nodes are items with Zipf's popularity, and most others link to the first. */
    HUBS {
        @Override
        void draw(Sketch graph) {
            int items = graph.size / 50;
            double[] popularity = powerLaw(items, 1);
            for (int edge = 0; edge < DEGREE * graph.size; edge++) {
                graph.link(graph.random.nextInt(items, graph.size), graph.pick(popularity));
            }
        }
    },
    /** Components of 2 to 30 nodes. */
    PIECES {
        @Override
        void draw(Sketch graph) {
            for (int first = 0, end; first < graph.size; first = end) {
                end = Math.min(graph.size, first + graph.random.nextInt(2, 31));
                for (int node = first + 1; node < end; node++) {
                    graph.link(node, graph.random.nextInt(first, node));
                    graph.link(node, graph.random.nextInt(first, end));
                }
            }
        }
    },
    /** Few nodes, with two in five of their pairs linked. It is projected with weights. */
    DENSE {
        @Override
        int nodeCount(int size) {
            return (int) Math.sqrt(4.0 * DEGREE * size);
        }

        @Override
        void draw(Sketch graph) {
            int nodes = nodeCount(graph.size);
            for (int edge = 0; edge < DEGREE * graph.size; edge++) {
                graph.link(graph.random.nextInt(nodes), graph.random.nextInt(nodes));
            }
        }
    },
    /** Acyclic, like citations: each node points to earlier ones, mostly recent. It is projected with direction. */
    DAG {
        @Override
        void draw(Sketch graph) {
            for (int edge = DEGREE; edge < DEGREE * graph.size; edge++) {
                int node = edge / DEGREE;
                graph.link(node, node - (int) Math.pow(node, graph.random.nextDouble()));
            }
        }
    };

    private static final int DEGREE = 10;
    private static final int BLOCKS = 50;

    /**
     * A graph without loops or repeats.
     *
     * @param blockOf a class of each node, out of 50, which follows the order in which the shape drew the nodes
     * @param edges the source in the high 32 bits, the target in the low
     */
    record Generated(int[] blockOf, long[] edges) {}

    abstract void draw(Sketch graph);

    int nodeCount(int size) {
        return size;
    }

    public String title() {
        return name().toLowerCase(Locale.ROOT);
    }

    Generated generate(int size, long seed) {
        Sketch sketch = new Sketch(this, size, seed);
        draw(sketch);
        int[] blockOf = new int[sketch.ids.length];
        for (int position = 0; position < blockOf.length; position++) {
            blockOf[(int) sketch.ids[position]] = (int) ((long) position * BLOCKS / blockOf.length);
        }
        return new Generated(
                blockOf,
                sketch.shuffled(sketch.edges.build().sorted().distinct().toArray()));
    }

    static int source(long edge) {
        return (int) (edge >>> 32);
    }

    static int target(long edge) {
        return (int) edge;
    }

    /** The running sums of 1 / rank^exponent. */
    private static double[] powerLaw(int ranks, double exponent) {
        double[] cumulative = new double[ranks];
        Arrays.setAll(cumulative, rank -> Math.pow(rank + 1, -exponent));
        for (int rank = 1; rank < ranks; rank++) {
            cumulative[rank] += cumulative[rank - 1];
        }
        return cumulative;
    }

    /** Collects edges under shuffled ids. */
    static final class Sketch {
        private final int size;
        private final boolean directed;
        private final SplittableRandom random;
        private final long[] ids;
        private final LongStream.Builder edges = LongStream.builder();

        private Sketch(Shape shape, int size, long seed) {
            this.size = size;
            directed = shape == DAG;
            random = new SplittableRandom(seed);
            ids = shuffled(LongStream.range(0, shape.nodeCount(size)).toArray());
        }

        private void link(int from, int to) {
            long a = ids[from];
            long b = ids[to];
            if (a != b) {
                edges.add(directed || a < b ? a << 32 | b : b << 32 | a);
            }
        }

        private int pick(double[] cumulative) {
            int found = Arrays.binarySearch(cumulative, random.nextDouble(cumulative[cumulative.length - 1]));
            return found >= 0 ? found : -found - 1;
        }

        private long[] shuffled(long[] values) {
            for (int last = values.length - 1; last > 0; last--) {
                int chosen = random.nextInt(last + 1);
                long value = values[chosen];
                values[chosen] = values[last];
                values[last] = value;
            }
            return values;
        }
    }
}
