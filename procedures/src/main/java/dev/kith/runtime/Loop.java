package dev.kith.runtime;

import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongUnaryOperator;

/**
 * One parallel loop: numbered pieces, claimed in order by the job's thread and by whichever helpers get a core. It is
 * correct with any number of helpers, none included, and no helper outlives it.
 */
final class Loop {
    /** A stage lasts well under a millisecond, which is less than it costs to sleep and wake. */
    private static final int SPINS = 5_000;

    /** After these it yields, since the thread that it waits for may be waiting for this core. */
    private static final int BUSY_SPINS = 3_000;

    private static final long NAP_NANOS = 50_000;

    interface Piece {
        void run(int worker, long piece);
    }

    private final Job job;
    private final long pieces;
    private final LongUnaryOperator prerequisites;
    private final Piece body;
    private final AtomicLong claimed = new AtomicLong();
    private final AtomicLong finished = new AtomicLong();
    private final AtomicInteger joined = new AtomicInteger();
    private final AtomicInteger inside = new AtomicInteger();
    private volatile boolean over;

    /** {@code prerequisites} tells how many pieces must have finished before a given one may start. */
    Loop(Job job, long pieces, LongUnaryOperator prerequisites, Piece body) {
        this.job = job;
        this.pieces = pieces;
        this.prerequisites = prerequisites;
        this.body = body;
    }

    /** {@code width} is the most pieces that can run side by side. */
    void run(Cores cores, long width) {
        Runnable helper = () -> help(cores);
        long helpers = Math.min(job.threads(), width) - 1;
        try {
            for (int i = 0; i < helpers; i++) {
                cores.start(helper);
            }
            work(0);
            awaitFinished(pieces);
        } catch (RuntimeException | Error e) {
            job.fail(e);
        } finally {
            over = true;
            for (int i = 0; i < helpers; i++) {
                cores.withdraw(helper);
            }
        }
        awaitHelpers();
        job.rethrowFailure();
    }

    /** A helper that has passed its core on needs one to come back, and all may be held by jobs that wait here. */
    private void awaitHelpers() {
        for (int tries = 0; tries < SPINS && inside.get() > 0; tries++) {
            pause(tries);
        }
        if (inside.get() > 0) {
            job.withoutCore(() -> {
                while (inside.get() > 0) {
                    pause(SPINS);
                }
            });
        }
    }

    private void help(Cores cores) {
        try {
            cores.take(() -> {
                if (over) {
                    throw new CancellationException();
                }
            });
        } catch (CancellationException tooLate) {
            return;
        }
        inside.incrementAndGet();
        try {
            if (!over) {
                work(joined.incrementAndGet());
            }
        } catch (RuntimeException | Error e) {
            job.fail(e);
        } finally {
            cores.leave();
            inside.decrementAndGet();
        }
    }

    private void work(int worker) {
        while (claimed.get() < pieces) {
            job.check();
            long piece = claimed.getAndIncrement();
            if (piece < pieces) {
                awaitFinished(prerequisites.applyAsLong(piece));
                body.run(worker, piece);
                job.progress(finished.incrementAndGet(), pieces);
            }
        }
    }

    private void awaitFinished(long count) {
        for (int tries = 0; finished.get() < count; tries++) {
            if (tries >= SPINS) {
                job.check();
            }
            pause(tries);
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // Yielding is a matter of speed alone.
    private static void pause(int tries) {
        if (tries < BUSY_SPINS) {
            Thread.onSpinWait();
        } else if (tries < SPINS) {
            Thread.yield();
        } else {
            LockSupport.parkNanos(NAP_NANOS);
        }
    }
}
