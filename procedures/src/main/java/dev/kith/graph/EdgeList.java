package dev.kith.graph;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Relationships one by one, in any order and unmerged. One thread fills it; any may then read it. */
public final class EdgeList {
    private final IntArrayList sources;
    private final IntArrayList targets;
    private final @Nullable DoubleArrayList weights;

    public EdgeList(int capacity, boolean weighted) {
        this(new IntArrayList(capacity), new IntArrayList(capacity), weighted ? new DoubleArrayList(capacity) : null);
    }

    private EdgeList(IntArrayList sources, IntArrayList targets, @Nullable DoubleArrayList weights) {
        this.sources = sources;
        this.targets = targets;
        this.weights = weights;
    }

    /** Takes the arrays over. */
    static EdgeList of(int[] sources, int[] targets, double @Nullable [] weights) {
        return new EdgeList(
                IntArrayList.wrap(sources),
                IntArrayList.wrap(targets),
                weights == null ? null : DoubleArrayList.wrap(weights));
    }

    public static long bytes(long edges, boolean weighted) {
        return edges * (weighted ? 16 : 8);
    }

    /** The weight must be positive and finite. An unweighted list ignores it. */
    public void add(int source, int target, double weight) {
        sources.add(source);
        targets.add(target);
        if (weights != null) {
            weights.add(weight);
        }
    }

    public int size() {
        return sources.size();
    }

    public int capacity() {
        return sources.elements().length;
    }

    public void ensureCapacity(int capacity) {
        sources.ensureCapacity(capacity);
        targets.ensureCapacity(capacity);
        if (weights != null) {
            weights.ensureCapacity(capacity);
        }
    }

    public boolean isWeighted() {
        return weights != null;
    }

    public int source(int edge) {
        return sources.getInt(edge);
    }

    public int target(int edge) {
        return targets.getInt(edge);
    }

    public double weight(int edge) {
        return weights == null ? 1 : weights.getDouble(edge);
    }

    /** A view with sources and targets swapped. */
    public EdgeList reversed() {
        return new EdgeList(targets, sources, weights);
    }
}
