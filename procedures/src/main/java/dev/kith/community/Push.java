package dev.kith.community;

import dev.kith.community.Patch.Site;
import dev.kith.linalg.Poisson;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/**
 * Diffusions that spread mass only from nodes that hold enough of it. Each leaves a score on the sites of a patch that
 * falls short of the exact one by at most {@code tolerance} times the node's degree, in edges of the mean weight.
 *
 * <p>Departure: the seeds always spread, however little they hold, so that a hub can be one.
 */
final class Push {
    private Push() {}

    /**
     * Personalized PageRank (Andersen, Chung, Lang, FOCS 2006), over O(1/((1 − damping)·tolerance)) edges. The paper's
     * walk is lazy; this one reaches the same vector in half the pushes, with α = (1 − damping)/(1 + damping).
     */
    static void pageRank(Patch patch, double damping, double tolerance) {
        Queue<Site> queue = new ArrayDeque<>(patch.restart());
        queue.forEach(seed -> seed.queued = true);
        while (!queue.isEmpty()) {
            Site site = queue.remove();
            double mass = site.residual;
            site.queued = false;
            site.residual = 0;
            site.score += (1 - damping) * mass;
            patch.spread(site, damping * mass, (neighbour, share) -> {
                neighbour.residual += share;
                if (!neighbour.queued && patch.holds(neighbour, tolerance)) {
                    neighbour.queued = true;
                    queue.add(neighbour);
                }
            });
        }
    }

    /**
     * The heat kernel (Kloster, Gleich, KDD 2014), over O(steps²/tolerance) edges. The paper's residuals are divided
     * here by their Taylor coefficients: they are then the distribution of a walk, and nothing overflows.
     */
    static void heatKernel(Patch patch, double time, double tolerance) {
        List<Site> reached = patch.restart();
        double[] atLeast = Poisson.atLeast(time);
        // Half of the tolerance goes to the steps left out, and half is shared among those taken.
        double leftOut = tolerance / 2 * Math.min(1, patch.seedEdges());
        int steps = 1;
        while (atLeast[steps] > leftOut) {
            steps++;
        }
        for (int step = 0; step < steps && !reached.isEmpty(); step++) {
            double threshold = tolerance / (2 * steps * atLeast[step]);
            List<Site> spreading = step == 0
                    ? reached
                    : reached.stream()
                            .filter(site -> patch.holds(site, threshold))
                            .toList();
            double[] masses =
                    spreading.stream().mapToDouble(site -> site.residual).toArray();
            for (Site site : reached) {
                site.residual = 0;
                site.queued = false;
            }
            List<Site> next = new ArrayList<>();
            for (int i = 0; i < masses.length; i++) {
                spreading.get(i).score += (atLeast[step] - atLeast[step + 1]) * masses[i];
                patch.spread(spreading.get(i), masses[i], (neighbour, share) -> {
                    neighbour.residual += share;
                    if (!neighbour.queued) {
                        neighbour.queued = true;
                        next.add(neighbour);
                    }
                });
            }
            reached = next;
        }
    }
}
