package dev.kith.embed.walk;

import dev.kith.linalg.Vectors;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;

/**
 * One thread's share of adding a batch's changes to the vectors. A token belongs to the first sequence that has it,
 * which adds all its changes in sequence order. Most tokens are in one sequence alone, so their rows stay on the core
 * that has just worked on them.
 */
final class Merger {
    /** Steps that one batch may add to a vector. None of them saw the others, so many would overshoot. */
    private static final float MAX_STEPS = 4;

    private static final int NONE = -1;

    private final RowChanges[] batch;
    private final int capacity;

    /** An entry is a sequence's place in the batch times the capacity, plus one of its rows. */
    private final Int2IntOpenHashMap firstEntry = new Int2IntOpenHashMap(16, 0.5f);

    private final int[] nextEntry;

    Merger(RowChanges[] batch) {
        this.batch = batch;
        capacity = batch[0].rows().length;
        nextEntry = new int[batch.length * capacity];
        firstEntry.defaultReturnValue(NONE);
    }

    /** Adds the changes of the tokens that belong to the sequences {@code from..to}, and marks them as trained. */
    void merge(int from, int to, float[][] vectors, boolean[] trained) {
        link(from, to);
        for (int slot = from; slot < to; slot++) {
            for (int row = 0; row < batch[slot].count(); row++) {
                int token = batch[slot].tokens()[row];
                if (firstEntry.get(token) == slot * capacity + row) {
                    add(slot * capacity + row, vectors[token]);
                    // Reading first keeps the cache line shared among the cores.
                    if (!trained[token]) {
                        trained[token] = true;
                    }
                }
            }
        }
    }

    /** Chains the entries of each token that these sequences have, over the whole batch. */
    private void link(int from, int to) {
        firstEntry.clear();
        for (int slot = from; slot < to; slot++) {
            for (int row = 0; row < batch[slot].count(); row++) {
                firstEntry.put(batch[slot].tokens()[row], NONE);
            }
        }
        for (int slot = batch.length - 1; slot >= 0; slot--) {
            for (int row = 0; row < batch[slot].count(); row++) {
                int entry = slot * capacity + row;
                nextEntry[entry] = firstEntry.replace(batch[slot].tokens()[row], entry);
            }
        }
    }

    private void add(int first, float[] vector) {
        int visits = 0;
        for (int entry = first; entry != NONE; entry = nextEntry[entry]) {
            visits += batch[entry / capacity].visits(entry % capacity);
        }
        for (int entry = first; entry != NONE; entry = nextEntry[entry]) {
            Vectors.addScaled(
                    vector,
                    Math.min(1, MAX_STEPS / visits),
                    batch[entry / capacity].rows()[entry % capacity]);
        }
    }
}
