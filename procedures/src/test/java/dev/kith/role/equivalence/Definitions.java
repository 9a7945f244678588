package dev.kith.role.equivalence;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** The equivalences straight from their definitions, on an adjacency matrix. Each node gets the lowest of its class. */
final class Definitions {
    private Definitions() {}

    static int[] classes(int count, BiPredicate<Integer, Integer> alike) {
        return IntStream.range(0, count)
                .map(u -> IntStream.rangeClosed(0, u)
                        .filter(v -> alike.test(u, v))
                        .findFirst()
                        .orElseThrow())
                .toArray();
    }

    static int[] normalized(int[] groups) {
        return classes(groups.length, (u, v) -> groups[u] == groups[v]);
    }

    static boolean refines(int[] fine, int[] coarse) {
        int[] lowest = normalized(fine);
        return IntStream.range(0, fine.length).allMatch(node -> coarse[node] == coarse[lowest[node]]);
    }

    static int[] strong(double[][] a, int[] start) {
        return classes(
                a.length,
                (u, v) -> start[u] == start[v]
                        && IntStream.range(0, a.length).allMatch(w -> a[u][w] == a[v][w] && a[w][u] == a[w][v]));
    }

    static int[] structural(double[][] a, int[] start) {
        return classes(a.length, (u, v) -> {
            int[] swap = IntStream.range(0, a.length).toArray();
            IntArrays.swap(swap, u, v);
            return IntStream.range(0, a.length).allMatch(node -> fits(a, start, swap, node));
        });
    }

    static int[] automorphic(double[][] a, int[] start) {
        return classes(a.length, (u, v) -> canExtend(a, start, new int[a.length], 0, u, v));
    }

    static int[] refined(double[][] a, int[] start, boolean setsOnly, int depth) {
        int[] colours = normalized(start);
        for (int round = 0; round < depth; round++) {
            double[][] seen = new double[a.length][2 * a.length + 1];
            for (int u = 0; u < a.length; u++) {
                for (int v = 0; v < a.length; v++) {
                    seen[u][2 * colours[v]] += a[u][v];
                    seen[u][2 * colours[v] + 1] += a[v][u];
                }
                double[] row = seen[u];
                Arrays.setAll(row, k -> setsOnly ? Math.signum(row[k]) : row[k]);
                row[2 * a.length] = colours[u];
            }
            int[] next = classes(a.length, (u, v) -> Arrays.equals(seen[u], seen[v]));
            if (Arrays.equals(next, colours)) {
                break;
            }
            colours = next;
        }
        return colours;
    }

    private static boolean canExtend(double[][] a, int[] start, int[] images, int node, int from, int to) {
        return node == a.length
                || IntStream.range(0, a.length)
                        .filter(image -> (node == from) == (image == to))
                        .anyMatch(image -> {
                            images[node] = image;
                            return fits(a, start, images, node) && canExtend(a, start, images, node + 1, from, to);
                        });
    }

    /** Whether a node's image agrees with those of the nodes before it. */
    private static boolean fits(double[][] a, int[] start, int[] images, int u) {
        return start[u] == start[images[u]]
                && IntStream.rangeClosed(0, u)
                        .allMatch(v -> (u == v || images[u] != images[v])
                                && a[u][v] == a[images[u]][images[v]]
                                && a[v][u] == a[images[v]][images[u]]);
    }
}
