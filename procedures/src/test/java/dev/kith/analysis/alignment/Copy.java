package dev.kith.analysis.alignment;

import dev.kith.graph.Features;
import dev.kith.linalg.Ranking;
import dev.kith.runtime.Seeds;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestInput;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A graph, and a copy of it in which node i has the number {@code truth[i]}. */
record Copy(TestGraph original, TestGraph copy, int[] truth) {
    /** Renumbered, and without a share of the edges. */
    static Copy of(TestGraph graph, double noise, long seed) {
        int[] truth = Seeds.permutation(seed, graph.nodeCount());
        return new Copy(graph, thinned(graph, noise, seed).renumbered(truth), truth);
    }

    static Copy inOrder(TestGraph graph, double noise, long seed) {
        return new Copy(
                graph,
                thinned(graph, noise, seed),
                IntStream.range(0, graph.nodeCount()).toArray());
    }

    static TestInput input(TestGraph graph) {
        return TestGraph.input(Jobs.run(graph::build), Features.none(graph.nodeCount()));
    }

    /** For each row, its candidates and their scores. */
    static List<List<String>> asText(Ranking found) {
        return IntStream.range(0, found.rows())
                .mapToObj(row -> IntStream.range(0, found.size(row))
                        .mapToObj(rank -> found.id(row, rank) + ":" + found.value(row, rank))
                        .toList())
                .toList();
    }

    Ranking align(Aligner aligner) {
        return align(aligner, input(original), input(copy));
    }

    static Ranking align(Aligner aligner, TestInput a, TestInput b) {
        return Jobs.run(job -> aligner.align(a, b, job));
    }

    /** The share of the nodes whose copy is among their candidates. */
    double recall(Ranking found) {
        return IntStream.range(0, truth.length)
                        .filter(node -> found.contains(node, truth[node]))
                        .count()
                / (double) truth.length;
    }

    private static TestGraph thinned(TestGraph graph, double noise, long seed) {
        Random random = new Random(seed);
        List<TestGraph.Edge> kept = graph.edges().stream()
                .filter(edge -> random.nextDouble() >= noise)
                .toList();
        return new TestGraph(graph.nodeCount(), kept, graph.directed(), graph.weighted());
    }
}
