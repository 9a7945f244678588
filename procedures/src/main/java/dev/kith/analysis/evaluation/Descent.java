package dev.kith.analysis.evaluation;

import dev.kith.linalg.Vectors;
import dev.kith.runtime.Bytes;
import java.util.Arrays;

/**
 * One linear model on its way to the least loss plus penalty·|w|²/2, by preconditioned conjugate gradients (Polak,
 * Ribière 1969). Scores are linear in the weights, so the line search never touches the design. The intercept is free.
 */
final class Descent {
    /** Of the squared gradient, relative to the first. */
    private static final double TOLERANCE = 1e-6;

    /** The same for each example, below which single precision resolves nothing. */
    private static final double NOISE = 1e-11;

    /** The share of the slope that a line search may leave. */
    private static final double FLAT = 0.1;

    private static final int MAX_TRIALS = 30;

    final float[] weights;
    final float[] residuals;

    /** The caller fills in that of the loss before {@link #turn}. */
    final float[] gradient;

    final float[] direction;

    /** The caller fills in the scores of the direction before {@link #advance}. */
    final float[] change;

    private final Loss loss;
    private final float penalty;
    private final int intercept;
    private final float[] targets;
    private final float[] scores;
    private float[] lastSteepest;
    private double lastSteepness;
    private double goal = Double.NaN;

    /** Starts from the best constant. */
    Descent(Design design, Loss loss, double penalty, float[] targets, double constant) {
        this.loss = loss;
        this.penalty = (float) penalty;
        this.targets = targets;
        intercept = design.intercept();
        weights = new float[design.width()];
        gradient = new float[weights.length];
        direction = new float[weights.length];
        lastSteepest = new float[weights.length];
        weights[intercept] = (float) (constant / design.dense()[0][intercept]);
        scores = new float[targets.length];
        change = new float[targets.length];
        residuals = new float[targets.length];
        Arrays.fill(scores, (float) constant);
        tryStep(0);
    }

    static long bytes(Design design, long examples) {
        return Bytes.matrix(6, design.width()) + Bytes.matrix(4, examples);
    }

    /** Adds the penalty's part to the gradient. */
    void penalize() {
        float free = gradient[intercept];
        Vectors.addScaled(gradient, penalty, weights);
        gradient[intercept] = free;
    }

    /** Chooses the next direction, given the preconditioned gradient. False if the model has converged. */
    boolean turn(float[] steepest) {
        double steepness = Vectors.dot(gradient, steepest);
        boolean isFirst = Double.isNaN(goal);
        if (isFirst) {
            goal = Math.max(TOLERANCE * steepness, NOISE * targets.length);
        }
        double kept = isFirst ? 0 : (steepness - Vectors.dot(gradient, lastSteepest)) / lastSteepness;
        boolean descends = kept > 0 && kept * Vectors.dot(gradient, direction) < steepness / 2;
        Vectors.blend(descends ? (float) kept : 0, direction, -1, steepest);
        lastSteepest = steepest;
        lastSteepness = steepness;
        return steepness > goal;
    }

    /** Moves to the least loss along the direction: by Newton's steps, and by bisection where they overshoot. */
    void advance() {
        double penaltySlope = penalty * penalizedDot(weights, direction);
        double penaltyCurvature = penalty * penalizedDot(direction, direction);
        double firstSlope = Vectors.dot(gradient, direction);
        double slope = firstSlope;
        double step = 0;
        double tooShort = 0;
        double tooLong = Double.POSITIVE_INFINITY;
        for (int trial = 0; trial < MAX_TRIALS && Math.abs(slope) > -FLAT * firstSlope; trial++) {
            tooShort = slope < 0 ? step : tooShort;
            tooLong = slope > 0 ? step : tooLong;
            double newton = step - slope / (curvature() + penaltyCurvature + Float.MIN_NORMAL);
            step = newton > tooShort && newton < tooLong ? newton : (tooShort + Math.min(tooLong, 3 * step)) / 2;
            tryStep((float) step);
            slope = Vectors.dot(residuals, change) + penaltySlope + step * penaltyCurvature;
        }
        Vectors.addScaled(weights, (float) step, direction);
        Vectors.addScaled(scores, (float) step, change);
    }

    private void tryStep(float step) {
        for (int i = 0; i < scores.length; i++) {
            residuals[i] = loss.residual(scores[i] + step * change[i], targets[i]);
        }
    }

    private double curvature() {
        double sum = 0;
        for (int i = 0; i < change.length; i++) {
            sum += loss.curvature(residuals[i]) * change[i] * change[i];
        }
        return sum;
    }

    private double penalizedDot(float[] a, float[] b) {
        double sum = 0;
        for (int k = 0; k < a.length; k++) {
            sum += k == intercept ? 0 : (double) a[k] * b[k];
        }
        return sum;
    }
}
