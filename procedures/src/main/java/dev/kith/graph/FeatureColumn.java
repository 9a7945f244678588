package dev.kith.graph;

import java.util.BitSet;
import java.util.function.IntToLongFunction;

/**
 * What the floats in one column of {@link Features#rows} do not express.
 *
 * @param absentNodes the nodes without a value, whose rows hold the mean of the other nodes; callers must not modify it
 * @param origin the rows hold each value minus this; 0 unless floats would lose the differences between the values
 * @param residuals for each node, a code of the digits that rounding to a float removed, or 0 if it removed none. Two
 *     nodes have the same value of a property if their floats and residuals are equal in all of its columns.
 */
public record FeatureColumn(BitSet absentNodes, double origin, IntToLongFunction residuals) {
    /** A column whose floats are the values of all nodes. */
    public static final FeatureColumn EXACT = new FeatureColumn(new BitSet(), 0, node -> 0);

    /** Beyond this magnitude, floats do not hold every integer. */
    public static final int MAX_EXACT_INTEGER = 1 << 24;

    public boolean isAbsent(int node) {
        return absentNodes.get(node);
    }

    /** The stored value, as a float, for the {@code offset} that a row holds. */
    public float addOrigin(float offset) {
        return (float) (origin + offset);
    }

    public long getResidual(int node) {
        return residuals.applyAsLong(node);
    }
}
