package dev.kith.nn;

import dev.kith.linalg.SparseRows;

/** What a layer reads: a matrix, dense or sparse, with a row for each example. Each form multiplies in its cheapest order. */
public interface Signal {
    int width();

    /** This matrix times {@code weights}. */
    Tensor times(Tensor weights, Tape tape);

    /** {@code mix} times this matrix times {@code weights}. */
    Tensor mixedTimes(SparseRows mix, Tensor weights, Tape tape);

    /** The given rows, which may repeat. */
    Signal select(int[] rows, Tape tape);

    /** Sets each value to 0 with probability {@code rate}, and enlarges the others so that its mean stays. */
    Signal dropout(double rate, long seed, Tape tape);
}
