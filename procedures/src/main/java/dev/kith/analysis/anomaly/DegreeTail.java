package dev.kith.analysis.anomaly;

import dev.kith.graph.Groups;
import dev.kith.method.Words;
import java.util.Arrays;

/**
 * Finds a degree odd only beyond the largest that the graph's own tail leads one to expect. The tail is a power law
 * through two quantiles of the highest degrees, so a graph that has hubs may have large ones.
 */
final class DegreeTail implements Evidence {
    private static final int LEAST_TAIL = 10;

    private final int[] degrees;

    /** What ln(degree) gains while the number of nodes above it falls by a factor of e. */
    private final double scale;

    private final double expectedLargest;

    DegreeTail(int[] degrees) {
        this.degrees = degrees;
        int[] rising =
                Groups.of(degrees, Arrays.stream(degrees).max().orElse(0) + 1).members();
        long linked = Arrays.stream(degrees).filter(degree -> degree > 0).count();
        int tail = (int) Math.min(linked, Math.max(LEAST_TAIL, (int) (2 * Math.sqrt((double) linked))));
        double start = degrees[rising[rising.length - tail]];
        double upperQuartile = degrees[rising[rising.length - 1 - tail / 4]];
        // Half a neighbour more, or a tail of equal degrees would allow no other.
        scale = Math.log((upperQuartile + 0.5) / start) / Math.log(4);
        expectedLargest = start * Math.pow(tail, scale);
    }

    /** The deviation at which a normal density has fallen as far as the tail has since the expected largest degree. */
    @Override
    public double oddness(int node) {
        return degrees[node] <= expectedLargest ? 0 : Math.sqrt(2 * Math.log(degrees[node] / expectedLargest) / scale);
    }

    @Override
    public String headline() {
        return "Outsized";
    }

    @Override
    public String describe(int node) {
        return "the other degrees suggest a largest one of about " + Words.number(expectedLargest);
    }
}
