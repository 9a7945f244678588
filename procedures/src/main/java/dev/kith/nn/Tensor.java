package dev.kith.nn;

import dev.kith.linalg.Dense;
import dev.kith.linalg.SparseRows;
import dev.kith.linalg.Vectors;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A dense matrix in a network, and the gradient of the loss with respect to it. Tensors share rows of values and of
 * gradients, so only the optimizer writes to either.
 */
public final class Tensor implements Signal {
    private final float[][] values;
    private final boolean variable;
    private float @Nullable [][] gradient;

    Tensor(float[][] values, boolean variable) {
        this.values = values;
        this.variable = variable;
    }

    /** Input, for which no gradient is computed. */
    public static Tensor constant(float[][] values) {
        return new Tensor(values, false);
    }

    public float[][] values() {
        return values;
    }

    public int height() {
        return values.length;
    }

    @Override
    public int width() {
        return Dense.width(values);
    }

    /** Adds what one use of this tensor contributes to its gradient. A constant does not ask for it. */
    public void addGradient(Supplier<float[][]> contribution, Job job) {
        if (variable) {
            gradient = gradient == null ? contribution.get() : Rows.sum(gradient, contribution.get(), job);
        }
    }

    /** Gives the gradient and forgets it; null if the loss does not depend on this tensor. */
    public float @Nullable [][] takeGradient() {
        float[][] taken = gradient;
        gradient = null;
        return taken;
    }

    boolean isVariable() {
        return variable;
    }

    @Override
    public Tensor times(Tensor weights, Tape tape) {
        Job job = tape.job();
        return tape.record(
                Dense.product(values, weights.values, job),
                outer -> {
                    addGradient(() -> Dense.product(outer, Dense.transpose(weights.values), job), job);
                    weights.addGradient(() -> Rows.transposedProduct(values, outer, job), job);
                },
                this,
                weights);
    }

    @Override
    public Tensor mixedTimes(SparseRows mix, Tensor weights, Tape tape) {
        return Layers.mix(mix, this, tape).times(weights, tape);
    }

    @Override
    public Tensor select(int[] rows, Tape tape) {
        float[][] selected = new float[rows.length][];
        Arrays.setAll(selected, i -> values[rows[i]]);
        return tape.record(selected, outer -> addGradient(() -> putBack(outer, rows), tape.job()), this);
    }

    @SuppressWarnings("ReferenceEquality") // The shared row of zeros marks a row that has no value yet.
    private float[][] putBack(float[][] selected, int[] rows) {
        float[] zeros = new float[width()];
        float[][] all = new float[height()][];
        Arrays.fill(all, zeros);
        for (int i = 0; i < rows.length; i++) {
            float[] earlier = all[rows[i]];
            if (earlier == zeros) {
                all[rows[i]] = selected[i];
            } else {
                all[rows[i]] = earlier.clone();
                Vectors.addScaled(all[rows[i]], 1, selected[i]);
            }
        }
        return all;
    }

    @Override
    public Tensor dropout(double rate, long seed, Tape tape) {
        if (rate == 0) {
            return this;
        }
        Dropout mask = new Dropout(rate, seed);
        Job job = tape.job();
        return tape.record(mask.of(values, job), outer -> addGradient(() -> mask.of(outer, job), job), this);
    }
}
