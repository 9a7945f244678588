package dev.kith.analysis.evaluation;

/**
 * What linear models are to predict: some outputs for each example.
 *
 * @param curvature the loss's usual second derivative, roughly
 */
record Targets(Loss loss, int outputs, double curvature, Values values) {
    /** The target of one output. */
    interface Values {
        float at(int output, int example);
    }
}
