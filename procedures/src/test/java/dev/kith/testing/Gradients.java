package dev.kith.testing;

import static dev.kith.testing.Gradients.assertMatchFiniteDifferences;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.nn.Tape;
import dev.kith.nn.Tensor;
import dev.kith.nn.Weights;
import dev.kith.runtime.Job;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleBiFunction;

/** Checks a tape against central differences. */
public final class Gradients {
    /** Between the rounding of floats and the kinks of ReLU and maximum. */
    private static final float STEP = 3e-4f;

    private Gradients() {}

    /** For every single weight that {@code loss} asks for, at a random point. Each matrix must agree within 2%. */
    public static void assertMatchFiniteDifferences(ToDoubleBiFunction<Weights, Tape> loss, Job job) {
        assertMatchFiniteDifferences(loss, STEP, job);
    }

    /** A network without kinks allows a longer step, at which small gradients stand out from rounding. */
    public static void assertMatchFiniteDifferences(ToDoubleBiFunction<Weights, Tape> loss, float step, Job job) {
        Weights weights = new Weights(1, job);
        assertThat(loss.applyAsDouble(weights, new Tape(job))).isFinite();
        Random random = new Random(1);
        for (Tensor tensor : weights.all()) {
            for (float[] row : tensor.values()) {
                for (int k = 0; k < row.length; k++) {
                    row[k] = random.nextFloat(-1, 1);
                }
            }
            tensor.takeGradient();
        }
        Tape tape = new Tape(job);
        assertThat(loss.applyAsDouble(weights, tape)).isFinite();
        tape.backward();
        List<Tensor> tensors = List.copyOf(weights.all());
        List<float[][]> derived = tensors.stream().map(Tensor::takeGradient).toList();
        assertThat(tensors).isNotEmpty();
        for (int i = 0; i < tensors.size(); i++) {
            float[][] values = tensors.get(i).values();
            float[][] measured = Matrices.copy(values);
            for (int row = 0; row < values.length; row++) {
                for (int k = 0; k < values[row].length; k++) {
                    float value = values[row][k];
                    values[row][k] = value + step;
                    double above = loss.applyAsDouble(weights, new Tape(job));
                    values[row][k] = value - step;
                    double below = loss.applyAsDouble(weights, new Tape(job));
                    values[row][k] = value;
                    measured[row][k] = (float) ((above - below) / (2 * step));
                }
            }
            assertThat(Matrices.of(derived.get(i)).minus(Matrices.of(measured)).normF())
                    .as("error in the gradient of matrix %d", i)
                    .isLessThan(0.02 * Matrices.of(measured).normF());
        }
    }
}
