package dev.kith.nn;

import dev.kith.linalg.Dense;
import dev.kith.linalg.Vectors;
import dev.kith.runtime.Job;
import java.util.IdentityHashMap;

/** Adam (Kingma, Ba 2015) with the paper's constants. It holds two values beside each weight. */
public final class Adam {
    private static final float MEAN_DECAY = 0.9f;
    private static final float SQUARE_DECAY = 0.999f;
    private static final float EPSILON = 1e-8f;

    /** Added to each gradient: moments that decayed into subnormal numbers would make a step many times slower. */
    private static final float FLOOR = 1e-16f;

    private record Moments(float[][] means, float[][] squares) {}

    private final IdentityHashMap<Tensor, Moments> moments = new IdentityHashMap<>();
    private final Weights weights;
    private final float penalty;
    private final Job job;
    private int steps;

    /** Minimizes the loss plus {@code penalty}/2 times the sum of the squared weights. */
    public Adam(Weights weights, double penalty, Job job) {
        this.weights = weights;
        this.penalty = (float) penalty;
        this.job = job;
    }

    /** Moves the weights against their gradients, and clears those. */
    public void step(double rate) {
        steps++;
        double squareBias = Math.sqrt(1 - Math.pow(SQUARE_DECAY, steps));
        float stride = (float) (rate * squareBias / (1 - Math.pow(MEAN_DECAY, steps)));
        float epsilon = (float) (EPSILON * squareBias);
        for (Tensor tensor : weights.all()) {
            float[][] gradient = tensor.takeGradient();
            if (gradient != null) {
                Moments own = moments.computeIfAbsent(tensor, first -> new Moments(zerosLike(first), zerosLike(first)));
                job.forEach(gradient.length, 4L * tensor.width(), (worker, from, to) -> {
                    float[] slopes = new float[tensor.width()];
                    for (int row = from; row < to; row++) {
                        penalize(gradient[row], tensor.values()[row], slopes);
                        Vectors.blend(MEAN_DECAY, own.means[row], 1 - MEAN_DECAY, slopes);
                        blendSquares(own.squares[row], slopes);
                        move(tensor.values()[row], own.means[row], own.squares[row], stride, epsilon);
                    }
                });
            }
        }
    }

    // Short loops, because HotSpot does not vectorize them as one.

    private void penalize(float[] gradient, float[] values, float[] slopes) {
        for (int k = 0; k < slopes.length; k++) {
            slopes[k] = gradient[k] + penalty * values[k] + FLOOR;
        }
    }

    private static void blendSquares(float[] squares, float[] slopes) {
        for (int k = 0; k < squares.length; k++) {
            squares[k] = SQUARE_DECAY * squares[k] + (1 - SQUARE_DECAY) * slopes[k] * slopes[k];
        }
    }

    private static void move(float[] values, float[] means, float[] squares, float stride, float epsilon) {
        for (int k = 0; k < values.length; k++) {
            values[k] -= stride * means[k] / ((float) Math.sqrt(squares[k]) + epsilon);
        }
    }

    private float[][] zerosLike(Tensor tensor) {
        return Dense.zeros(tensor.height(), tensor.width(), job);
    }
}
