package dev.kith.community;

import dev.kith.graph.Tally;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import dev.kith.runtime.Seeds;

/**
 * Moves nodes to the neighbouring community that raises modularity most. A community starts out named after one of its
 * nodes, so another node that is better off alone finds its own name free.
 */
final class LocalMoves implements Sweeps.Rule {
    private static final int BATCHES = 32;
    private static final int MAX_SWEEPS = 100;

    private final Level level;
    private final int[] community;
    private final double resolution;
    private final double[] volumes;
    private final int[] sizes;
    private double gain;

    /** Changes {@code community} in place. {@code resolution} is gamma divided by the graph's volume. */
    LocalMoves(Level level, int[] community, double resolution) {
        this.level = level;
        this.community = community;
        this.resolution = resolution;
        volumes = new double[community.length];
        sizes = new int[community.length];
        for (int node = 0; node < community.length; node++) {
            volumes[community[node]] += level.degrees()[node];
            sizes[community[node]]++;
        }
    }

    /** Sweeps until a sweep gains no more than {@code leastGain}, in units of weight. If all are alone, most will move. */
    void run(double leastGain, boolean allAlone, long seed, PerWorker<Tally> tallies, Job job) {
        Sweeps sweeps = new Sweeps(level, community, this, BATCHES, tallies, job);
        int moves = allAlone ? community.length : 0;
        for (int sweep = 0; sweep < MAX_SWEEPS; sweep++) {
            gain = 0;
            moves = sweeps.run(Seeds.mix(seed, sweep), moves < community.length / 4);
            if (gain <= leastGain) {
                return;
            }
        }
    }

    @Override
    public int choose(int node, Tally tally) {
        int own = community[node];
        double cost = resolution * level.degrees()[node];
        int best = own;
        double bestScore = tally.weightOf(own) - cost * (volumes[own] - level.degrees()[node]);
        for (int i = 0; i < tally.count(); i++) {
            int other = tally.group(i);
            // The first test spares most look-ups of a volume.
            if (tally.weightOf(other) > bestScore && other != own) {
                double score = tally.weightOf(other) - cost * volumes[other];
                if (score > bestScore) {
                    best = other;
                    bestScore = score;
                }
            }
        }
        return bestScore < 0 && sizes[node] == 0 ? node : best;
    }

    /** Earlier moves of the batch may have emptied the target, or made it too large. */
    @Override
    public boolean accept(int node, double degree, int from, int to, float lead) {
        double benefit = lead - resolution * degree * (volumes[to] - volumes[from] + degree);
        if (benefit <= 0 || (sizes[to] == 0 && to != node)) {
            return false;
        }
        volumes[from] -= degree;
        volumes[to] += degree;
        sizes[from]--;
        sizes[to]++;
        gain += benefit;
        return true;
    }
}
