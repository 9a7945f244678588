package dev.kith.embed.structural;

import dev.kith.runtime.Job;
import org.jspecify.annotations.Nullable;

/** Hands the vectors of groups to their members. */
final class SharedVectors {
    private SharedVectors() {}

    /**
     * A row of its own for each node; null where its group is negative or has no vector. One member of each group
     * takes the vector itself, so no more than a row a node is ever held.
     */
    static float[] @Nullable [] spread(float[] @Nullable [] vectors, int[] groupOf, Job job) {
        int[] heirs = new int[vectors.length];
        for (int node = 0; node < groupOf.length; node++) {
            if (groupOf[node] >= 0) {
                heirs[groupOf[node]] = node;
            }
        }
        float[][] rows = new float[groupOf.length][];
        job.forEach(rows.length, 256, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                int group = groupOf[node];
                if (group >= 0 && vectors[group] != null) {
                    rows[node] = heirs[group] == node ? vectors[group] : vectors[group].clone();
                }
            }
        });
        return rows;
    }
}
