package dev.kith.role;

import dev.kith.embed.structural.CoreNumbers;
import dev.kith.embed.structural.Feature;
import dev.kith.embed.structural.Triangles;
import dev.kith.graph.Graph;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import java.util.EnumMap;
import java.util.Map;

/** The familiar measures in which roles are explained, whatever method found them. */
public enum Measure {
    DEGREE("degree", "degree", 0.5),
    CLUSTERING("clustering", "clustering", 0.05),
    NEIGHBOUR_DEGREE("neighbourDegree", "neighbours' degree", 0.5),
    CORE_NUMBER("coreNumber", "core number", 0.5),
    /** As a multiple of the mean. */
    PAGE_RANK("pageRank", "PageRank", 0.5),
    /** As a multiple of the mean. */
    BETWEENNESS("betweenness", "betweenness", 1),
    /** Of a node's arcs, the share that leave it. Directed graphs only. */
    OUTGOING_SHARE("outgoingShare", "outgoing share", 0.1),
    /** Weighted graphs only. */
    MEAN_WEIGHT("meanWeight", "mean weight", Float.MIN_NORMAL);

    private static final int MAX_PAIRS = 128;

    private final String key;
    private final String words;
    private final double floor;

    Measure(String key, String words, double floor) {
        this.key = key;
        this.words = words;
        this.floor = floor;
    }

    public String key() {
        return key;
    }

    String words() {
        return words;
    }

    /** How unlike two values are: the logarithm of their ratio, damped near zero. */
    double contrast(double a, double b) {
        return Math.abs(Math.log((a + floor) / (b + floor)));
    }

    static long bytes(Size size) {
        return size.simpleCopyBytes()
                + size.undirectedCopyBytes()
                + Math.max(Triangles.bytes(size), Math.max(PageRank.bytes(size.nodes()), Betweenness.bytes(size)))
                + 56 * size.nodes();
    }

    /** Each measure that applies to a graph, on each node. Means are over {@code linked}. */
    static Map<Measure, float[]> of(Graph graph, Graph simple, int[] linked, Job job) {
        Graph reversed = graph.reversed(job);
        Map<Measure, float[]> values = ofDegrees(graph, reversed, simple, job);
        long[] triangles = Triangles.perNode(simple, job);
        int[] cores = CoreNumbers.of(simple, job);
        values.put(
                CLUSTERING,
                Feature.values(
                        simple,
                        job,
                        node -> 2.0 * triangles[node] / Math.max(1, simple.degree(node) * (simple.degree(node) - 1L))));
        values.put(CORE_NUMBER, Feature.values(simple, job, node -> cores[node]));
        values.put(PAGE_RANK, overMean(PageRank.of(graph, reversed, job), linked, simple, job));
        values.put(BETWEENNESS, overMean(Betweenness.of(simple, job), linked, simple, job));
        return values;
    }

    /** The measures that need no more than a node's neighbours; clustering only on {@code nodes}. */
    static Map<Measure, float[]> local(Graph graph, Graph simple, int[] nodes, Job job) {
        Map<Measure, float[]> values = ofDegrees(graph, graph.reversed(job), simple, job);
        float[] clustering = new float[graph.nodeCount()];
        job.forEach(nodes.length, 16L * MAX_PAIRS, (worker, from, to) -> {
            for (int i = from; i < to; i++) {
                clustering[nodes[i]] = linkedShare(simple, nodes[i]);
            }
        });
        values.put(CLUSTERING, clustering);
        return values;
    }

    /** Of the pairs of a node's neighbours, or of a random sample of them. */
    private static float linkedShare(Graph simple, int node) {
        long degree = simple.degree(node);
        long pairs = degree * (degree - 1);
        long tried = Math.min(pairs, MAX_PAIRS);
        int first = simple.offsets()[node];
        int linked = 0;
        for (int i = 0; i < tried; i++) {
            long pair = tried == pairs ? i : Math.floorMod(Seeds.mix(node, i), pairs);
            long one = pair % degree;
            long other = (one + 1 + pair / degree) % degree;
            linked += simple.findArc(simple.targets()[first + (int) one], simple.targets()[first + (int) other]) >= 0
                    ? 1
                    : 0;
        }
        return (float) linked / Math.max(1, tried);
    }

    private static Map<Measure, float[]> ofDegrees(Graph graph, Graph reversed, Graph simple, Job job) {
        Feature degree = Feature.of("degree", simple, job, simple::degree);
        Map<Measure, float[]> values = new EnumMap<>(Measure.class);
        values.put(DEGREE, degree.values());
        values.put(NEIGHBOUR_DEGREE, degree.meanOverNeighbours(simple, job).values());
        if (graph.isDirected()) {
            values.put(
                    OUTGOING_SHARE,
                    Feature.values(
                            graph,
                            job,
                            node -> graph.degree(node)
                                    / Math.max(1.0, (double) graph.degree(node) + reversed.degree(node))));
        }
        if (graph.isWeighted()) {
            values.put(
                    MEAN_WEIGHT,
                    Feature.values(
                            graph,
                            job,
                            node -> (graph.strength(node) + reversed.strength(node))
                                    / Math.max(1.0, (double) graph.degree(node) + reversed.degree(node))));
        }
        return values;
    }

    private static float[] overMean(double[] values, int[] linked, Graph simple, Job job) {
        double mean = Typical.mean(linked, node -> values[node], job);
        return Feature.values(simple, job, node -> mean > 0 ? values[node] / mean : 0);
    }
}
