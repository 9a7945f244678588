package dev.kith.embed.walk;

import dev.kith.method.Size;
import dev.kith.runtime.Job;
import java.util.SplittableRandom;

/**
 * Walks from every node along which time strictly rises. Among the arcs that are still to come, one is taken in
 * proportion to its weight times exp(tilt · wait), the wait being a share of the graph's range of times. A walk ends
 * early where no later arc leaves.
 *
 * <p>The time of arrival is a common factor of all candidates, so one table of sums per node serves every arrival, and
 * a step is two binary searches. The sums are kept as logarithms, so no tilt or weight overflows them.
 */
public final class TemporalWalks implements Corpus {
    /** A factor on the chance of a node's arc, whatever the time of arrival. */
    interface Preference {
        double log(int node, int arc);
    }

    private final TemporalGraph graph;
    private final int length;
    private final int rounds;

    /** For each arc, the log of the total chance of it and the later arcs of its node. */
    private final double[] logRest;

    /** A negative {@code tilt} favours short waits, and a positive one long waits. */
    public TemporalWalks(TemporalGraph graph, int length, int rounds, double tilt, Job job) {
        this(graph, length, rounds, (node, arc) -> tilt * graph.progress(arc), job);
    }

    /** With any preference in place of the tilt. */
    TemporalWalks(TemporalGraph graph, int length, int rounds, Preference preference, Job job) {
        this.graph = graph;
        this.length = length;
        this.rounds = rounds;
        logRest = new double[graph.arcCount()];
        graph.forEachNode(job, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                double rest = Double.NEGATIVE_INFINITY;
                for (int arc = graph.end(node) - 1; arc >= graph.start(node); arc--) {
                    double own = StrictMath.log(graph.weight(arc)) + preference.log(node, arc);
                    rest = Math.max(own, rest) + StrictMath.log1p(StrictMath.exp(-Math.abs(own - rest)));
                    logRest[arc] = rest;
                }
            }
        });
    }

    /** With the graph. */
    public static long bytes(Size size) {
        return TemporalGraph.bytes(size) + 8 * size.arcs();
    }

    @Override
    public int vocabularySize() {
        return graph.nodeCount();
    }

    @Override
    public long sequenceCount() {
        return (long) rounds * graph.nodeCount();
    }

    @Override
    public int sampleCount() {
        return graph.nodeCount();
    }

    @Override
    public int maxLength() {
        return length;
    }

    @Override
    public int write(long index, SplittableRandom random, int[] tokens) {
        tokens[0] = (int) (index % graph.nodeCount());
        return extend(tokens, 1, Double.NEGATIVE_INFINITY, random);
    }

    /** Continues a walk that reached the last of its {@code count} nodes at time {@code arrival}; gives its length. */
    public int extend(int[] nodes, int count, double arrival, SplittableRandom random) {
        double time = arrival;
        for (int next = count; next < length; next++) {
            int arc = step(nodes[next - 1], time, random);
            if (arc < 0) {
                return next;
            }
            nodes[next] = graph.target(arc);
            time = graph.time(arc);
        }
        return length;
    }

    /** The log of the sum of weight times preference over a node's arcs. */
    double logTotal(int node) {
        return graph.start(node) < graph.end(node) ? logRest[graph.start(node)] : Double.NEGATIVE_INFINITY;
    }

    /** An arc that leaves {@code node} strictly after {@code time}, or a negative number if there is none. */
    public int step(int node, double time, SplittableRandom random) {
        int low = graph.firstAfter(node, time);
        int high = graph.end(node) - 1;
        if (low >= high) {
            return low == high ? low : -1;
        }
        // Minus an exponential variate is the log of a uniform one.
        double drawn = logRest[low] - random.nextExponential();
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (logRest[middle] >= drawn) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
