package dev.kith.embed.structural;

import dev.kith.graph.Features;
import dev.kith.graph.Graph;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A named value on each node. Values are floats and sums doubles, so the order of a sum leaves no trace.
 *
 * @param generation how often it has been aggregated over neighbours
 * @param absentNodes the nodes that aggregates skip; all hold the same placeholder in {@code values}
 */
public record Feature(String name, int generation, float[] values, BitSet absentNodes) {
    public Feature(String name, int generation, float[] values) {
        this(name, generation, values, new BitSet(0));
    }

    /** What the {@code absentNodes} of {@code featureCount} features take. */
    static long getAbsenceBytes(Size size, long featureCount) {
        return size.featureWidth() == 0 ? 0 : size.nodes() + featureCount * size.nodes() / 4;
    }

    /** One column of the node properties. */
    static Feature readAttribute(Features attributes, int column, Graph graph, Job job) {
        return new Feature(
                attributes.getOffsetName(column),
                0,
                values(graph, job, node -> attributes.rows()[node][column]),
                attributes.columns().get(column).absentNodes());
    }

    public static Feature of(String name, Graph graph, Job job, IntToDoubleFunction value) {
        return new Feature(name, 0, values(graph, job, value));
    }

    public static float[] values(Graph graph, Job job, IntToDoubleFunction value) {
        float[] values = new float[graph.nodeCount()];
        graph.forEachNode(job, 4, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                values[node] = finite(value.applyAsDouble(node));
            }
        });
        return values;
    }

    /** The sum and the mean of this feature over each node's neighbours; 0 where there are none. */
    public List<Feature> overNeighbours(Graph graph, Job job) {
        if (!absentNodes.isEmpty()) {
            return List.of(
                    aggregatePresentValues(
                            "sum(" + name + ")", graph, false, job, (node, present) -> sumValues(present)),
                    aggregatePresentValues(
                            "mean(" + name + ")",
                            graph,
                            true,
                            job,
                            (node, present) -> sumValues(present) / Math.max(1, present.length)));
        }
        int[] offsets = graph.offsets();
        int[] targets = graph.targets();
        float[] sums = new float[values.length];
        float[] means = new float[values.length];
        graph.forEachNode(job, 4, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                double sum = 0;
                for (int arc = offsets[node]; arc < offsets[node + 1]; arc++) {
                    sum += values[targets[arc]];
                }
                sums[node] = finite(sum);
                means[node] = (float) (sum / Math.max(1, graph.degree(node)));
            }
        });
        return List.of(
                new Feature("sum(" + name + ")", generation + 1, sums),
                new Feature("mean(" + name + ")", generation + 1, means));
    }

    /** A function of a node and of its neighbours that have a value. */
    interface Aggregate {
        double apply(int node, int[] presentNeighbours);
    }

    /**
     * The next generation of a feature that has absent values.
     *
     * @param needsValue whether the result is absent on a node that has neighbours, but none with a value
     */
    Feature aggregatePresentValues(String resultName, Graph graph, boolean needsValue, Job job, Aggregate aggregate) {
        float placeholder = values[absentNodes.nextSetBit(0)];
        boolean[] isAbsent = new boolean[values.length];
        float[] results = values(graph, job, node -> {
            int[] present = findPresentNeighbours(graph, node);
            isAbsent[node] = needsValue && present.length == 0 && graph.degree(node) > 0;
            return isAbsent[node] ? placeholder : aggregate.apply(node, present);
        });
        BitSet absentResults = new BitSet();
        IntStream.range(0, results.length).filter(node -> isAbsent[node]).forEach(absentResults::set);
        return new Feature(resultName, generation + 1, results, absentResults);
    }

    private int[] findPresentNeighbours(Graph graph, int node) {
        int[] present = Arrays.copyOfRange(graph.targets(), graph.offsets()[node], graph.offsets()[node + 1]);
        int count = 0;
        for (int neighbour : present) {
            if (!absentNodes.get(neighbour)) {
                present[count++] = neighbour;
            }
        }
        return count == present.length ? present : Arrays.copyOf(present, count);
    }

    private double sumValues(int[] nodes) {
        return Operator.sum(values, nodes, 0, nodes.length);
    }

    public Feature meanOverNeighbours(Graph graph, Job job) {
        return overNeighbours(graph, job).get(1);
    }

    /** ln(1 + |value|), with the sign of the value. */
    public static double log(double value) {
        return Math.copySign(Math.log(1 + Math.abs(value)), value);
    }

    /** A row for each node, of its values on the given scale. */
    public static float[][] rows(List<Feature> features, DoubleUnaryOperator scale, Job job) {
        float[][] columns = features.stream().map(Feature::values).toArray(float[][]::new);
        float[][] rows = new float[columns[0].length][];
        job.forEach(rows.length, 16L * columns.length, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                rows[node] = new float[columns.length];
                for (int k = 0; k < columns.length; k++) {
                    rows[node][k] = (float) scale.applyAsDouble(columns[k][node]);
                }
            }
        });
        return rows;
    }

    private static float finite(double value) {
        return (float) Math.max(-Float.MAX_VALUE, Math.min(Float.MAX_VALUE, value));
    }
}
