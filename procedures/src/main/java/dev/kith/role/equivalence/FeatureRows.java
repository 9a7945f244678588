package dev.kith.role.equivalence;

import static dev.kith.method.CommonKeys.EMBEDDING_PROPERTY;
import static dev.kith.method.CommonKeys.FEATURE_PROPERTIES;

import dev.kith.embed.structural.Feature;
import dev.kith.embed.structural.Fingerprints;
import dev.kith.graph.FeatureColumn;
import dev.kith.graph.Graph;
import dev.kith.graph.Groups;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Size;
import dev.kith.method.Words;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import dev.kith.runtime.Seeds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a feature-based equivalence compares: stored properties, or else a few that take three passes over the
 * graph. Those are the logarithms of degree, mean degree of neighbours, the mean of that, and mean weight, in each
 * direction. Weights are in units of the median weight.
 *
 * @param rows null for a node without a vector
 * @param columns what tells nodes with equal rows apart
 */
record FeatureRows(List<String> names, float[] @Nullable [] rows, List<FeatureColumn> columns) {
    static final String DEFAULTS =
            " By default these are the degree, its mean one and two hops away, and the mean weight.";

    /** Only the floats count. */
    FeatureRows(List<String> names, float[] @Nullable [] rows) {
        this(names, rows, Collections.nCopies(names.size(), FeatureColumn.EXACT));
    }

    static void validate(Config config) {
        if (config.isGiven(EMBEDDING_PROPERTY)
                && !config.get(FEATURE_PROPERTIES).isEmpty()) {
            throw new KithException("embeddingProperty and featureProperties both name the features. Leave one out.");
        }
    }

    static int width(Size size, Config config) {
        return isStored(config) ? size.featureWidth() : (size.weighted() ? 4 : 3) * (size.directed() ? 2 : 1);
    }

    /** With {@link #distinct}. */
    static long bytes(Size size, Config config) {
        int width = width(size, config);
        long own = size.undirectedCopyBytes() + Bytes.matrix(size.nodes(), 2L * width + 2);
        return (isStored(config) ? 0 : own) + (Alike.BYTES_PER_ITEM + 16) * size.nodes();
    }

    static FeatureRows of(Input input, Config config, Job job) {
        if (isStored(config)) {
            return new FeatureRows(
                    input.features().names(),
                    input.features().rows(),
                    input.features().columns());
        }
        job.phase("describing nodes");
        Graph graph = input.graph();
        List<Feature> columns = new ArrayList<>(describe(graph, graph.isDirected() ? "out-" : "", job));
        if (graph.isDirected()) {
            columns.addAll(describe(graph.reversed(job), "in-", job));
        }
        float[][] rows = Feature.rows(columns, value -> value > 0 ? Math.log(value) : -1, job);
        return new FeatureRows(
                columns.stream().map(column -> "ln " + column.name()).toList(), rows);
    }

    /** Nodes with equal rows, in an order that depends on the rows alone. Those without a row form a group too. */
    Groups distinct(Job job) {
        job.phase("comparing features");
        long[] hashes = Fingerprints.of(rows, names.size(), job);
        job.forEach(hashes.length, columns.size(), (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                long residualHash = 0;
                for (FeatureColumn column : columns) {
                    long residual = column.getResidual(node);
                    residualHash = residual == 0 ? residualHash : Seeds.mix(residualHash, residual);
                }
                // Only the low bits change, so the floats decide the order of the groups.
                hashes[node] ^= residualHash >>> Integer.SIZE;
            }
        });
        return Alike.group(
                hashes,
                (a, b) -> (rows[a] == null || rows[b] == null)
                        ? Arrays.equals(rows[a], rows[b])
                        : firstDifference(a, b) < 0,
                job);
    }

    /** The first column in which two nodes differ, or -1. */
    int firstDifference(int a, int b) {
        for (int k = 0; k < names.size(); k++) {
            FeatureColumn column = columns.get(k);
            if (rows[a][k] != rows[b][k]
                    || column.isAbsent(a) != column.isAbsent(b)
                    || column.getResidual(a) != column.getResidual(b)) {
                return k;
            }
        }
        return -1;
    }

    /** A sentence on two nodes that differ. */
    String describeDifference(int a, int b) {
        int k = firstDifference(a, b);
        FeatureColumn column = columns.get(k);
        String feature = "The feature " + Words.show(names.get(k));
        if (column.isAbsent(a) || column.isAbsent(b)) {
            return feature + " is absent on the " + (column.isAbsent(a) ? "first" : "second") + " node only.";
        }
        if (rows[a][k] == rows[b][k]) {
            return feature + ", or its list, differs between the nodes beyond the precision of a 32-bit float.";
        }
        return column.origin() == 0
                ? feature + " is %s on the first node and %s on the second.".formatted(rows[a][k], rows[b][k])
                : feature + " differs by %s between the nodes.".formatted(Math.abs(rows[a][k] - rows[b][k]));
    }

    private static boolean isStored(Config config) {
        return !CommonKeys.propertiesRead(config).isEmpty();
    }

    private static List<Feature> describe(Graph graph, String side, Job job) {
        Feature degree = Feature.of(side + "degree", graph, job, graph::degree);
        Feature oneHop = degree.meanOverNeighbours(graph, job);
        Feature twoHops = oneHop.meanOverNeighbours(graph, job);
        if (!graph.isWeighted()) {
            return List.of(degree, oneHop, twoHops);
        }
        double median = graph.computeMedianWeight(job);
        Feature weight = Feature.of(
                side + "weight", graph, job, node -> graph.strength(node) / Math.max(1, graph.degree(node)) / median);
        return List.of(degree, oneHop, twoHops, weight);
    }
}
