package dev.kith.analysis.alignment;

import dev.kith.graph.Categories;
import dev.kith.graph.Features;
import dev.kith.method.Input;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.List;

/**
 * The node properties of two graphs as vectors in one space. Two values of a category lie about {@code gamma} apart,
 * and so do the numbers of two nodes drawn at random, all columns together.
 */
record Attributes(float[][] ofA, float[][] ofB) {
    /** A value is this many hashed signs, so that a property may have any number of values. */
    private static final int SIGNS = 32;

    static int width(int numbers, int categories) {
        return numbers + SIGNS * categories;
    }

    static Attributes of(Input a, Input b, List<String> categories, double gamma, Job job) {
        int numbers = a.features().width();
        double[] scales = scales(a.features(), b.features(), gamma, job);
        int width = width(numbers, categories.size());
        Attributes both =
                new Attributes(scaled(a.features(), scales, width, job), scaled(b.features(), scales, width, job));
        float sign = (float) (gamma / Math.sqrt(2 * SIGNS));
        for (int i = 0; i < categories.size(); i++) {
            Object2IntMap<Object> numbering = new Object2IntOpenHashMap<>();
            addSigns(a.categories(categories.get(i)), numbering, sign, both.ofA, width(numbers, i), job);
            addSigns(b.categories(categories.get(i)), numbering, sign, both.ofB, width(numbers, i), job);
        }
        return both;
    }

    /** For each column, by Welford's method over the present values of both graphs. A constant column counts for nothing. */
    private static double[] scales(Features a, Features b, double gamma, Job job) {
        double[] means = new double[a.width()];
        double[] squares = new double[means.length];
        long[] counts = new long[means.length];
        for (Features features : List.of(a, b)) {
            for (int node = 0; node < features.rows().length; node++) {
                job.checkEvery(node);
                float[] row = features.rows()[node];
                for (int k = 0; k < means.length; k++) {
                    if (!features.columns().get(k).isAbsent(node)) {
                        double offset = row[k] - means[k];
                        means[k] += offset / ++counts[k];
                        squares[k] += offset * (row[k] - means[k]);
                    }
                }
            }
        }
        double[] scales = new double[means.length];
        for (int k = 0; k < scales.length; k++) {
            scales[k] = squares[k] > 0 ? gamma / Math.sqrt(2 * scales.length * squares[k] / counts[k]) : 0;
        }
        return scales;
    }

    private static float[][] scaled(Features features, double[] scales, int width, Job job) {
        float[][] rows = new float[features.rows().length][];
        job.forEach(rows.length, 1L + width, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                rows[node] = new float[width];
                for (int k = 0; k < scales.length; k++) {
                    rows[node][k] = (float) (features.rows()[node][k] * scales[k]);
                }
            }
        });
        return rows;
    }

    /** A node without a value keeps zeros, which lie equally far from all values. */
    private static void addSigns(
            Categories property, Object2IntMap<Object> numbering, float sign, float[][] rows, int first, Job job) {
        long[] signs = new long[property.count()];
        for (int value = 0; value < signs.length; value++) {
            job.checkEvery(value);
            signs[value] = Seeds.mix(
                    first, numbering.computeIfAbsent(property.values().get(value), fresh -> numbering.size()));
        }
        job.forEach(rows.length, SIGNS, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                int value = property.groups()[node];
                for (int k = 0; value >= 0 && k < SIGNS; k++) {
                    rows[node][first + k] = (signs[value] >>> k & 1) == 0 ? sign : -sign;
                }
            }
        });
    }
}
