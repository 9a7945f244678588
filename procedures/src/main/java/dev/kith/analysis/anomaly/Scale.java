package dev.kith.analysis.anomaly;

import java.util.function.IntToDoubleFunction;

/**
 * The logarithmic scale on which a figure is compared. A resolution is about what one more link would add to a node's
 * figure. It is added before the logarithm is taken, so that a figure of 0 is as odd as there were chances to avoid it.
 */
interface Scale {
    /** For figures that are never 0. */
    Scale EXACT = new Ratio(node -> 0);

    double logarithm(int node, double figure);

    double figure(int node, double logarithm);

    record Ratio(IntToDoubleFunction resolution) implements Scale {
        @Override
        public double logarithm(int node, double figure) {
            return Math.log(figure + resolution.applyAsDouble(node));
        }

        @Override
        public double figure(int node, double logarithm) {
            return Math.exp(logarithm) - resolution.applyAsDouble(node);
        }
    }

    /** For a share that is the odder the closer it comes to 1, with a resolution at either end. */
    record Odds(IntToDoubleFunction nearZero, IntToDoubleFunction nearOne) implements Scale {
        @Override
        public double logarithm(int node, double share) {
            return Math.log(
                    (share + nearZero.applyAsDouble(node)) / (Math.max(0, 1 - share) + nearOne.applyAsDouble(node)));
        }

        @Override
        public double figure(int node, double logarithm) {
            double odds = Math.exp(logarithm);
            return (odds * (1 + nearOne.applyAsDouble(node)) - nearZero.applyAsDouble(node)) / (1 + odds);
        }
    }
}
