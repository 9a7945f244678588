package dev.kith.embed.walk;

import dev.kith.graph.Graph;
import dev.kith.graph.GraphBuilder;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import java.util.SplittableRandom;

/**
 * Arcs drawn in proportion to their weight, as the neighbouring tokens of a sequence. A sequence starts at a node drawn
 * by strength and goes along and against arcs in turn. That walk is stationary, so each of its steps is such a draw,
 * and a token serves two samples for the price of one.
 *
 * <p>A chain stays in its component, so chance alone would miss small ones. Before the samples asked for, there is
 * therefore one chain from every node that has an arc.
 */
final class ArcSamples extends Walks {
    static final int LENGTH = 65;

    private final int nodeCount;
    private final int headOffset;
    private final long sequenceCount;
    private final RandomWalks along;
    private final RandomWalks against;
    private final AliasTables starts;

    private ArcSamples(Graph graph, int headOffset, long samples, Job job) {
        super(linkedNodes(graph, job), LENGTH, 1);
        this.headOffset = headOffset;
        nodeCount = graph.nodeCount();
        sequenceCount = sampleCount() + (samples + LENGTH - 2) / (LENGTH - 1);
        along = steps(graph, job);
        against = graph.isDirected() ? steps(graph.reversed(job), job) : along;
        double[] strengths = graph.strengths(job);
        starts = new AliasTables(nodeCount);
        starts.fill(0, nodeCount, node -> strengths[node]);
    }

    /** A node is one token, and direction is dropped. */
    static ArcSamples ofEdges(Graph graph, long samples, Job job) {
        return new ArcSamples(graph.undirected(job), 0, samples, job);
    }

    /** Node u is token u as the tail of an arc, and token n + u, of another type, as its head. */
    static ArcSamples ofTailsAndHeads(Graph graph, long samples, Job job) {
        GraphBuilder.checkSize(2L * graph.nodeCount(), graph.edgeCount(), graph.isDirected());
        return new ArcSamples(graph, graph.nodeCount(), samples, job);
    }

    static long bytes(Size size) {
        return size.undirectedCopyBytes() + (size.directed() ? 2 : 1) * RandomWalks.bytes(size) + 16 * size.nodes();
    }

    private static int[] linkedNodes(Graph graph, Job job) {
        return Seeds.permutation(job.seed(), graph.nodeCount(), node -> graph.degree(node) > 0);
    }

    private static RandomWalks steps(Graph graph, Job job) {
        return new RandomWalks(graph, new int[0], LENGTH, 0, 1, 1, job);
    }

    @Override
    public int vocabularySize() {
        return headOffset + nodeCount;
    }

    @Override
    public long sequenceCount() {
        return sequenceCount;
    }

    @Override
    public int typeCount() {
        return headOffset == 0 ? 1 : 2;
    }

    @Override
    public int typeOf(int token) {
        return token < nodeCount ? 0 : 1;
    }

    @Override
    int start(long index, SplittableRandom random) {
        return index < sampleCount() ? super.start(index, random) : starts.draw(0, nodeCount, random.nextLong());
    }

    @Override
    int advance(int state, int[] tokens, int count, SplittableRandom random) {
        int last = tokens[count - 1];
        tokens[count] =
                count % 2 == 1 ? headOffset + along.step(last, random) : against.step(last - headOffset, random);
        return state;
    }
}
