package dev.kith.analysis.dynamics;

import static dev.kith.analysis.dynamics.Snapshots.NONE;

import dev.kith.analysis.dynamics.Snapshots.Step;
import dev.kith.graph.Graph;
import dev.kith.linalg.Vectors;
import dev.kith.method.Size;
import dev.kith.method.Words;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/**
 * Each node's greatest change from one window to the next. A change counts only as far as it departs both from the
 * window before and from the {@link Forecast}, and in proportion to the root of the neighbours that show it, which is
 * how the noise in a count falls. So a node that flickers between one link and none scores little.
 */
public final class Changes {
    /** A lower score is rounding error. */
    private static final double NEGLIGIBLE = 1e-3;

    private final RoleDynamics dynamics;
    private final Snapshots snapshots;
    private final int[] degrees;
    private final Forecast forecast;

    // For each appearance, the scores of the steps into it and from it into inactivity.
    private final float[] arrivals;
    private final float[] departures;

    /** For each window, the root mean square of its scores, or 1 if that is more. */
    private final double[] units;

    /** @param size that of the snapshots' graph */
    static long bytes(Size size, int roleCount, int windows) {
        return (size.directed() ? size.simpleCopyBytes() : 0)
                + 12 * size.nodes()
                + Bytes.matrix(size.nodes(), roleCount + 1)
                + (windows + 2L * Forecast.slabs(size.nodes())) * Bytes.matrix(roleCount + 1, 2L * (roleCount + 1));
    }

    Changes(RoleDynamics dynamics, float[][] shares, Job job) {
        job.phase("scoring changes");
        this.dynamics = dynamics;
        snapshots = dynamics.snapshots();
        degrees = degrees(snapshots.graph().simple(job));
        forecast = new Forecast(snapshots, shares, degrees, job);
        arrivals = new float[degrees.length];
        departures = new float[degrees.length];
        units = new double[snapshots.windowCount()];
        for (int window = 1; window < units.length; window++) {
            scoreWindow(window, job);
        }
    }

    private static int[] degrees(Graph simple) {
        return IntStream.range(0, simple.nodeCount()).map(simple::degree).toArray();
    }

    private void scoreWindow(int window, Job job) {
        AtomicLong steps = new AtomicLong();
        double total = job.sum(snapshots.stepRange(window), 256, (worker, from, to) -> {
            DoubleSummaryStatistics squares = new DoubleSummaryStatistics();
            snapshots.forEachStep(window, from, to, job, step -> {
                double surprise = surprise(step);
                squares.accept(surprise * surprise);
                if (step.after() == NONE) {
                    departures[step.before()] = (float) surprise;
                } else {
                    arrivals[step.after()] = (float) surprise;
                }
            });
            steps.addAndGet(squares.getCount());
            return squares.getSum();
        });
        units[window] = Math.sqrt(Math.max(1, total / (double) Math.max(1, steps.get())));
    }

    private double surprise(Step step) {
        float[] state = forecast.state(step.after());
        double before = degree(step.before());
        double after = degree(step.after());
        double ofRoles = Math.min(
                Vectors.squaredDistance(state, forecast.state(step.before())),
                Vectors.squaredDistance(state, forecast.expectedState(step)));
        // The root of a count has a standard deviation of a half.
        double ofDegree = 2
                * Math.min(
                        Math.abs(Math.sqrt(after) - Math.sqrt(before)),
                        Math.abs(Math.sqrt(after) - Math.sqrt(forecast.expectedDegree(step))));
        return Math.sqrt(ofRoles * Math.max(before, after) + ofDegree * ofDegree);
    }

    /** 0 for a node that never changes. */
    public double score(int node) {
        return greatest(node).map(this::score).orElse(0.0);
    }

    /** The window into which the node changed most, if it changed at all. */
    public Optional<Integer> window(int node) {
        return greatest(node).map(Step::window);
    }

    public String reason(int node) {
        return greatest(node)
                .map(this::describe)
                .orElse(snapshots.latest(node) == NONE ? "It has no neighbour in any window." : "It did not change.");
    }

    private Optional<Step> greatest(int node) {
        Step greatest = null;
        double highest = NEGLIGIBLE;
        for (int appearance = snapshots.latest(node); appearance != NONE; appearance = snapshots.previous(appearance)) {
            int window = snapshots.windowOf(appearance);
            if (window + 1 < units.length && departures[appearance] / units[window + 1] >= highest) {
                greatest = snapshots.departure(appearance, window + 1);
                highest = score(greatest);
            }
            if (window > 0 && arrivals[appearance] / units[window] >= highest) {
                greatest = snapshots.arrival(appearance, window);
                highest = score(greatest);
            }
        }
        return Optional.ofNullable(greatest);
    }

    private double score(Step step) {
        return (step.after() == NONE ? departures[step.before()] : arrivals[step.after()]) / units[step.window()];
    }

    private String describe(Step step) {
        String change = "In window " + step.window() + " it went from " + describe(step.before()) + " to "
                + describe(step.after());
        if (step.earlier() == NONE) {
            return change + ". It had not been active before.";
        }
        return change + ". Its past suggested '" + dynamics.name(Vectors.argMax(forecast.expectedState(step)))
                + "' and a degree of about " + Words.number(Math.rint(forecast.expectedDegree(step))) + ".";
    }

    private String describe(int appearance) {
        return "'" + dynamics.name(dynamics.stateOf(appearance)) + "'"
                + (appearance == NONE ? "" : " with " + Words.count(degrees[appearance], "neighbour"));
    }

    private int degree(int appearance) {
        return appearance == NONE ? 0 : degrees[appearance];
    }
}
