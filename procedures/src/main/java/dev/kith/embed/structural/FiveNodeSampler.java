package dev.kith.embed.structural;

import static dev.kith.embed.structural.Graphlets.NODES;
import static dev.kith.embed.structural.Graphlets.ORBITS;

import dev.kith.graph.Graph;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Unbiased estimates of the five-node orbits, in time O(n·samples·log degree). A sample grows from its node along
 * random edges that leave the set so far, and counts for the inverse of the chance to reach that set in any order.
 * Unlike thinning out an enumeration, this gives a leaf as many samples as a hub.
 */
final class FiveNodeSampler {
    /** Takes a node's estimates, from orbit 15 on, in an array that is reused. */
    interface Sink {
        void accept(int node, double[] estimates);
    }

    private final Graph graph;
    private final int[] members = new int[NODES];
    private final int[] degrees = new int[NODES];
    /** For each member, a bit for each member that it is linked to. */
    private final int[] linked = new int[NODES];
    /** For each subset of the members, the chance that growth passes through it, and the edges that leave it. */
    private final double[] chances = new double[1 << NODES];

    private final long[] leaving = new long[1 << NODES];

    private FiveNodeSampler(Graph graph) {
        this.graph = graph;
    }

    static void estimate(Graph simple, int samples, Job job, Sink sink) {
        job.phase("sampling five-node orbits");
        job.forEach(simple.nodeCount(), 64L * samples, (worker, from, to) -> {
            FiveNodeSampler sampler = new FiveNodeSampler(simple);
            double[] estimates = new double[ORBITS];
            for (int node = from; node < to; node++) {
                SplittableRandom random = Seeds.random(job.seed(), node);
                Arrays.fill(estimates, 0);
                for (int sample = 1; sample <= samples; sample++) {
                    int shape = sampler.grow(node, random);
                    if (shape < 0) {
                        break;
                    }
                    estimates[Graphlets.orbit(shape, 0)] += 1 / (samples * sampler.chance());
                    job.checkEvery(sample);
                }
                sink.accept(node, estimates);
            }
        });
    }

    /** The shape of a random set; negative if the node's component is too small for one. */
    private int grow(int node, SplittableRandom random) {
        int shape = 0;
        long arcs = 0;
        for (int size = 0; size < NODES; size++) {
            if (size > 0 && arcs == 2L * Integer.bitCount(shape)) {
                return -1;
            }
            members[size] = size == 0 ? node : outsider(size, arcs, random);
            degrees[size] = graph.degree(members[size]);
            arcs += degrees[size];
            linked[size] = 0;
            for (int other = 0; other < size; other++) {
                if (areLinked(size, other)) {
                    linked[size] |= 1 << other;
                    linked[other] |= 1 << size;
                }
            }
            shape |= Graphlets.links(size, linked[size]);
        }
        return shape;
    }

    /** The far end of a random arc that leaves the first {@code size} members. At most 12 of their arcs do not. */
    private int outsider(int size, long arcs, SplittableRandom random) {
        while (true) {
            long arc = random.nextLong(arcs);
            int source = 0;
            while (arc >= degrees[source]) {
                arc -= degrees[source++];
            }
            int target = graph.targets()[graph.offsets()[members[source]] + (int) arc];
            int member = 0;
            while (member < size && members[member] != target) {
                member++;
            }
            if (member == size) {
                return target;
            }
        }
    }

    private boolean areLinked(int one, int other) {
        return degrees[one] < degrees[other]
                ? graph.findArc(members[one], members[other]) >= 0
                : graph.findArc(members[other], members[one]) >= 0;
    }

    private double chance() {
        Arrays.fill(chances, 0);
        chances[1] = 1;
        leaving[1] = degrees[0];
        for (int set = 1; set < chances.length - 1; set += 2) {
            double perEdge = chances[set] / Math.max(1, leaving[set]);
            for (int next = 1; next < NODES && perEdge > 0; next++) {
                if ((set >> next & 1) == 0) {
                    int edges = Integer.bitCount(linked[next] & set);
                    chances[set | 1 << next] += edges * perEdge;
                    leaving[set | 1 << next] = leaving[set] + degrees[next] - 2L * edges;
                }
            }
        }
        return chances[chances.length - 1];
    }
}
