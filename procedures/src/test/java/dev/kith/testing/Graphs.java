package dev.kith.testing;

import java.util.Arrays;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Graphs whose roles and communities are known. */
public final class Graphs {
    /** A graph with the true class of each node. */
    public record Labelled(TestGraph graph, int[] classes) {}

    /** W. W. Zachary's karate club (1977): each member's friends of higher number. */
    private static final String KARATE = "0:1 2 3 4 5 6 7 8 10 11 12 13 17 19 21 31;1:2 3 7 13 17 19 21 30;"
            + "2:3 7 8 9 13 27 28 32;3:7 12 13;4:6 10;5:6 10 16;6:16;8:30 32 33;9:33;13:33;14:32 33;15:32 33;"
            + "18:32 33;19:33;20:32 33;22:32 33;23:25 27 29 32 33;24:25 27 31;25:31;26:29 33;27:33;28:31 33;"
            + "29:32 33;30:32 33;31:32 33;32:33";

    private Graphs() {}

    public static TestGraph karate() {
        TestGraph graph = TestGraph.of(34);
        for (String row : KARATE.split(";", -1)) {
            int[] members = Arrays.stream(row.split("[: ]", -1))
                    .mapToInt(Integer::parseInt)
                    .toArray();
            Arrays.stream(members).skip(1).forEach(friend -> graph.link(members[0], friend));
        }
        return graph;
    }

    public static TestGraph clique(int size) {
        TestGraph graph = TestGraph.of(size);
        IntStream.range(0, size).forEach(a -> IntStream.range(0, a).forEach(b -> graph.link(b, a)));
        return graph;
    }

    /** Node 0 is the centre. */
    public static TestGraph star(int leaves) {
        TestGraph graph = TestGraph.of(leaves + 1);
        IntStream.rangeClosed(1, leaves).forEach(leaf -> graph.link(0, leaf));
        return graph;
    }

    public static TestGraph cycle(int size) {
        TestGraph graph = TestGraph.of(size);
        IntStream.range(0, size).forEach(node -> graph.link(node, (node + 1) % size));
        return graph;
    }

    /** Cliques on 0..9 and 20..29, joined by the path 10..19. Seven classes. */
    public static Labelled barbell() {
        TestGraph graph = clique(10).beside(TestGraph.of(10)).beside(clique(10));
        IntStream.range(9, 20).forEach(node -> graph.link(node, node + 1));
        return new Labelled(
                graph,
                IntStream.range(0, 30)
                        .map(node -> Math.max(0, Math.min(node, 29 - node) - 8))
                        .toArray());
    }

    /** A ring with a house hanging by its roof from every third node. Five classes. */
    public static Labelled houses(int houses) {
        int ring = 3 * houses;
        TestGraph graph = cycle(ring);
        for (int house = 0; house < houses; house++) {
            graph = graph.beside(TestGraph.of(5, 0, 1, 0, 2, 1, 2, 1, 3, 2, 4, 3, 4));
            graph.link(3 * house, ring + 5 * house);
        }
        int[] classes = IntStream.range(0, graph.nodeCount())
                .map(node -> node < ring ? Math.min(1, node % 3) : 2 + ((node - ring) % 5 + 1) / 2)
                .toArray();
        return new Labelled(graph, classes);
    }

    /** Blocks of equal size; node i is in block i mod blocks. */
    public static Labelled planted(int blocks, int blockSize, double inside, double between, long seed) {
        TestGraph graph = TestGraph.of(blocks * blockSize);
        Random random = new Random(seed);
        for (int a = 0; a < graph.nodeCount(); a++) {
            for (int b = 0; b < a; b++) {
                if (random.nextDouble() < (a % blocks == b % blocks ? inside : between)) {
                    graph.link(a, b);
                }
            }
        }
        return new Labelled(
                graph,
                IntStream.range(0, graph.nodeCount()).map(node -> node % blocks).toArray());
    }

    /** Cliques of {@code cliqueSize} nodes, whose first nodes form a path. The class is the clique. */
    public static Labelled createCliqueChain(int cliqueCount, int cliqueSize) {
        TestGraph graph = clique(cliqueSize);
        for (int index = 1; index < cliqueCount; index++) {
            graph = graph.beside(clique(cliqueSize));
            graph.link((index - 1) * cliqueSize, index * cliqueSize);
        }
        return new Labelled(
                graph,
                IntStream.range(0, graph.nodeCount())
                        .map(node -> node / cliqueSize)
                        .toArray());
    }

    /** Disconnected groups, each of sources followed by sinks, with an arc from every source to every sink. */
    public static Labelled createDirectedBicliques(int groupCount, int sourceCount, int sinkCount) {
        int groupSize = sourceCount + sinkCount;
        TestGraph graph = TestGraph.of(groupCount * groupSize).asDirected();
        for (int first = 0; first < graph.nodeCount(); first += groupSize) {
            for (int source = 0; source < sourceCount; source++) {
                for (int sink = sourceCount; sink < groupSize; sink++) {
                    graph.link(first + source, first + sink);
                }
            }
        }
        return new Labelled(
                graph,
                IntStream.range(0, graph.nodeCount())
                        .map(node -> node / groupSize)
                        .toArray());
    }

    /** Edges with skewed ends, so that there are hubs, loops, parallel edges and isolated nodes. */
    public static TestGraph messy(int nodes, int edges, long seed) {
        TestGraph graph = TestGraph.of(nodes);
        Random random = new Random(seed);
        for (int edge = 0; edge < edges; edge++) {
            graph.link((int) (nodes * Math.pow(random.nextDouble(), 2)), random.nextInt(nodes));
        }
        return graph;
    }

    /** A {@link #messy} graph of up to {@code maxNodes} nodes; the seed also picks density, direction and weights. */
    public static TestGraph any(int maxNodes, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int nodes = random.nextInt(2, maxNodes + 1);
        TestGraph graph = messy(nodes, random.nextInt(nodes * nodes / (random.nextBoolean() ? 1 : 4)), seed);
        graph.link(0, 1);
        graph = random.nextBoolean() ? graph.asDirected() : graph;
        return random.nextBoolean() ? graph.withRandomWeights(seed) : graph;
    }

    /** Disconnected stars, one of each size; the class is the star, whose first node is its centre. */
    public static Labelled stars(int fewestLeaves, int mostLeaves) {
        TestGraph graph = TestGraph.of(0);
        IntStream.Builder classes = IntStream.builder();
        for (int leaves = fewestLeaves; leaves <= mostLeaves; leaves++) {
            graph = graph.beside(star(leaves));
            for (int node = 0; node <= leaves; node++) {
                classes.add(leaves - fewestLeaves);
            }
        }
        return new Labelled(graph, classes.build().toArray());
    }

    /** Teams with a lead (class 0), engineers (1), interns who know only the lead (2) and a liaison to other teams (3). */
    public static Labelled company(int teams, long seed) {
        Random random = new Random(seed);
        TestGraph graph = TestGraph.of(0);
        IntStream.Builder jobs = IntStream.builder();
        int[] liaisons = new int[teams];
        for (int team = 0; team < teams; team++) {
            int lead = graph.nodeCount();
            int engineers = 6 + random.nextInt(5);
            int interns = 2 + random.nextInt(4);
            graph = graph.beside(star(engineers + interns + 1));
            jobs.add(0);
            for (int a = 1; a <= engineers + interns; a++) {
                jobs.add(a <= engineers ? 1 : 2);
                for (int b = 1; b < a && a <= engineers; b++) {
                    if (random.nextDouble() < 0.8) {
                        graph.link(lead + a, lead + b);
                    }
                }
            }
            jobs.add(3);
            liaisons[team] = graph.nodeCount() - 1;
        }
        // A ring: in a clique of their own, liaisons would have the structure of engineers.
        for (int team = 0; team < teams; team++) {
            graph.link(liaisons[team], liaisons[(team + 1) % teams]);
        }
        return new Labelled(graph, jobs.build().toArray());
    }
}
