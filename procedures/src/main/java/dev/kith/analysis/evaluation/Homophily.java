package dev.kith.analysis.evaluation;

import dev.kith.graph.Graph;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Adjusted homophily (Platonov, Kuznedelev, Babenko, Prokhorenkova 2023): how much more often than by chance the two
 * ends of a link have the same class. It is 1 if they always do, 0 at chance, and negative if they tend to differ.
 * Weights and self-loops do not count. A node with k classes has a k-th of each. Time O(m).
 */
final class Homophily {
    private Homophily() {}

    /** Nothing unless the links between labelled nodes involve two classes. */
    static OptionalDouble of(Graph graph, Classes classes, Job job) {
        job.phase("measuring homophily");
        AtomicIntegerArray linksAt = new AtomicIntegerArray(graph.nodeCount());
        long work = 32L * (1 + graph.arcCount() / graph.nodeCount());
        double agreeing = job.sum(graph.nodeCount(), work, (worker, from, to) -> {
            double sum = 0;
            for (int node = from; node < to; node++) {
                sum += classes.at(node).length == 0 ? 0 : agreementAround(node, graph, classes, linksAt);
            }
            return sum;
        });
        double[] ends = new double[classes.count()];
        double links = 0;
        for (int node = 0; node < graph.nodeCount(); node++) {
            links += linksAt.get(node) / 2.0;
            for (int c : classes.at(node)) {
                ends[c] += (double) linksAt.get(node) / classes.at(node).length;
            }
        }
        if (Arrays.stream(ends).filter(end -> end > 0).count() < 2) {
            return OptionalDouble.empty();
        }
        double chance = Arrays.stream(ends).map(end -> end * end).sum() / (4.0 * links * links);
        return OptionalDouble.of((agreeing / links - chance) / (1 - chance));
    }

    /** Over the links that this node answers for, which it also counts at both their ends. */
    private static double agreementAround(int node, Graph graph, Classes classes, AtomicIntegerArray linksAt) {
        double sum = 0;
        int links = 0;
        for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
            int neighbour = graph.targets()[arc];
            if ((graph.isDirected() ? neighbour != node : neighbour > node) && classes.at(neighbour).length > 0) {
                sum += agreement(classes.at(node), classes.at(neighbour));
                linksAt.incrementAndGet(neighbour);
                links++;
            }
        }
        linksAt.addAndGet(node, links);
        return sum;
    }

    private static double agreement(int[] one, int[] other) {
        int shared = 0;
        for (int c : one) {
            shared += Arrays.binarySearch(other, c) >= 0 ? 1 : 0;
        }
        return (double) shared / one.length / other.length;
    }
}
