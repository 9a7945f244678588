package dev.kith.embed.diffusion;

import dev.kith.linalg.Dense;
import dev.kith.linalg.SparseRows;
import dev.kith.method.Config;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.nn.Adam;
import dev.kith.nn.Tape;
import dev.kith.nn.Weights;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.Collections;
import java.util.List;

/** How a graph network is trained: by Adam on one batch after another, at a rate that falls evenly to 0. */
public record Training(Parameter<Integer> iterations) {
    public static final Parameter<Double> LEARNING_RATE = Parameter.number("learningRate", 1e-9, 1)
            .withDefault(0.01)
            .describedAs("Adam's rate at the first step; it falls evenly to 0.");

    public static final Parameter<Double> PENALTY = Parameter.number("penaltyL2", 0, 1)
            .withDefault(0.0)
            .describedAs("The penalty on large network weights. Try 0.0005 against overfitting; too much erases them.");

    static final Parameter<Integer> BATCH_SIZE = Parameter.integer("batchSize", 1, 65_536)
            .withDefault(256)
            .describedAs("The nodes that each training step learns from.");

    static final Parameter<List<Integer>> SAMPLE_SIZES = Parameter.integer("sampleSizes", 1, 1000)
            .list(4)
            .withDefault(List.of(25, 10))
            .describedAs("For each layer from the first, the most neighbours that a node sees in training.");

    /** The loss on batch number {@code step}, with the way to its gradients on the tape. */
    public interface Objective {
        double loss(int step, Weights weights, Tape tape);
    }

    public Training(int defaultIterations) {
        this(Parameter.integer("maxIterations", 1, 1_000_000)
                .withDefault(defaultIterations)
                .describedAs("The training steps, each on one batch."));
    }

    List<Parameter<?>> parameters() {
        return List.of(iterations, LEARNING_RATE, PENALTY, BATCH_SIZE, SAMPLE_SIZES);
    }

    /** What both training and applying hold: the graph, its diffusion matrix and the features. */
    static long inputBytes(Size size) {
        long entries = size.undirectedArcs() + size.nodes();
        return size.undirectedCopyBytes() + SparseRows.bytes(size.nodes(), entries) + NetworkInput.bytes(size);
    }

    /** What the layers mix by once training is over: all of the diffusion matrix, in place of samples. */
    static List<SparseRows> unsampled(SparseRows diffusion, Config config) {
        return Collections.nCopies(config.get(SAMPLE_SIZES).size(), diffusion);
    }

    /** Weights with their moments and gradients. */
    public static long weightBytes(long rows, long columns) {
        return 4 * Bytes.matrix(rows, columns);
    }

    /** What the gradient of one matrix of weights takes while it is summed over a batch. */
    public static long productBytes(Size size, long rows, long columns, long batch) {
        long partialSums = 8 * rows * columns * Math.min(33, 2 + batch / Dense.BLOCK);
        return partialSums + size.threads() * Bytes.matrix(rows + Dense.BLOCK, columns + Dense.BLOCK);
    }

    /** Gives the mean loss of the last tenth of the steps. */
    public double minimize(Objective objective, Weights weights, Config config, Job job) {
        int steps = config.get(iterations);
        int lastSteps = Math.max(1, steps / 10);
        double finalLoss = 0;
        Adam adam = new Adam(weights, config.get(PENALTY), job);
        for (int step = 0; step < steps; step++) {
            job.phase("training", step, steps);
            Tape tape = new Tape(job);
            double loss = objective.loss(step, weights, tape);
            tape.backward();
            adam.step(config.get(LEARNING_RATE) * (steps - step) / steps);
            finalLoss += step >= steps - lastSteps ? loss / lastSteps : 0;
        }
        return finalLoss;
    }
}
