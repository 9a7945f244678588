package dev.kith.nn;

import dev.kith.runtime.Job;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Consumer;

/**
 * Reverse-mode differentiation. Layers record themselves as they run, a loss sets the gradient of their last output,
 * and {@link #backward} carries it to the weights. What follows from constants alone is not recorded, so applying
 * fixed weights keeps nothing alive.
 */
public final class Tape {
    private record Step(Tensor output, Consumer<float[][]> backward) {}

    private final Deque<Step> steps = new ArrayDeque<>();
    private final Job job;

    public Tape(Job job) {
        this.job = job;
    }

    public Job job() {
        return job;
    }

    /** The result of a layer. Given its gradient, {@code backward} adds to those of the {@code inputs}. */
    public Tensor record(float[][] values, Consumer<float[][]> backward, Tensor... inputs) {
        Tensor output = new Tensor(values, Arrays.stream(inputs).anyMatch(Tensor::isVariable));
        if (output.isVariable()) {
            steps.push(new Step(output, backward));
        }
        return output;
    }

    /** Runs the recorded layers in reverse, and forgets them. */
    public void backward() {
        while (!steps.isEmpty()) {
            Step step = steps.pop();
            float[][] gradient = step.output.takeGradient();
            if (gradient != null) {
                step.backward.accept(gradient);
            }
        }
    }
}
