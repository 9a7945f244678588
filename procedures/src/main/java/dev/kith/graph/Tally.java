package dev.kith.graph;

import org.jspecify.annotations.Nullable;

/** Adds up positive weights by group, and forgets them again in time proportional to the groups seen. */
public final class Tally {
    private static final int CHUNK = 256;

    private final int[] chunkGroups = new int[CHUNK];
    private final float[] chunkWeights = new float[CHUNK];
    private final float[] weights;
    private final int[] seen;
    private int count;

    public Tally(int groupCount) {
        weights = new float[groupCount];
        seen = new int[groupCount + 1];
    }

    public static long bytes(long groupCount) {
        return 8 * (groupCount + CHUNK);
    }

    public void add(int group, float weight) {
        note(group, weights[group]);
        weights[group] += weight;
    }

    /**
     * Adds the weight of each of some arcs, 1 if there are no weights, to the group of its target. It makes three short
     * passes: in a single one, each store's address would wait for two cache misses, and the next arc for that store.
     *
     * @param skipped a target that does not count
     */
    public void addArcs(int[] targets, float @Nullable [] arcWeights, int from, int to, int skipped, int[] groupOf) {
        for (int arc = from; arc < to; ) {
            int size = 0;
            for (int end = arc + Math.min(CHUNK, to - arc); arc < end; arc++) {
                if (targets[arc] != skipped) {
                    chunkGroups[size] = groupOf[targets[arc]];
                    chunkWeights[size++] = arcWeights == null ? 1 : arcWeights[arc];
                }
            }
            for (int i = 0; i < size; i++) {
                float before = weights[chunkGroups[i]];
                weights[chunkGroups[i]] = before + chunkWeights[i];
                chunkWeights[i] = before;
            }
            for (int i = 0; i < size; i++) {
                note(chunkGroups[i], chunkWeights[i]);
            }
        }
    }

    /** No branch: whether a group is new is as good as random. */
    private void note(int group, float weightBefore) {
        seen[count] = group;
        count += (Float.floatToRawIntBits(weightBefore) - 1) >>> 31;
    }

    /** Forgets all groups but those from {@code from} up to but excluding {@code to}, and gives their total weight. */
    public double retain(int from, int to) {
        double total = 0;
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int group = seen[i];
            int inside = ((from - 1 - group) & (group - to)) >>> 31;
            weights[group] = Float.intBitsToFloat(Float.floatToRawIntBits(weights[group]) & -inside);
            total += weights[group];
            seen[kept] = group;
            kept += inside;
        }
        count = kept;
        return total;
    }

    public int count() {
        return count;
    }

    /** The groups in the order first seen. */
    public int group(int position) {
        return seen[position];
    }

    public float weightOf(int group) {
        return weights[group];
    }

    public void clear() {
        for (int i = 0; i < count; i++) {
            weights[seen[i]] = 0;
        }
        count = 0;
    }
}
