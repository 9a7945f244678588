package dev.kith.role.equivalence;

import dev.kith.runtime.Seeds;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Points that are more than a radius apart, in a grid over the few columns of widest range. A cell is two radii wide, so
 * what is near a point lies in its own cell or, in each column, the nearer of the two beside it.
 */
final class Leaders {
    static final int BYTES_PER_LEADER = 64;
    private static final int GRID_COLUMNS = 4;

    private final double radius;
    private final Distances distances;
    private final int[] columns;
    private final List<float[]> points = new ArrayList<>();
    private final Long2IntOpenHashMap lastInCell = new Long2IntOpenHashMap();
    private final IntArrayList previousInCell = new IntArrayList();

    Leaders(FeatureRows features, double radius, Distances distances) {
        this.radius = radius;
        this.distances = distances;
        this.columns = widestColumns(features, distances);
        lastInCell.defaultReturnValue(-1);
    }

    /** The number of a leader within the radius. If there is none, the point becomes one. */
    int join(float[] point) {
        distances.spend(1);
        for (int sides = 0; sides < 1 << columns.length; sides++) {
            for (int leader = lastInCell.get(cell(point, sides)); leader >= 0; leader = previousInCell.getInt(leader)) {
                if (distances.between(point, points.get(leader)) <= radius) {
                    return leader;
                }
            }
        }
        previousInCell.add(lastInCell.put(cell(point, 0), points.size()));
        points.add(point);
        return points.size() - 1;
    }

    /** A hash of the point's cell, moved to the nearer side in each column whose bit is set. */
    private long cell(float[] point, int sides) {
        long hash = 0;
        for (int k = 0; k < columns.length; k++) {
            double position = point[columns[k]] / Math.max(2 * radius, Float.MIN_VALUE) + 0.0;
            double cell = Math.floor(position);
            cell += (sides >> k & 1) == 0 ? 0 : position - cell < 0.5 ? -1 : 1;
            hash = Seeds.mix(hash, Long.reverseBytes(Double.doubleToLongBits(cell)));
        }
        return hash;
    }

    private static int[] widestColumns(FeatureRows features, Distances distances) {
        int width = features.names().size();
        float[] lowest = new float[width];
        float[] highest = new float[width];
        Arrays.fill(lowest, Float.MAX_VALUE);
        Arrays.fill(highest, -Float.MAX_VALUE);
        for (float[] row : features.rows()) {
            distances.spend(width);
            for (int k = 0; row != null && k < width; k++) {
                lowest[k] = Math.min(lowest[k], row[k]);
                highest[k] = Math.max(highest[k], row[k]);
            }
        }
        int[] order = IntStream.range(0, width).toArray();
        IntArrays.stableSort(order, (a, b) -> Float.compare(highest[b] - lowest[b], highest[a] - lowest[a]));
        return Arrays.copyOf(order, Math.min(width, GRID_COLUMNS));
    }
}
