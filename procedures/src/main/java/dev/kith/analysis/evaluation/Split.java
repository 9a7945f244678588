package dev.kith.analysis.evaluation;

import java.util.Arrays;

/** The examples that a model learns from, and those that it is judged on. */
record Split(int[] training, int[] test) {
    static Split of(int[] examples, int trainingCount) {
        return new Split(
                Arrays.copyOf(examples, trainingCount), Arrays.copyOfRange(examples, trainingCount, examples.length));
    }
}
