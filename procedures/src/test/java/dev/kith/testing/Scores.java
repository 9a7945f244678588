package dev.kith.testing;

import dev.kith.analysis.evaluation.Classes;
import dev.kith.analysis.evaluation.Experiment;
import dev.kith.analysis.evaluation.Items;
import dev.kith.analysis.evaluation.Protocol;
import dev.kith.graph.Categories;
import dev.kith.linalg.KMeans;
import dev.kith.linalg.Vectors;
import dev.kith.method.Config;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Ways to judge what a result means. */
public final class Scores {
    private Scores() {}

    /** Normalized mutual information: 1 for the same partition, near 0 for unrelated ones. */
    public static double nmi(int[] a, int[] b) {
        double apart = entropy(a.length, i -> a[i]) + entropy(a.length, i -> b[i]);
        return apart == 0 ? 1 : 2 * (1 - entropy(a.length, i -> ((long) a[i] << 32) + b[i]) / apart);
    }

    public static double cosine(float[] a, float[] b) {
        return Vectors.dot(a, b) / Vectors.length(a) / Vectors.length(b);
    }

    public static int nearest(float[][] rows, int node) {
        return IntStream.range(0, rows.length)
                .filter(other -> other != node)
                .boxed()
                .max(Comparator.comparingDouble(other -> cosine(rows[node], rows[other])))
                .orElseThrow();
    }

    /** The fraction of nodes whose nearest vector by cosine is of their own class. */
    public static double measureNeighborAccuracy(float[][] rows, int[] classes) {
        return IntStream.range(0, rows.length)
                .map(node -> classes[nearest(rows, node)] == classes[node] ? 1 : 0)
                .average()
                .orElseThrow();
    }

    /** The score of {@code kith.evaluate.classification} at its defaults. */
    public static double measureMicroF1(float[][] rows, int[] classes) {
        List<Object> names = IntStream.rangeClosed(
                        0, Arrays.stream(classes).max().orElseThrow())
                .<Object>mapToObj(Long::valueOf)
                .toList();
        Classes outcome = Classes.of(new Categories(classes, names), "class");
        Protocol protocol = new Protocol(Config.DEFAULTS, 0);
        return Jobs.run(job -> new Experiment<>(outcome, new Items.Nodes(rows.length), protocol, _ -> {}, job)
                .score(rows, "rows")
                .microF1()
                .value());
    }

    public static int[] cluster(float[][] rows, int k) {
        return Jobs.run(job -> KMeans.fit(rows, k, 20, 0, 5, job)).clusters();
    }

    public static long distinct(float[][] rows) {
        return Arrays.stream(rows).map(Arrays::toString).distinct().count();
    }

    private static double entropy(int count, IntToLongFunction value) {
        return IntStream.range(0, count)
                .mapToObj(value::applyAsLong)
                .collect(Collectors.groupingBy(key -> key, Collectors.counting()))
                .values()
                .stream()
                .mapToDouble(size -> -(double) size / count * Math.log((double) size / count))
                .sum();
    }
}
