package dev.kith.role.equivalence;

import dev.kith.linalg.Vectors;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;

/** Euclidean distances, counted against a work limit. */
final class Distances {
    private final double workLimit;
    private final Job job;
    private long work;
    private long checkedAt;

    Distances(double workLimit, Job job) {
        this.workLimit = workLimit;
        this.job = job;
    }

    double between(float[] a, float[] b) {
        spend(a.length);
        if (work > workLimit) {
            throw new KithException(
                    "epsilon reached its workLimit of %,.0f, as the vectors are long or very many differ. Raise epsilon"
                            + " or workLimit, use fewer features, or cluster them with 'kmeans'.",
                    workLimit);
        }
        return Math.sqrt(Vectors.squaredDistance(a, b));
    }

    /** Counts steps, and now and then sees whether the job should stop. */
    void spend(int steps) {
        work += steps;
        if (work - checkedAt > 1 << 16) {
            checkedAt = work;
            job.check();
        }
    }
}
