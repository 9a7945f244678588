package dev.kith.method;

import dev.kith.graph.Graph;
import dev.kith.model.Model;
import dev.kith.runtime.Job;
import java.util.function.DoubleSupplier;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * The weight that a method counts as 1, where it takes logarithms of weights or adds them to counts. A model keeps that
 * of its training graph, so a weight means the same on every graph that the model is applied to.
 */
public final class WeightScale {
    private static final String UNIT_PART = "weightUnit";

    /** Larger ratios between a graph's unit and a model's scale are clamped, which keeps features finite. */
    private static final double MAX_RATIO = 0x1p120;

    private WeightScale() {}

    /** The training graph's median weight, in the unit of {@code graph}. */
    public static double learnMedian(Graph graph, Model model, Job job) {
        return learn("medianWeight", () -> graph.computeMedianWeight(job), graph, model);
    }

    /**
     * The training graph's {@code statistic}, in the unit of {@code graph}; 1 if that is unweighted. The model stores it
     * as {@code part}, with the training graph's unit. Where a given model lacks either, it is 1: such a model was
     * trained on weights in the caller's unit.
     */
    public static double learn(String part, DoubleSupplier statistic, Graph graph, Model model) {
        if (!graph.isWeighted()) {
            return 1;
        }
        double unit = graph.weightUnit().toWeight(1);
        double trainingUnit = lacksPart(model, UNIT_PART)
                ? 1
                : NumberUtils.toDouble(model.text(UNIT_PART, () -> Double.toString(unit)));
        model.require(trainingUnit > 0 && Double.isFinite(trainingUnit), UNIT_PART);
        float scale = lacksPart(model, part)
                ? 1
                : model.vector(part, 1, () -> new float[] {(float) statistic.getAsDouble()})[0];
        model.require(scale > 0, part);
        return Math.clamp(scale * (trainingUnit / unit), 1 / MAX_RATIO, MAX_RATIO);
    }

    private static boolean lacksPart(Model model, String part) {
        return model.isGiven() && !model.has(part);
    }
}
