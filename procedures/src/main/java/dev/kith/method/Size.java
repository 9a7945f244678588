package dev.kith.method;

import dev.kith.graph.Graph;
import dev.kith.graph.GraphBuilder;

/**
 * What a memory estimate is based on.
 *
 * @param edges relationships, an undirected one counted once
 * @param featureWidth the columns of {@link Input#features}
 * @param knownSimple whether the graph is known to have neither direction nor self-loops
 */
public record Size(
        long nodes,
        long edges,
        boolean directed,
        boolean weighted,
        int featureWidth,
        int threads,
        boolean knownSimple) {
    /** Of a graph that has not been read, and may have self-loops. */
    public Size(long nodes, long edges, boolean directed, boolean weighted, int featureWidth, int threads) {
        this(nodes, edges, directed, weighted, featureWidth, threads, false);
    }

    public static Size of(Graph graph, int threads) {
        return new Size(
                graph.nodeCount(),
                graph.edgeCount(),
                graph.isDirected(),
                graph.isWeighted(),
                0,
                threads,
                graph.isSimple());
    }

    /** The arcs of the graph as it is. */
    public long arcs() {
        return directed ? edges : 2 * edges;
    }

    /** The arcs once direction is dropped. */
    public long undirectedArcs() {
        return 2 * edges;
    }

    /** What making an undirected or a reversed copy takes. */
    public long undirectedCopyBytes() {
        return directed ? GraphBuilder.bytes(nodes, edges, false, weighted) : 0;
    }

    /** What making a simple copy takes, which one self-loop is enough to require. */
    public long simpleCopyBytes() {
        return knownSimple ? 0 : GraphBuilder.bytes(nodes, edges, false, false);
    }

    public Size withFeatureWidth(int width) {
        return new Size(nodes, edges, directed, weighted, width, threads, knownSimple);
    }
}
