package dev.kith.analysis.evaluation;

/** What a wrong score costs, known by its derivatives. */
enum Loss {
    /** For targets of 0 and 1. */
    LOGISTIC,
    /** Half the squared error. */
    SQUARED;

    /** The first derivative by the score. */
    float residual(float score, float target) {
        return (this == LOGISTIC ? 1 / (1 + (float) Math.exp(-score)) : score) - target;
    }

    /** The second derivative, where the first is {@code residual}. */
    float curvature(float residual) {
        return this == LOGISTIC ? Math.abs(residual) - residual * residual : 1;
    }

    /** The best score to give all examples; infinite for a class that none or all of them have. */
    double constant(double meanTarget) {
        return this == LOGISTIC ? Math.log(meanTarget / (1 - meanTarget)) : meanTarget;
    }
}
