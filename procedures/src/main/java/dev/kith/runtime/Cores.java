package dev.kith.runtime;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Bounds the threads that compute, over all jobs together. A thread computes only while it holds a core, and passes
 * the core on every few milliseconds if others wait, so that a small call is never stuck behind a large one.
 */
public final class Cores {
    private static final long TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long POLL_MILLIS = 200;

    /** Elementary steps in one range of a loop: enough to hide the scheduling, few enough to balance and to cancel. */
    private static final long WORK_PER_RANGE = 1 << 18;

    private final int limit;
    private final long workPerRange;
    private final Semaphore free;
    private final ThreadPoolExecutor helpers;

    @SuppressWarnings("ThreadLocalUsage") // A server has one instance, and a turn belongs to it.
    private final ThreadLocal<Turn> turns = ThreadLocal.withInitial(Turn::new);

    private static final class Turn {
        boolean held;
        long since;
    }

    public Cores(int limit) {
        this(limit, WORK_PER_RANGE);
    }

    /** With a smaller {@code workPerRange}, even a small graph is cut into many ranges. */
    public Cores(int limit, long workPerRange) {
        this.workPerRange = workPerRange;
        this.limit = limit;
        free = new Semaphore(limit, true);
        helpers = new ThreadPoolExecutor(
                limit, limit, 30, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), daemons("kith-worker"));
        helpers.allowCoreThreadTimeOut(true);
    }

    /** Threads that do not keep the server from stopping. */
    public static ThreadFactory daemons(String name) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    public int limit() {
        return limit;
    }

    long workPerRange() {
        return workPerRange;
    }

    /** Waits for a core. {@code whileWaiting} runs a few times a second, and gives up the wait by throwing. */
    void take(Runnable whileWaiting) {
        try {
            while (!free.tryAcquire(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                whileWaiting.run();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new KithException("The call was interrupted.");
        }
        Turn turn = turns.get();
        turn.held = true;
        turn.since = System.nanoTime();
    }

    /** Returns this thread's core, if it holds one. */
    void leave() {
        Turn turn = turns.get();
        if (turn.held) {
            turn.held = false;
            free.release();
        }
    }

    /** Goes to the back of the queue if there is one and this thread has had its turn. */
    void share(Runnable whileWaiting) {
        if (free.hasQueuedThreads()) {
            Turn turn = turns.get();
            if (turn.held && System.nanoTime() - turn.since > TURN_NANOS) {
                leave();
                take(whileWaiting);
            }
        }
    }

    void start(Runnable helper) {
        helpers.execute(helper);
    }

    void withdraw(Runnable helper) {
        helpers.remove(helper);
    }
}
