package dev.kith.neo4j.call;

import dev.kith.method.Parameter;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Cores;
import dev.kith.runtime.MemoryBudget;
import java.util.Optional;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What all calls in this JVM share, within the limits that an administrator may set as system properties. */
public final class Host {
    public static final long WATCH_MILLIS = 50;

    private static final Parameter<Integer> MAX_THREADS = Parameter.integer("kith.maxThreads", 1, 4096);
    private static final Parameter<Integer> MAX_MEMORY = Parameter.integer("kith.maxMemoryMiB", 1, Integer.MAX_VALUE);

    /** What an idle server keeps on the heap, and the share of the rest that leaves the collector room to work. */
    private static final long SERVER_BYTES = 160 * Bytes.MEBIBYTE;

    private static final double HEAP_SHARE = 0.65;

    private static @Nullable Host instance;

    public final Cores cores;
    public final MemoryBudget memory;
    private final ScheduledThreadPoolExecutor watchdog;

    private Host() {
        Runtime jvm = Runtime.getRuntime();
        cores = new Cores(setting(MAX_THREADS).orElse(jvm.availableProcessors()));
        long byHeap = (long) (HEAP_SHARE * Math.max(jvm.maxMemory() / 8, jvm.maxMemory() - SERVER_BYTES));
        memory = new MemoryBudget(
                setting(MAX_MEMORY).map(count -> count * Bytes.MEBIBYTE).orElse(byHeap));
        watchdog = new ScheduledThreadPoolExecutor(1, Cores.daemons("kith-watchdog"));
        watchdog.setRemoveOnCancelPolicy(true);
        watchdog.setKeepAliveTime(30, TimeUnit.SECONDS);
        watchdog.allowCoreThreadTimeOut(true);
    }

    /** Made at the first call, so that a bad setting fails that call with a message rather than the server's start. */
    public static synchronized Host get() {
        if (instance == null) {
            instance = new Host();
        }
        return instance;
    }

    /** Runs a short task every {@link #WATCH_MILLIS} until the watch is closed. */
    public Watch watch(Runnable task) {
        return new Watch(task);
    }

    /** Once it is closed its task is not running, and may no longer touch a transaction that Neo4j reuses. */
    public final class Watch implements AutoCloseable {
        private final ScheduledFuture<?> schedule;
        private boolean closed;

        private Watch(Runnable task) {
            schedule = watchdog.scheduleWithFixedDelay(
                    () -> runIfOpen(task), WATCH_MILLIS, WATCH_MILLIS, TimeUnit.MILLISECONDS);
        }

        private synchronized void runIfOpen(Runnable task) {
            try {
                if (!closed) {
                    task.run();
                }
            } catch (OutOfMemoryError _) {
                // An escaping error would cancel the schedule, just when the task is needed to free memory.
            }
        }

        @Override
        public synchronized void close() {
            closed = true;
            schedule.cancel(false);
        }
    }

    private static Optional<Integer> setting(Parameter<Integer> parameter) {
        return Optional.ofNullable(System.getProperty(parameter.name())).map(parameter::parse);
    }
}
