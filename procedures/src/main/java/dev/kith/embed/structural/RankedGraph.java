package dev.kith.embed.structural;

import dev.kith.graph.Graph;
import dev.kith.graph.Groups;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import java.util.Arrays;

/**
 * A simple graph renumbered by rising degree. A node then has at most sqrt(2m) neighbours above it, which is what
 * keeps counting cheap at hubs (Chiba, Nishizeki 1985).
 *
 * @param original each node's number in the graph that this one was made from
 * @param upward each node's first arc to a higher node
 */
public record RankedGraph(Graph graph, int[] original, int[] upward) {
    public static RankedGraph of(Graph simple, Job job) {
        int[] degrees = new int[simple.nodeCount()];
        Arrays.setAll(degrees, simple::degree);
        int[] order =
                Groups.of(degrees, Arrays.stream(degrees).max().orElse(0) + 1).members();
        Graph ranked = simple.renumbered(order, job);
        int[] upward = new int[order.length];
        ranked.forEachNode(job, 1, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                upward[node] = ~ranked.findArc(node, node);
            }
        });
        return new RankedGraph(ranked, order, upward);
    }

    Triangles.Upward upwardArcs() {
        return new Triangles.Upward(upward, graph.offsets(), graph.targets());
    }

    public static long bytes(Size size) {
        return 4 * size.undirectedArcs() + 20 * size.nodes();
    }
}
