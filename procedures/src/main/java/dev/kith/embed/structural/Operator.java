package dev.kith.embed.structural;

import dev.kith.graph.Graph;

/**
 * DeepGL's relational operators, which sum up a feature over a node's neighbours. They take values on a logarithmic
 * scale, and those that grow with the degree return to that scale.
 */
enum Operator {
    SUM,
    MEAN,
    MAX,
    /** Of 1 + |value|, so that neither a zero nor overflow wipes it out. */
    PRODUCT,
    /** The L1 distance from the node's own value. */
    DISTANCE,
    /** A Gaussian of the root mean square distance from the node's own value. */
    RBF;

    /** 0 where there are no neighbours. */
    double apply(Graph graph, int node, float[] values) {
        return apply(node, values, graph.targets(), graph.offsets()[node], graph.offsets()[node + 1]);
    }

    /** Whether it has no neutral result for neighbours that all lack a value. */
    boolean needsValue() {
        return this == MEAN || this == MAX;
    }

    /** Over the neighbours in {@code targets} from index {@code from} up to but excluding {@code to}. */
    double apply(int node, float[] values, int[] targets, int from, int to) {
        if (from == to) {
            return 0;
        }
        return switch (this) {
            case SUM -> Feature.log(sum(values, targets, from, to));
            case MEAN -> sum(values, targets, from, to) / (to - from);
            case MAX -> max(values, targets, from, to);
            case PRODUCT, DISTANCE -> Feature.log(sumOfTerms(values[node], values, targets, from, to));
            case RBF -> Math.exp(-sumOfTerms(values[node], values, targets, from, to) / (to - from));
        };
    }

    static double sum(float[] values, int[] targets, int from, int to) {
        double sum = 0;
        for (int arc = from; arc < to; arc++) {
            sum += values[targets[arc]];
        }
        return sum;
    }

    private static float max(float[] values, int[] targets, int from, int to) {
        float max = values[targets[from]];
        for (int arc = from + 1; arc < to; arc++) {
            max = Math.max(max, values[targets[arc]]);
        }
        return max;
    }

    private double sumOfTerms(double own, float[] values, int[] targets, int from, int to) {
        double sum = 0;
        for (int arc = from; arc < to; arc++) {
            double value = values[targets[arc]];
            sum += switch (this) {
                case PRODUCT -> Feature.log(Math.abs(value));
                case DISTANCE -> Math.abs(value - own);
                default -> (value - own) * (value - own);
            };
        }
        return sum;
    }
}
