package dev.kith.runtime;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Hands out the items of one stage, round after round. Each worker starts at a home of its own, so it mostly gets the
 * items that it had before, whose data its core still holds.
 */
final class Stage {
    private static final class Cursor {
        long round = -1;
        int item;
    }

    private final Job.StageTask task;
    private final int threads;
    private final AtomicLongArray roundsTaken;
    private final PerWorker<Cursor> cursors;

    Stage(Job job, int items, Job.StageTask task) {
        this.task = task;
        threads = job.threads();
        roundsTaken = new AtomicLongArray(items);
        cursors = new PerWorker<>(job, Cursor::new);
    }

    /** To be called once for each item in each round. */
    void runOne(int worker, long round) {
        Cursor cursor = cursors.get(worker);
        int items = roundsTaken.length();
        if (cursor.round != round) {
            cursor.round = round;
            cursor.item = (int) ((long) worker * items / threads);
        }
        while (roundsTaken.get(cursor.item) != round || !roundsTaken.compareAndSet(cursor.item, round, round + 1)) {
            cursor.item = (cursor.item + 1) % items;
        }
        task.run(worker, round, cursor.item);
    }
}
