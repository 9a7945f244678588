package dev.kith.embed.structural;

import dev.kith.graph.ColourHashes;
import dev.kith.graph.Graph;
import dev.kith.graph.Groups;
import dev.kith.linalg.Dense;
import dev.kith.runtime.Job;

/**
 * The classes of nodes that a bounded number of rounds of colour refinement does not distinguish. Automorphic nodes
 * are always in the same class. Time O(rounds·m + n·log n).
 */
record StructuralClasses(Groups classes) {
    /** Two arrays of colours, their sorted copies, and the classes. */
    static long estimateBytes(long nodeCount) {
        return 48 * nodeCount;
    }

    static StructuralClasses find(Graph graph, int roundCount, Job job) {
        long[] colours = new long[graph.nodeCount()];
        for (int round = 0; round < roundCount; round++) {
            colours = ColourHashes.refined(graph, colours, job);
        }
        long[] distinct = ColourHashes.distinct(colours, job);
        return new StructuralClasses(Groups.of(ColourHashes.numbers(colours, distinct, job), distinct.length));
    }

    /** Replaces each node's row by the mean row of its class. */
    void averageRows(float[][] rows, Job job) {
        job.forEach(classes.count(), 4L * Dense.width(rows), (worker, from, to) -> {
            for (int index = from; index < to; index++) {
                if (classes.size(index) > 1) {
                    int[] members = classes.membersOf(index);
                    float[] mean = Dense.mean(rows, members, job);
                    for (int node : members) {
                        System.arraycopy(mean, 0, rows[node], 0, mean.length);
                    }
                }
            }
        });
    }
}
