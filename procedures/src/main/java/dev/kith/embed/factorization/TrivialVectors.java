package dev.kith.embed.factorization;

import dev.kith.linalg.Dense;
import dev.kith.linalg.SparseRows;
import dev.kith.linalg.Vectors;
import dev.kith.runtime.Job;
import java.util.Arrays;

/** The normalized Laplacian's eigenvectors of eigenvalue 0: D^½·1 on each component, at length 1. */
final class TrivialVectors {
    /** Components are cut into slices of so many nodes, so that a giant one is shared among threads. */
    private static final int SLICE = 1024;

    private final Components components;
    private final Job job;

    /** A row for each slice. */
    private final SparseRows slices;

    /** For each component, and one past the last. */
    private final int[] firstSlices;

    TrivialVectors(Components components, Job job) {
        this.components = components;
        this.job = job;
        firstSlices = new int[components.count() + 1];
        for (int component = 0; component < components.count(); component++) {
            int size = components.groups().size(component);
            firstSlices[component + 1] = firstSlices[component] + 1 + (size - 1) / SLICE;
        }
        int[] members = components.members();
        int[] starts = new int[firstSlices[components.count()] + 1];
        Arrays.fill(starts, members.length);
        for (int component = 0; component < components.count(); component++) {
            for (int slice = firstSlices[component]; slice < firstSlices[component + 1]; slice++) {
                starts[slice] = components.groups().offsets()[component] + (slice - firstSlices[component]) * SLICE;
            }
        }
        float[] values = new float[members.length];
        job.forEach(members.length, 16, (worker, from, to) -> {
            for (int i = from; i < to; i++) {
                values[i] = entry(members[i]);
            }
        });
        slices = SparseRows.wrap(starts, members, values, components.of().length);
    }

    static long bytes(long nodes) {
        return 12 * nodes;
    }

    /** Makes the columns of {@code basis} orthogonal to them all. Overwrites {@code spare}, of the same shape. */
    void removeFrom(float[][] basis, float[][] spare) {
        int width = Dense.width(basis);
        slices.multiply(basis, spare, job);
        job.forEach(components.count(), width, (worker, from, to) -> {
            for (int component = from; component < to; component++) {
                for (int slice = firstSlices[component] + 1; slice < firstSlices[component + 1]; slice++) {
                    Vectors.addScaled(spare[firstSlices[component]], 1, spare[slice]);
                }
            }
        });
        job.forEach(basis.length, width, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                int component = components.of()[node];
                if (component >= 0) {
                    Vectors.addScaled(basis[node], -entry(node), spare[firstSlices[component]]);
                }
            }
        });
    }

    private float entry(int node) {
        return (float) Math.sqrt(
                components.strengths()[node] / components.volumes()[components.of()[node]]);
    }
}
