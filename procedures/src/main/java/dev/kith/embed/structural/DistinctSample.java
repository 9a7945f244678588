package dev.kith.embed.structural;

import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import java.util.Comparator;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;

/**
 * A sample of the distinct kinds of node that depends on their fingerprints alone, and so not on node order: each
 * fingerprint draws an exponential waiting time, and the earliest win (Cohen, Kaplan, PODC 2007).
 *
 * @param nodes one node of each kind drawn
 * @param copies how many nodes are of that kind
 */
record DistinctSample(int[] nodes, int[] copies) {
    private record Ticket(double time, long fingerprint) {}

    /** Up to {@code size} kinds, with chances in proportion to {@code chance}. */
    static DistinctSample draw(long[] fingerprints, IntToDoubleFunction chance, int size, Job job) {
        TreeMap<Ticket, int[]> earliest =
                new TreeMap<>(Comparator.comparingDouble(Ticket::time).thenComparingLong(Ticket::fingerprint));
        double latest = Double.POSITIVE_INFINITY;
        for (int node = 0; node < fingerprints.length; node++) {
            job.checkEvery(node);
            double uniform = ((Seeds.mix(fingerprints[node], 0) >>> 12) + 0.5) * 0x1p-52;
            double time = -Math.log(uniform) / chance.applyAsDouble(node);
            if (time <= latest) {
                int[] nodeAndCopies = {node, 0};
                earliest.computeIfAbsent(new Ticket(time, fingerprints[node]), ticket -> nodeAndCopies)[1]++;
                if (earliest.size() > size) {
                    earliest.pollLastEntry();
                    latest = earliest.lastKey().time();
                }
            }
        }
        return new DistinctSample(
                earliest.values().stream().mapToInt(kind -> kind[0]).toArray(),
                earliest.values().stream().mapToInt(kind -> kind[1]).toArray());
    }
}
