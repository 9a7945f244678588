package dev.kith.benchmarks.survey;

import dev.kith.benchmarks.setup.Shape;
import java.util.ArrayList;
import java.util.List;

/** What the survey found of one subject, and where that misses a target. A figure is NaN where it does not apply. */
record Findings(double commonSeconds, Scaling scaling, Growth growth, Delivery delivery) {
    /** Shorter runs are mostly overhead and noise, so no target applies to them. */
    static final double LEAST_JUDGED_SECONDS = 1;

    private static final double LEAST_THREAD_GAIN = 1.7;
    private static final double MOST_TIME_GROWTH = 15;
    private static final double MOST_MEMORY_GROWTH = 11;

    /** On the planted graph of {@code size}: two threads, one thread, and two in the other server. */
    record Scaling(int size, double seconds, double oneThreadSeconds, double otherServerSeconds) {}

    /** On the planted graph of {@code size}, and as multiples of the figures on a tenth of it. */
    record Growth(int size, double seconds, double time, double memory, long peakBytes, long reservedBytes) {}

    /** Over Bolt on the shapes of {@code size}: each server's mean, and the slowest shape as a multiple of planted. */
    record Delivery(int size, List<Double> stream, List<Double> write, Shape slowest, double slowdown) {}

    /** {@code distance} is the factor by which the figure would have to improve. */
    record Miss(String target, double distance) {}

    List<Miss> misses() {
        List<Miss> all = new ArrayList<>();
        if (scaling.seconds >= LEAST_JUDGED_SECONDS) {
            all.add(new Miss("threads", LEAST_THREAD_GAIN * scaling.seconds / scaling.oneThreadSeconds));
        }
        if (growth.seconds >= LEAST_JUDGED_SECONDS) {
            all.add(new Miss("growth", growth.time / MOST_TIME_GROWTH));
            all.add(new Miss("memory growth", growth.memory / MOST_MEMORY_GROWTH));
            all.add(new Miss("over estimate", (double) growth.peakBytes / growth.reservedBytes));
            all.add(new Miss("loose estimate", growth.reservedBytes / (2.0 * growth.peakBytes)));
        }
        return all.stream().filter(miss -> miss.distance > 1).toList();
    }
}
