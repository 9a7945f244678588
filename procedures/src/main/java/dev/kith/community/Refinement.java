package dev.kith.community;

import dev.kith.graph.Groups;
import dev.kith.graph.Tally;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import dev.kith.runtime.Seeds;
import java.util.SplittableRandom;

/**
 * Leiden's refinement: within each community, lone nodes join well-connected parts of it. Communities do not affect
 * each other, so they are refined side by side.
 *
 * <p>A part is named after the place of its first node among the members of all communities. So its name tells its
 * community, whatever other threads do meanwhile, and near parts lie close in memory, here and at the next level.
 */
final class Refinement {
    /** A part whose gain is this many times the randomness below the best has no real chance. */
    private static final double HOPELESS = 20;

    private static final int READ_AHEAD = 64;

    private final Level level;
    private final Groups communities;
    private final double resolution;
    private final double randomness;
    private final int[] partOf;
    private final double[] volumes;
    private final boolean[] joined;

    /** The weight from a part to the rest of its community, once it is {@link #weighed}. */
    private final double[] outward;

    private final boolean[] weighed;

    /** {@code randomness} is theta in units of weight. */
    Refinement(Level level, Groups communities, double resolution, double randomness) {
        this.level = level;
        this.communities = communities;
        this.resolution = resolution;
        this.randomness = randomness;
        partOf = new int[level.nodeCount()];
        volumes = new double[partOf.length];
        joined = new boolean[partOf.length];
        outward = new double[partOf.length];
        weighed = new boolean[partOf.length];
    }

    /** Each node's part. */
    int[] run(int[] communityOf, long seed, PerWorker<Tally> tallies, Job job) {
        job.forEach(partOf.length, 16, (worker, from, to) -> {
            for (int place = from; place < to; place++) {
                partOf[communities.members()[place]] = place;
                volumes[place] = level.degrees()[communities.members()[place]];
            }
        });
        level.forEachGroup(
                communities,
                communityOf,
                job,
                (worker, community) ->
                        new Community(community, Seeds.random(seed, community), tallies.get(worker)).refine(job));
        return partOf;
    }

    private final class Community {
        private final int first;
        private final int end;
        private final SplittableRandom random;
        private final Tally tally;
        private double volume;

        @SuppressWarnings("UnusedVariable") // It keeps the reads from being dropped.
        private int prefetched;

        Community(int community, SplittableRandom random, Tally tally) {
            first = communities.offsets()[community];
            end = communities.offsets()[community + 1];
            this.random = random;
            this.tally = tally;
            for (int part = first; part < end; part++) {
                volume += volumes[part];
            }
        }

        void refine(Job job) {
            for (int part = first; part < end; part++) {
                job.checkEvery(part);
                if ((part - first) % READ_AHEAD == 0) {
                    prefetched = level.prefetch(communities.members(), part, part + Math.min(READ_AHEAD, end - part));
                }
                if (!joined[part]) {
                    join(part);
                }
            }
        }

        private void join(int lone) {
            level.tallyNeighbours(communities.members()[lone], partOf, tally);
            outward[lone] = tally.retain(first, end);
            weighed[lone] = true;
            int best = isWellConnected(lone) ? draw(lone, false) : lone;
            // Few parts fail this, and testing them all would read the rows of those that are yet to be weighed.
            if (best != lone && !isWellConnected(best)) {
                best = draw(lone, true);
            }
            if (best != lone) {
                partOf[communities.members()[lone]] = best;
                joined[best] = true;
                volumes[best] += volumes[lone];
                outward[best] += outward[lone] - 2.0 * tally.weightOf(best);
            }
            tally.clear();
        }

        /** A neighbouring part, in proportion to exp(gain / randomness), or {@code lone} if none gains. */
        private int draw(int lone, boolean wellConnectedOnly) {
            double most = -1;
            for (int i = 0; i < tally.count(); i++) {
                double gain = gain(lone, tally.group(i), wellConnectedOnly);
                most = gain > most ? gain : most;
            }
            if (most < 0) {
                return lone;
            }
            while (true) {
                int other = tally.group(random.nextInt(tally.count()));
                double gain = gain(lone, other, wellConnectedOnly);
                boolean hasChance = gain > most - HOPELESS * randomness && gain >= 0;
                if (gain == most || (hasChance && random.nextDouble() < Math.exp((gain - most) / randomness))) {
                    return other;
                }
            }
        }

        private double gain(int lone, int other, boolean wellConnectedOnly) {
            return wellConnectedOnly && !isWellConnected(other)
                    ? -1
                    : tally.weightOf(other) - resolution * volumes[lone] * volumes[other];
        }

        private boolean isWellConnected(int part) {
            if (!weighed[part]) {
                outward[part] = level.weightInto(communities.members()[part], partOf, first, end);
                weighed[part] = true;
            }
            return outward[part] >= resolution * volumes[part] * (volume - volumes[part]);
        }
    }
}
