package dev.kith.method;

import dev.kith.graph.Groups;
import dev.kith.linalg.Vectors;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.Map;

/** Turns each node's weights on some groups into an assignment. A node without a group has a null row. */
public final class Memberships {
    private Memberships() {}

    /** Weights that are all zero give even shares. */
    public static float[] shares(double[] weights) {
        double total = 0;
        for (double weight : weights) {
            total += weight;
        }
        float[] shares = new float[weights.length];
        for (int role = 0; role < shares.length; role++) {
            shares[role] = (float) (total > 0 ? weights[role] / total : 1.0 / shares.length);
        }
        return shares;
    }

    /** The groups that are the main one of some node. */
    public static int[] largestFirst(float[][] memberships, int count) {
        int[] main = Arrays.stream(memberships)
                .mapToInt(shares -> shares == null ? Assignment.NONE : Vectors.argMax(shares))
                .toArray();
        return Groups.of(main, count).largestFirst();
    }

    /** A group that is not in the order is dropped, and the other shares grow to fill its place. Replaces the rows. */
    public static Assignment renumbered(float[][] memberships, int[] order, Job job) {
        int[] roles = new int[memberships.length];
        job.forEach(roles.length, 16L * order.length, (worker, from, to) -> {
            double[] kept = new double[order.length];
            for (int node = from; node < to; node++) {
                float[] all = memberships[node];
                roles[node] = Assignment.NONE;
                if (all != null) {
                    Arrays.setAll(kept, role -> all[order[role]]);
                    memberships[node] = shares(kept);
                    roles[node] = Vectors.argMax(memberships[node]);
                }
            }
        });
        return new Assignment(order.length, roles, memberships, Map.of());
    }

    public static void warnIfFew(int found, int expected, Job job) {
        if (found < expected) {
            job.warn("The structure gives only " + found + (found == 1 ? " role." : " distinct roles."));
        }
    }
}
