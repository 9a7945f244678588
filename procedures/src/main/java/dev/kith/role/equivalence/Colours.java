package dev.kith.role.equivalence;

import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Size;
import dev.kith.runtime.Job;

/**
 * The colours of Weisfeiler and Leman, round by round: two nodes keep one colour while they have equally many
 * neighbours of each. The numbers of the colours do not depend on node order. Weights are ignored.
 */
public final class Colours {
    private final Partition partition;
    private final Refinement refinement;
    private final Job job;

    /** Nodes start with one colour if their {@code hashes} are equal. */
    public Colours(Input input, long[] hashes, Job job) {
        this.job = job;
        partition = new Partition(hashes.length);
        partition.splitEach(Alike.group(hashes, (a, b) -> true, job));
        refinement = new Refinement(
                Ties.of(input, Config.DEFAULTS, false, job), partition, Refinement.Agreement.TOTAL_WEIGHT, job);
    }

    /** On an undirected graph, with one result of {@link #stable}. */
    public static long bytes(Size size) {
        return Refinement.bytes(size, Refinement.Agreement.TOTAL_WEIGHT) + 4 * size.nodes();
    }

    /** Each node's colour once no further round changes any. It is below the number of nodes. */
    public int[] stable() {
        job.phase("refining colours");
        refinement.refine(Integer.MAX_VALUE);
        return partition.cells().clone();
    }
}
