package dev.kith.embed.structural;

import dev.kith.graph.Graph;
import dev.kith.linalg.Lookahead;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import dev.kith.runtime.PerWorker;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * For each node, a histogram of the degrees around it. A node k hops away, from 0 up to {@code hops}, counts
 * discount^k times the product of the weights on the heaviest of the shortest paths to it.
 *
 * <p>The search does not pass through a hub, a node of more than {@code hubDegree} arcs. It adds the ready-made
 * histogram of the hub's neighbours instead, less the start node. That is exact for two hops in a tree; elsewhere it
 * counts a node again if another path reaches it too, and misses what lies further behind the hub. Two hops thus take
 * O(m·hubDegree) at worst rather than the sum of the squared degrees, and node order plays no part.
 */
public record HopHistograms(int hops, double discount, int hubDegree) {
    static final Parameter<Integer> HOPS = Parameter.integer("maxHops", 0, 6)
            .withDefault(2)
            .describedAs("How far around a node degrees are counted. More than 2 suits only sparse or small graphs.");
    static final Parameter<Integer> HUB_DEGREE = Parameter.integer("hubDegree", 1, Integer.MAX_VALUE)
            .withDefault(1024)
            .describedAs("Nodes behind a node of higher degree are counted once for each such hub, which is"
                    + " approximate but keeps the work near-linear.");

    /** A search is refused beyond this many steps, unless it is within what the defaults may take on the graph. */
    private static final double MAX_STEPS = 1e11;

    private static final double MAX_STEPS_PER_ARC = 2048;

    static Parameter<Double> discount(double fallback) {
        return Parameter.number("discount", 1e-6, 1)
                .withDefault(fallback)
                .describedAs("What a node counts, relative to one that is a hop nearer.");
    }

    /** Beside the result. */
    public long scratchBytes(Size size, int bins) {
        long hubs = Math.min(size.nodes(), size.arcs() / hubDegree);
        return (12 + 16L * size.threads()) * size.nodes() + Bytes.matrix(hubs, 2L * bins + 2);
    }

    /** Follows arcs in their direction, with weights divided by {@code weightUnit}. */
    public float[][] of(Graph graph, DegreeBins bins, double weightUnit, Job job) {
        job.phase("counting degrees around nodes");
        long stepsPerNode = stepsPerNode(graph, job);
        double[] @Nullable [] behindHubs = behindHubs(graph, bins, job);
        PerWorker<Search> searches = new PerWorker<>(job, () -> new Search(graph, bins, weightUnit, behindHubs));
        float[][] histograms = new float[graph.nodeCount()][];
        job.forEach(histograms.length, 8 * (bins.count() + stepsPerNode), (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                histograms[node] = searches.get(worker).from(node);
            }
        });
        return histograms;
    }

    /** Bounds the mean cost of a search by counting walks, and refuses a hopeless one. */
    private long stepsPerNode(Graph graph, Job job) {
        float[] steps = new float[graph.nodeCount()];
        for (int hop = 0; hop < hops; hop++) {
            float[] further = steps;
            steps = Feature.values(graph, job, node -> {
                double sum = 0;
                for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                    int target = graph.targets()[arc];
                    sum += 1 + (graph.degree(target) > hubDegree ? 0 : further[target]);
                }
                return Math.min(sum, graph.arcCount());
            });
        }
        double total = 0;
        for (float own : steps) {
            total += own;
        }
        double limit = Math.max(MAX_STEPS, MAX_STEPS_PER_ARC * graph.arcCount());
        if (total > limit) {
            throw new KithException(
                    "Searching %d hops around every node may take %.1e steps, and the limit is %.1e. Lower maxHops or"
                            + " hubDegree.",
                    hops, total, limit);
        }
        return (long) (total / graph.nodeCount());
    }

    private double[] @Nullable [] behindHubs(Graph graph, DegreeBins bins, Job job) {
        double[][] histograms = new double[graph.nodeCount()][];
        graph.forEachNode(job, 1, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                if (graph.degree(node) > hubDegree) {
                    histograms[node] = bins.newHistogram();
                    for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                        if (graph.targets()[arc] != node) {
                            bins.add(graph.targets()[arc], graph.weight(arc), histograms[node]);
                        }
                    }
                }
            }
        });
        return histograms;
    }

    /** One thread's breadth-first search. */
    private final class Search {
        private final Graph graph;
        private final DegreeBins bins;
        private final double weightUnit;
        private final double[] @Nullable [] behindHubs;

        /** Each node's place in the queue, which starts at 1; 0 if it has not been reached. */
        private final int[] places;

        private final int[] queue;
        private final double[] pathWeights;
        private final RowStarts queuedRows;
        private int end;

        Search(Graph graph, DegreeBins bins, double weightUnit, double[] @Nullable [] behindHubs) {
            this.graph = graph;
            this.bins = bins;
            this.weightUnit = weightUnit;
            this.behindHubs = behindHubs;
            places = new int[graph.nodeCount()];
            queue = new int[graph.nodeCount() + 1];
            pathWeights = new double[queue.length];
            pathWeights[0] = Double.POSITIVE_INFINITY;
            queuedRows = new RowStarts(graph.offsets(), graph.targets(), queue);
        }

        float[] from(int start) {
            double[] total = bins.newHistogram();
            double[] layer = bins.newHistogram();
            bins.add(start, 1, total);
            end = 1;
            enqueue(start, 1);
            int place = 1;
            double factor = 1;
            for (int hop = 1; hop <= hops; hop++) {
                int layerStart = end;
                Lookahead ahead = new Lookahead(place, layerStart, queuedRows);
                for (; place < layerStart; place++) {
                    ahead.reach(place + 1);
                    if (hop > 1 && graph.degree(queue[place]) > hubDegree) {
                        addBehindHub(queue[place], pathWeights[place], start, layer);
                    } else {
                        expand(queue[place], pathWeights[place], layerStart);
                    }
                }
                for (int reached = layerStart; reached < end; reached++) {
                    bins.add(queue[reached], pathWeights[reached], layer);
                }
                factor *= discount / weightUnit;
                for (int bin = 0; bin < layer.length; bin++) {
                    total[bin] += factor * Math.max(0, layer[bin]);
                    layer[bin] = 0;
                }
            }
            for (int reached = 1; reached < end; reached++) {
                places[queue[reached]] = 0;
            }
            float[] histogram = new float[bins.count()];
            for (int bin = 0; bin < histogram.length; bin++) {
                histogram[bin] = (float) Math.min(Float.MAX_VALUE, total[bin]);
            }
            return histogram;
        }

        private void expand(int node, double pathWeight, int layerStart) {
            int[] targets = graph.targets();
            for (int arc = graph.offsets()[node], last = graph.offsets()[node + 1]; arc < last; arc++) {
                int place = places[targets[arc]];
                if (place == 0) {
                    enqueue(targets[arc], pathWeight * graph.weight(arc));
                } else if (graph.isWeighted()) {
                    // Nodes of earlier layers go to place 0, which no path outweighs: a branch here could not be
                    // predicted.
                    place &= (layerStart - 1 - place) >> 31;
                    if (pathWeight * graph.weight(arc) > pathWeights[place]) {
                        pathWeights[place] = pathWeight * graph.weight(arc);
                    }
                }
            }
        }

        private void enqueue(int node, double pathWeight) {
            places[node] = end;
            queue[end] = node;
            pathWeights[end++] = pathWeight;
        }

        /** The start is taken out first, so that what cancels does so before it meets a sum in node order. */
        private void addBehindHub(int hub, double pathWeight, int start, double[] layer) {
            double[] behind = Objects.requireNonNull(behindHubs[hub]).clone();
            int back = graph.findArc(hub, start);
            if (back >= 0) {
                bins.add(start, -graph.weight(back), behind);
            }
            for (int bin = 0; bin < layer.length; bin++) {
                layer[bin] += pathWeight * behind[bin];
            }
        }
    }
}
