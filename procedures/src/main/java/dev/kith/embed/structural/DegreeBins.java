package dev.kith.embed.structural;

import dev.kith.method.Parameter;
import dev.kith.model.Model;
import dev.kith.runtime.Job;
import java.util.stream.IntStream;

/**
 * Where each node's degree lies on a scale of base-2 logarithmic bins. Degrees below 1 lie in the first bin, and those
 * beyond the scale in the last.
 *
 * @param positions a node at 2.25 counts three quarters in bin 2 and a quarter in bin 3; negative for degree 0
 */
public record DegreeBins(int count, float[] positions) {
    static final int MAX_COUNT = 40;

    static final Parameter<Boolean> INTERPOLATE = Parameter.flag("interpolate")
            .withDefault(true)
            .describedAs("Shares a value between the two nearest logarithmic bins. The paper rounds down, which"
                    + " makes degrees 4 and 7 the same, and 7 and 8 unrelated.");

    /** With as many bins as the training graph needs. */
    static DegreeBins learn(float[] degrees, boolean interpolate, Model model, Job job) {
        int[] count = model.integers("bins", 1, MAX_COUNT + 1, () -> new int[] {
            countFor(IntStream.range(0, degrees.length)
                    .mapToDouble(node -> degrees[node])
                    .max()
                    .orElse(0))
        });
        model.require(count.length == 1 && count[0] > 0, "bins");
        return of(degrees, count[0], interpolate, job);
    }

    /** Enough bins for degrees up to {@code highest}. */
    public static int countFor(double highest) {
        return Math.min(MAX_COUNT, Math.getExponent(Math.max(1, highest)) + 2);
    }

    public static DegreeBins of(float[] degrees, int count, boolean interpolate, Job job) {
        float[] positions = new float[degrees.length];
        job.forEach(degrees.length, 16, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                double degree = Math.max(1, degrees[node]);
                int bin = Math.getExponent(degree);
                double fraction = interpolate ? Math.log(Math.scalb(degree, -bin)) / Math.log(2) : 0;
                positions[node] = degrees[node] == 0 ? -1 : (float) Math.min(count - 1, bin + fraction);
            }
        });
        return new DegreeBins(count, positions);
    }

    /** With a spare bin at the end, which stays 0. */
    double[] newHistogram() {
        return new double[count + 1];
    }

    void add(int node, double amount, double[] histogram) {
        float position = positions[node];
        if (position >= 0) {
            int bin = (int) position;
            double upper = amount * (position - bin);
            histogram[bin] += amount - upper;
            histogram[bin + 1] += upper;
        }
    }
}
