package dev.kith.analysis.anomaly;

import dev.kith.testing.TestGraph;
import java.util.Random;
import java.util.stream.IntStream;

/** A graph with an anomaly added, and the nodes that should be found. */
record Plant(TestGraph graph, int[] nodes) {
    /** A new centre with new leaves, tied to one old node. */
    static Plant star(TestGraph host, int leaves, Random random) {
        int centre = host.nodeCount();
        TestGraph graph = host.beside(TestGraph.of(leaves + 1));
        IntStream.rangeClosed(1, leaves).forEach(leaf -> graph.link(centre, centre + leaf));
        graph.link(centre, random.nextInt(centre));
        return new Plant(graph, new int[] {centre});
    }

    /** A new node linked to old ones at random. */
    static Plant wired(TestGraph host, int links, Random random) {
        TestGraph graph = host.beside(TestGraph.of(1));
        IntStream.of(someOf(host, links, random)).forEach(other -> graph.link(host.nodeCount(), other));
        return new Plant(graph, new int[] {host.nodeCount()});
    }

    /** New nodes, each tied to one old node, with nine in ten of their pairs linked. */
    static Plant newClique(TestGraph host, int size, Random random) {
        TestGraph graph = host.beside(TestGraph.of(size));
        int[] members = IntStream.range(host.nodeCount(), graph.nodeCount()).toArray();
        IntStream.of(members).forEach(member -> graph.link(member, random.nextInt(host.nodeCount())));
        return nearClique(graph, members, random);
    }

    /** Old nodes, chosen at random, with nine in ten of their pairs linked. */
    static Plant oldClique(TestGraph host, int size, Random random) {
        return nearClique(host.beside(TestGraph.of(0)), someOf(host, size, random), random);
    }

    private static Plant nearClique(TestGraph graph, int[] members, Random random) {
        for (int i = 0; i < members.length; i++) {
            for (int j = 0; j < i; j++) {
                if (random.nextDouble() < 0.9) {
                    graph.link(members[i], members[j]);
                }
            }
        }
        return new Plant(graph, members);
    }

    private static int[] someOf(TestGraph host, int count, Random random) {
        return random.ints(0, host.nodeCount()).distinct().limit(count).toArray();
    }
}
