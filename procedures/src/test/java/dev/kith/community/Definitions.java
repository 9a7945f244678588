package dev.kith.community;

import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Cuts and walks on a dense matrix, in which a self-loop counts twice. */
final class Definitions {
    private final double[][] a;

    Definitions(TestGraph graph) {
        a = graph.asUndirected().matrix();
        nodes().forEach(node -> a[node][node] *= 2);
    }

    IntStream nodes() {
        return IntStream.range(0, a.length);
    }

    double degree(int node) {
        return Arrays.stream(a[node]).sum();
    }

    Cut cut(IntPredicate inside) {
        return new Cut(
                nodes().filter(inside)
                        .mapToDouble(u -> nodes().filter(inside.negate())
                                .mapToDouble(v -> a[u][v])
                                .sum())
                        .sum(),
                nodes().filter(inside).mapToDouble(this::degree).sum(),
                nodes().filter(inside.negate()).mapToDouble(this::degree).sum());
    }

    /** A mass of 1 on some nodes, in proportion to degree. */
    double[] start(IntPredicate inside) {
        double volume = cut(inside).volume();
        return nodes().mapToDouble(node -> inside.test(node) && volume > 0 ? degree(node) / volume : 0)
                .toArray();
    }

    double[] step(double[] mass) {
        double[] next = new double[a.length];
        for (int u = 0; u < a.length; u++) {
            double degree = degree(u);
            for (int v = 0; v < a.length && degree > 0; v++) {
                next[v] += mass[u] * a[u][v] / degree;
            }
        }
        return next;
    }
}
