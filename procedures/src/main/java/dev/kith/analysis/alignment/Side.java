package dev.kith.analysis.alignment;

import dev.kith.graph.Graph;
import dev.kith.linalg.RowSample;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import dev.kith.runtime.Sorts;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * One of the two graphs, renumbered by falling degree, then by colour, and then at random. Whatever later breaks a tie
 * by number thus learns nothing from the order of the store, in which a copy would give its originals away.
 *
 * @param original each node's number in the input
 * @param colours see {@link Colours}; nodes of one colour follow each other
 */
record Side(Graph graph, int[] original, int[] colours, float[][] attributes) {
    static long bytes(Size size) {
        return 4 * size.undirectedArcs() + 32 * size.nodes();
    }

    /** The two sides must have different seeds. */
    static Side of(Graph simple, int[] colours, float[][] attributes, long seed, Job job) {
        int[] byColour = sorted(Seeds.permutation(seed, simple.nodeCount()), node -> colours[node], job);
        int highest =
                IntStream.range(0, byColour.length).map(simple::degree).max().orElse(0);
        int[] order = sorted(byColour, node -> highest - simple.degree(node), job);
        return new Side(
                simple.renumbered(order, job),
                order,
                Arrays.stream(order).map(node -> colours[node]).toArray(),
                RowSample.select(attributes, order, job));
    }

    /** By a key from 0 up. Nodes of equal key keep their order. */
    static int[] sorted(int[] nodes, IntUnaryOperator key, Job job) {
        long[] keys = new long[nodes.length];
        job.forEach(keys.length, 16, (worker, from, to) -> {
            for (int i = from; i < to; i++) {
                keys[i] = (long) key.applyAsInt(nodes[i]) << Integer.SIZE | i;
            }
        });
        return Arrays.stream(Sorts.ascending(keys, job))
                .mapToInt(entry -> nodes[(int) entry])
                .toArray();
    }

    int count() {
        return original.length;
    }

    /** The inverse of {@link #original}. */
    int[] numbers() {
        int[] numbers = new int[count()];
        for (int node = 0; node < numbers.length; node++) {
            numbers[original[node]] = node;
        }
        return numbers;
    }

    /** How many nodes, from this one on, have its colour. */
    int runLength(int first) {
        int end = first;
        while (end < count() && colours[end] == colours[first]) {
            end++;
        }
        return end - first;
    }
}
