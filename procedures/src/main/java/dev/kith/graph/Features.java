package dev.kith.graph;

import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Node properties as finite numbers, side by side. A method that can skip an absent value finds it in {@code columns};
 * any other method sees the column's mean in its place.
 *
 * @param names a name for each column
 * @param properties for each column, the property that it comes from
 * @param rows a row for each node, not to be written to; null only where the parameter allows gaps
 * @param columns for each column, its absent values, origin and residuals
 */
public record Features(
        List<String> names, List<String> properties, float[] @Nullable [] rows, List<FeatureColumn> columns) {
    /** What {@link #none} takes for each node. */
    public static final int BYTES_OF_NONE = 4;

    /** The rows are exact and complete. */
    public Features(List<String> names, List<String> properties, float[] @Nullable [] rows) {
        this(names, properties, rows, Collections.nCopies(names.size(), FeatureColumn.EXACT));
    }

    /** Each column is a property of its own. */
    public Features(List<String> names, float[] @Nullable [] rows) {
        this(names, names, rows);
    }

    /** A property that holds lists. Its columns are named {@code property[0]} and so on. */
    public static Features ofList(String property, int width, float[] @Nullable [] rows) {
        List<String> names = IntStream.range(0, width)
                .mapToObj(k -> property + "[" + k + "]")
                .toList();
        return new Features(names, Collections.nCopies(width, property), rows);
    }

    public static Features none(int nodeCount) {
        float[][] rows = new float[nodeCount][];
        Arrays.fill(rows, new float[0]);
        return new Features(List.of(), rows);
    }

    /** The columns of one or more blocks side by side. Of several blocks, none may have gaps. */
    public static Features joined(List<Features> blocks, Job job) {
        if (blocks.size() == 1) {
            return blocks.get(0);
        }
        int width = blocks.stream().mapToInt(Features::width).sum();
        float[][] rows = new float[blocks.get(0).rows.length][];
        job.forEach(rows.length, width, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                rows[node] = new float[width];
                int column = 0;
                for (Features block : blocks) {
                    System.arraycopy(block.rows[node], 0, rows[node], column, block.width());
                    column += block.width();
                }
            }
        });
        return new Features(
                blocks.stream().flatMap(block -> block.names.stream()).toList(),
                blocks.stream().flatMap(block -> block.properties.stream()).toList(),
                rows,
                blocks.stream().flatMap(block -> block.columns.stream()).toList());
    }

    public int width() {
        return names.size();
    }

    public Features withColumns(List<FeatureColumn> others) {
        return new Features(names, properties, rows, others);
    }

    /** The same rows with every origin at 0, for a caller that centres the resulting vectors anyway. */
    public Features withoutOrigins() {
        return withColumns(columns.stream()
                .map(column -> new FeatureColumn(column.absentNodes(), 0, column.residuals()))
                .toList());
    }

    /** The features of {@code nodes}, in that order. The rows are shared. */
    public Features selectNodes(int[] nodes, Job job) {
        IdentityHashMap<BitSet, BitSet> selectedSets = new IdentityHashMap<>();
        List<FeatureColumn> selected = columns.stream()
                .map(column -> new FeatureColumn(
                        selectedSets.computeIfAbsent(column.absentNodes(), all -> selectBits(all, nodes, job)),
                        column.origin(),
                        index -> column.getResidual(nodes[index])))
                .toList();
        float[][] selectedRows =
                Arrays.stream(nodes).mapToObj(node -> rows[node]).toArray(float[][]::new);
        return new Features(names, properties, selectedRows, selected);
    }

    private static BitSet selectBits(BitSet all, int[] nodes, Job job) {
        BitSet selected = new BitSet();
        for (int index = 0; !all.isEmpty() && index < nodes.length; index++) {
            job.checkEvery(index);
            selected.set(index, all.get(nodes[index]));
        }
        return selected;
    }

    /** The name of what the rows hold in {@code column}, such as {@code seen - 1709294400000} if it has an origin. */
    public String getOffsetName(int column) {
        double origin = columns.get(column).origin();
        String digits =
                BigDecimal.valueOf(Math.abs(origin)).stripTrailingZeros().toPlainString();
        return origin == 0 ? names.get(column) : names.get(column) + (origin > 0 ? " - " : " + ") + digits;
    }

    /**
     * A node's row for a method that only tests values for equality. An absent value gets a code of its own, and a
     * large integer that a float does not hold gets a 31-bit hash.
     */
    public float[] encodeCategories(int node) {
        float[] codes = rows[node].clone();
        for (int k = 0; k < codes.length; k++) {
            FeatureColumn column = columns.get(k);
            long residual = column.getResidual(node);
            if (column.isAbsent(node)) {
                codes[k] = -Float.MAX_VALUE;
            } else if (residual != 0 && Math.abs(column.origin() + codes[k]) >= FeatureColumn.MAX_EXACT_INTEGER) {
                // Without the highest bit of the exponent, any bits are a finite float.
                codes[k] = Float.intBitsToFloat((int) Seeds.mix(residual, Float.floatToIntBits(codes[k])) & ~(1 << 30));
            }
        }
        return codes;
    }

    /** The columns of some properties, in their order. */
    public Features of(List<String> wanted, Job job) {
        int[] columns = wanted.stream()
                .distinct()
                .flatMapToInt(property -> IntStream.range(0, width())
                        .filter(k -> properties.get(k).equals(property)))
                .toArray();
        if (Arrays.equals(columns, IntStream.range(0, width()).toArray())) {
            return this;
        }
        if (columns.length == 0) {
            return none(rows.length);
        }
        float[][] chosen = new float[rows.length][];
        job.forEach(rows.length, columns.length, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                chosen[node] = new float[columns.length];
                for (int k = 0; k < columns.length; k++) {
                    chosen[node][k] = rows[node][columns[k]];
                }
            }
        });
        return new Features(
                IntStream.of(columns).mapToObj(names::get).toList(),
                IntStream.of(columns).mapToObj(properties::get).toList(),
                chosen,
                IntStream.of(columns).mapToObj(this.columns::get).toList());
    }
}
