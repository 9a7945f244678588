package dev.kith.analysis.anomaly;

import dev.kith.graph.WeightUnit;
import dev.kith.runtime.Job;

/** Compares nodes with their peers in one aspect. */
final class Comparison implements Evidence {
    private final Aspect aspect;
    private final Peers peers;
    private final float[] figures;
    private final WeightUnit unit;
    private final Scale scale;
    private final Peers.Norm norm;

    Comparison(Aspect aspect, Peers peers, float[] figures, Scale scale, Job job) {
        this(aspect, peers, figures, WeightUnit.ONE, scale, job);
    }

    /** {@code figures} are multiples of {@code unit}, and are described in the caller's unit. */
    Comparison(Aspect aspect, Peers peers, float[] figures, WeightUnit unit, Scale scale, Job job) {
        this.unit = unit;
        this.aspect = aspect;
        this.peers = peers;
        this.figures = figures;
        this.scale = scale;
        float[] logarithms = new float[figures.length];
        job.forEach(figures.length, 32, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                logarithms[node] = peers.judges(node) ? (float) scale.logarithm(node, figures[node]) : 0;
            }
        });
        norm = peers.norm(logarithms, job);
    }

    @Override
    public double oddness(int node) {
        if (!peers.judges(node)) {
            return 0;
        }
        return switch (aspect.oddWhen) {
            case LOW -> Math.max(0, -norm.deviation(node));
            case HIGH -> Math.max(0, norm.deviation(node));
            case LOW_OR_HIGH -> Math.abs(norm.deviation(node));
            case HIGH_IN_A_GROUP -> Math.max(0, norm.excess(node));
        };
    }

    @Override
    public String headline() {
        return aspect.headline;
    }

    @Override
    public String describe(int node) {
        return aspect.describe(unit.toWeight(figures[node]), unit.toWeight(scale.figure(node, norm.usual(node))));
    }
}
