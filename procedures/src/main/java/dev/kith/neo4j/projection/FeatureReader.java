package dev.kith.neo4j.projection;

import dev.kith.graph.Features;
import dev.kith.method.Words;
import dev.kith.model.Model;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.compat.Entities;
import dev.kith.neo4j.value.Column;
import dev.kith.neo4j.value.StoredValues;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.KithException;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;

/** Reads node properties as numbers. */
public final class FeatureReader {
    private static final String ORIGINS = "featureOrigins";
    private static final String MEANS = "featureMeans";

    private final Source source;
    private final Call call;
    private final List<String> properties;
    private final List<Object> samples;

    /** Finds a value of each property, or says that there is none. */
    public FeatureReader(List<String> properties, Source source) {
        this.source = source;
        this.call = source.call();
        this.properties = properties.stream().distinct().toList();
        this.samples = this.properties.stream()
                .map(property -> StoredValues.unwrapVector(PropertyReader.sample(property, source)))
                .toList();
    }

    public int width() {
        long width = samples.stream().mapToLong(StoredValues::width).sum();
        return (int) Math.min(width, Integer.MAX_VALUE / 8);
    }

    /** What {@link #read} takes. A named graph's own float vectors are used where they are. */
    public long bytes(long nodes) {
        boolean shared = properties.size() == 1
                && samples.get(0) instanceof float[] vector
                && vector.length > FeatureBlock.MAX_WIDTH_WITH_ORIGINS
                && source.holds(properties.get(0));
        long residualWidth = samples.stream()
                .mapToLong(sample -> FeatureBlock.getResidualWidth(StoredValues.width(sample)))
                .sum();
        long copies = shared || properties.isEmpty() ? 0 : properties.size() == 1 ? 1 : 2;
        return nodes
                        * (4
                                + 5L * properties.size()
                                + Long.BYTES * residualWidth
                                + (properties.isEmpty() ? 0 : TimeColumn.BYTES_PER_NODE))
                + copies * Bytes.matrix(nodes, width() + 7L * (properties.size() - 1));
    }

    /**
     * If {@code allowGaps}, the property holds vectors: they have no origin, and a node without one gets a null row.
     * Otherwise a missing value is absent if no node with the same labels has the property, and an error if some do.
     */
    public Features read(boolean allowGaps, Model model) {
        if (properties.isEmpty()) {
            return Features.none(source.nodes().count());
        }
        // A stored model without origins was trained on plain floats, with 0 for an absent value.
        boolean usesPlainFloats = model.isGiven() && !model.has(ORIGINS);
        List<FeatureBlock> blocks = IntStream.range(0, properties.size())
                .mapToObj(index -> readBlock(index, allowGaps, usesPlainFloats, model))
                .toList();
        if (!allowGaps) {
            if (!usesPlainFloats) {
                subtractOrigins(blocks, model);
            }
            imputeMissingValues(blocks, model);
        }
        return Features.joined(
                blocks.stream()
                        .map(block -> usesPlainFloats ? block.toPlainFeatures() : block.toFeatures())
                        .toList(),
                call.job);
    }

    private void subtractOrigins(List<FeatureBlock> blocks, Model model) {
        List<String> stored = model.texts(ORIGINS, () -> {
            double[] learned = blocks.stream()
                    .flatMapToDouble(block -> Arrays.stream(block.findOrigins(call.job)))
                    .toArray();
            return Arrays.stream(learned).allMatch(origin -> origin == 0)
                    ? List.of()
                    : Arrays.stream(learned).mapToObj(Double::toString).toList();
        });
        // Callers refuse a model of another width, with a better message.
        double[] origins = Arrays.copyOf(TimeColumn.parseNumbers(stored, model, ORIGINS), width());
        int firstColumn = 0;
        for (FeatureBlock block : blocks) {
            block.subtractOrigins(origins, firstColumn, call.job);
            firstColumn += block.getWidth();
        }
    }

    /**
     * The remaining gaps are absent values and deleted nodes, whose neighbours still see them in the projection. A model
     * keeps the means of its training graph.
     */
    private void imputeMissingValues(List<FeatureBlock> blocks, Model model) {
        if (model.isGiven() && blocks.stream().noneMatch(FeatureBlock::hasMissingValues)) {
            return;
        }
        Supplier<float[][]> computeMeans = () -> {
            FloatArrayList all = new FloatArrayList();
            blocks.forEach(block -> all.addElements(all.size(), block.computeMeans(call.job)));
            return new float[][] {all.toFloatArray()};
        };
        float[][] learned = model.isGiven() && !model.has(MEANS)
                ? computeMeans.get()
                : model.rows(MEANS, 1, Model.ANY, computeMeans);
        float[] means = Arrays.copyOf(learned[0], width());
        int firstColumn = 0;
        for (FeatureBlock block : blocks) {
            block.imputeMissingValues(Arrays.copyOfRange(means, firstColumn, firstColumn + block.getWidth()));
            firstColumn += block.getWidth();
        }
    }

    private FeatureBlock readBlock(int index, boolean allowGaps, boolean fillsZeros, Model model) {
        String property = properties.get(index);
        int width = StoredValues.width(samples.get(index));
        boolean isList = samples.get(index).getClass().isArray();
        call.job.phase("reading " + property);
        Nodes nodes = source.nodes();
        FeatureBlock block = new FeatureBlock(property, width, isList, nodes.count());
        TimeColumn times = new TimeColumn(isList ? 0 : nodes.count());
        ObjIntConsumer<@Nullable Object> take = (stored, node) -> {
            if (stored != null) {
                Object value = StoredValues.unwrapVector(stored);
                block.setValue(node, value, toRow(value, property, width, node));
                if (!isList) {
                    times.add(node, value);
                }
            }
        };
        Column column = source.column(property).orElse(null);
        if (column == null) {
            nodes.read(nodes.all(), (node, stored, reader) -> take.accept(stored.getProperty(property, null), node));
        } else {
            call.job.forEach(nodes.count(), width, (worker, from, to) -> {
                for (int node = from; node < to; node++) {
                    take.accept(column.values()[node], node);
                }
            });
        }
        if (!allowGaps && block.hasMissingValues()) {
            float[] zeros = fillsZeros ? new float[width] : null;
            fillInOtherLabels(block.getRows(), property, zeros, (node, stored, reader) -> {
                Object value = column == null ? Entities.settledProperty(reader, stored, property) : null;
                if (value == null) {
                    throw fault(
                            property,
                            node,
                            "is missing, though other nodes with the same labels have it. Set it on every node with these labels, or on none");
                }
                take.accept(value, node);
            });
        }
        times.rescale(block, property, model, "times" + index);
        return block;
    }

    /** Gives {@code fill} to the nodes of each label set that lacks the property altogether, and hands over the other gaps. */
    private void fillInOtherLabels(float[][] rows, String property, float @Nullable [] fill, Stored.Visitor<Node> gap) {
        Nodes nodes = source.nodes();
        Set<Set<String>> holding = ConcurrentHashMap.newKeySet();
        Set<Set<String>> lacking = ConcurrentHashMap.newKeySet();
        int[] holders =
                Arrays.stream(nodes.all()).filter(node -> rows[node] != null).toArray();
        int[] others =
                Arrays.stream(nodes.all()).filter(node -> rows[node] == null).toArray();
        nodes.read(holders, (node, stored, reader) -> holding.add(nodes.labelsOf(node, stored)));
        nodes.read(others, (node, stored, reader) -> {
            Set<String> labels = nodes.labelsOf(node, stored);
            if (holding.contains(labels)) {
                gap.visit(node, stored, reader);
            } else {
                lacking.add(labels);
                rows[node] = fill;
            }
        });
        // A second label, such as one that marks new nodes, should not hide that values were forgotten.
        Set<String> labelsHolding = holding.stream().flatMap(Set::stream).collect(Collectors.toSet());
        lacking.stream()
                .filter(labels -> !Collections.disjoint(labels, labelsHolding))
                .map(labels -> String.join(":", labels))
                .min(Comparator.naturalOrder())
                .ifPresent(labels -> call.job.warn("No node with exactly the labels :" + labels + " has the property "
                        + Words.show(property)
                        + (fill == null ? ", so it is treated as absent there." : ", so it counts as 0 there.")));
    }

    private float[] toRow(Object value, String property, int width, int node) {
        String fault;
        if (StoredValues.width(value) != width || width == 0) {
            fault = width == 0 || StoredValues.width(value) == 0
                    ? "is an empty list, or is one on another node. Fill it or remove it"
                    : "has " + StoredValues.width(value) + " values, and " + width
                            + " on another node. Give all the same length";
        } else {
            Optional<float[]> row = StoredValues.toFloats(value);
            if (row.isPresent()) {
                return row.get();
            }
            fault = "is " + StoredValues.describeNonNumber(value)
                    + ". It must be a finite number below 3e38, a boolean, a list of these, or a date";
        }
        throw fault(property, node, fault);
    }

    private KithException fault(String property, int node, String fault) {
        return new KithException(
                "The property %s of the node with id %d %s.",
                Words.show(property), source.nodes().ids().idOf(node), fault);
    }
}
