package dev.kith.neo4j.projection;

import dev.kith.graph.FeatureColumn;
import dev.kith.graph.Features;
import dev.kith.linalg.ColumnMoments;
import dev.kith.neo4j.value.Moment;
import dev.kith.runtime.Job;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** The columns of one node property while it is read: the values as floats, and what rounding removed from them. */
final class FeatureBlock {
    /** A longer list is a vector. It keeps one hash of all its residuals, and its columns have no origin. */
    static final int MAX_WIDTH_WITH_ORIGINS = 16;

    /** Large values get an origin if their magnitude exceeds their range by this factor. */
    private static final int LARGE_VALUE_RATIO = 4;

    /** Rounded values of any size get one at this factor, which takes 10 of a float's 24 bits. */
    private static final int ROUNDED_VALUE_RATIO = 1024;

    private final String property;
    private final int width;
    private final boolean isList;

    /** Null for a node without a value. Rows may be shared with a named graph, so they are replaced, not modified. */
    private final float[][] rows;

    /** By column, then node: the bits of a double, except for vectors and times. */
    private final long[][] residuals;

    private final double[] origins;
    private final BitSet absentNodes = new BitSet();
    private boolean supportsOrigins;

    FeatureBlock(String property, int width, boolean isList, int nodeCount) {
        this.property = property;
        this.width = width;
        this.isList = isList;
        supportsOrigins = width <= MAX_WIDTH_WITH_ORIGINS;
        rows = new float[nodeCount][];
        residuals = new long[getResidualWidth(width)][nodeCount];
        origins = new double[width];
    }

    static int getResidualWidth(int width) {
        return width <= MAX_WIDTH_WITH_ORIGINS ? width : 1;
    }

    int getWidth() {
        return width;
    }

    float[][] getRows() {
        return rows;
    }

    boolean hasMissingValues() {
        return Arrays.asList(rows).contains(null);
    }

    /** {@code row} is {@code value} rounded to floats. Threads may set different nodes at once. */
    void setValue(int node, Object value, float[] row) {
        rows[node] = row;
        if (value instanceof float[]) {
            return;
        }
        long hash = 0;
        for (int k = 0; k < width; k++) {
            long bits = Double.doubleToRawLongBits(computeResidual(value, k, row[k]));
            if (supportsOrigins) {
                residuals[k][node] = bits;
            } else if (bits != 0) {
                hash += HashCommon.murmurHash3(bits + k);
            }
        }
        if (!supportsOrigins) {
            residuals[0][node] = hash;
        }
    }

    /** The stored number minus its float, which a double holds exactly. */
    private static double computeResidual(Object value, int index, float rounded) {
        return switch (value) {
            case double[] doubles -> doubles[index] - rounded;
            case long[] longs -> (double) longs[index] - rounded + Moment.getRoundingError(longs[index]);
            case int[] integers -> (double) integers[index] - rounded;
            case Number number -> number.doubleValue() - rounded + Moment.getRoundingError(number);
            default -> 0;
        };
    }

    /** Replaces a scalar value by its position on a time scale. {@code code} tells close times apart. */
    void setScaledTime(int node, double position, long code) {
        supportsOrigins = false;
        rows[node] = new float[] {toFiniteFloat(position)};
        residuals[0][node] = code;
    }

    /** For each column, its value nearest to 0 if floats would lose the differences between its values, or else 0. */
    double[] findOrigins(Job job) {
        return IntStream.range(0, width)
                .mapToDouble(column -> supportsOrigins ? findOrigin(column, job) : 0)
                .toArray();
    }

    private double findOrigin(int column, Job job) {
        int minNode = -1;
        int maxNode = -1;
        boolean isRounded = false;
        for (int node = 0; node < rows.length; node++) {
            job.checkEvery(node);
            if (rows[node] != null) {
                minNode = minNode < 0 || subtractValues(node, minNode, column) < 0 ? node : minNode;
                maxNode = maxNode < 0 || subtractValues(node, maxNode, column) > 0 ? node : maxNode;
                isRounded |= residuals[column][node] != 0;
            }
        }
        if (minNode < 0) {
            return 0;
        }
        double range = subtractValues(maxNode, minNode, column);
        int originNode = rows[minNode][column] > 0 ? minNode : maxNode;
        double origin = rows[originNode][column] + getResidual(originNode, column);
        double magnitude = Math.abs(origin);
        boolean losesDifferences =
                (magnitude > FeatureColumn.MAX_EXACT_INTEGER && magnitude > LARGE_VALUE_RATIO * range)
                        || (isRounded && magnitude > ROUNDED_VALUE_RATIO * range);
        if (range == 0 || !losesDifferences) {
            return 0;
        }
        // An integer beyond 2⁵³ is rounded toward 0, so that all offsets have the sign of the values.
        return getOffset(originNode, column, origin) * origin < 0 ? Math.nextAfter(origin, 0) : origin;
    }

    /** {@code allOrigins} has this block's origins from index {@code firstColumn}. */
    void subtractOrigins(double[] allOrigins, int firstColumn, Job job) {
        System.arraycopy(allOrigins, firstColumn, origins, 0, width);
        if (Arrays.stream(origins).allMatch(origin -> origin == 0)) {
            return;
        }
        job.forEach(rows.length, 16L + width, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                if (rows[node] != null) {
                    float[] offsets = new float[width];
                    for (int k = 0; k < width; k++) {
                        offsets[k] = origins[k] == 0 ? rows[node][k] : toFiniteFloat(getOffset(node, k, origins[k]));
                    }
                    rows[node] = offsets;
                }
            }
        });
    }

    /** The mean of each column over the nodes that have a value. */
    float[] computeMeans(Job job) {
        float[][] present = Arrays.stream(rows).filter(Objects::nonNull).toArray(float[][]::new);
        float[] means = new float[width];
        if (present.length > 0) {
            ColumnMoments moments = ColumnMoments.of(present, job);
            for (int k = 0; k < width; k++) {
                means[k] = (float) moments.mean(k);
            }
        }
        return means;
    }

    /** Gives each node without a value the shared row {@code means}, and records it as absent. */
    void imputeMissingValues(float[] means) {
        for (int node = 0; node < rows.length; node++) {
            if (rows[node] == null) {
                rows[node] = means;
                absentNodes.set(node);
            }
        }
    }

    /** The rows alone, as if they were exact and complete. */
    Features toPlainFeatures() {
        return isList ? Features.ofList(property, width, rows) : new Features(List.of(property), rows);
    }

    Features toFeatures() {
        return toPlainFeatures()
                .withColumns(IntStream.range(0, width).mapToObj(this::toColumn).toList());
    }

    private FeatureColumn toColumn(int column) {
        if (column >= residuals.length || Arrays.stream(residuals[column]).allMatch(bits -> bits == 0)) {
            return new FeatureColumn(absentNodes, origins[column], FeatureColumn.EXACT.residuals());
        }
        long[] codes = residuals[column];
        return new FeatureColumn(absentNodes, origins[column], node -> codes[node]);
    }

    private double subtractValues(int a, int b, int column) {
        return (double) rows[a][column] - rows[b][column] + (getResidual(a, column) - getResidual(b, column));
    }

    private double getOffset(int node, int column, double origin) {
        return rows[node][column] - origin + getResidual(node, column);
    }

    private double getResidual(int node, int column) {
        return supportsOrigins ? Double.longBitsToDouble(residuals[column][node]) : 0;
    }

    private static float toFiniteFloat(double value) {
        return (float) Math.clamp(value, -Float.MAX_VALUE, Float.MAX_VALUE);
    }
}
