package dev.kith.neo4j.call;

import dev.kith.method.Config;
import dev.kith.neo4j.compat.HeapTracker;
import dev.kith.neo4j.config.ConfigMaps;
import dev.kith.neo4j.config.Keys;
import dev.kith.runtime.Job;
import dev.kith.runtime.MemoryBudget;
import dev.kith.runtime.Monitor;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Transaction;
import org.neo4j.graphdb.TransactionTerminatedException;

/** One procedure call: its job, its memory, and the transaction that it runs in. */
public final class Call implements AutoCloseable {
    /** From this many items on, reading in parallel transactions repays asking whether the caller has changes. */
    public static final int PARALLEL_READING = 20_000;

    private static final long LOG_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** Reads the items from {@code from} up to but excluding {@code to}. */
    public interface RangeReader {
        void read(Transaction reader, int from, int to);
    }

    public final ProcedureContext context;
    public final Transaction transaction;
    public final Job job;
    public final MemoryBudget.Reservation reservation = Host.get().memory.open();

    private final String procedure;
    private final Thread owner = Thread.currentThread();
    private final HeapTracker tracker;
    private final Deque<Runnable> releases = new ArrayDeque<>();
    private long held;

    private long loggedAt = System.nanoTime();
    private @Nullable CallerState callerState;
    private boolean streaming;

    public Call(ProcedureContext context, String procedure, int concurrency, long seed) {
        this.context = context;
        this.transaction = context.transaction;
        this.procedure = procedure;
        tracker = context.openHeapTracker();
        releases.push(reservation::close);
        job = new Job(Host.get().cores, concurrency, seed, new Monitor() {
            @Override
            public void checkCancelled() {
                context.guard.check();
            }

            @Override
            public void report(String phase, int percent) {
                show(phase + " " + percent + "%");
            }
        });
    }

    /** {@code graphs} are the procedure's arguments that may be projection maps. */
    public static Call open(ProcedureContext context, String procedure, Config config, Object... graphs) {
        return new Call(
                context,
                procedure,
                ConfigMaps.concurrency(config, Arrays.asList(graphs)),
                config.get(Keys.RANDOM_SEED));
    }

    /**
     * Sets what the call holds, or refuses. Neo4j is told as well, so that its limits on transaction memory apply and
     * other queries cannot take the same heap. It listens only to the call's own thread, so it hears of what a worker
     * reserves with that thread's next reservation.
     */
    public void reserve(long bytes) {
        reserve(bytes, bytes);
    }

    /** As above, but sets {@code peak} aside, to have room for transactions too. */
    public synchronized void reserve(long bytes, long peak) {
        reservation.resize(Math.max(bytes, peak));
        held = bytes;
        if (Thread.currentThread() == owner) {
            tracker.resize(bytes);
        }
    }

    public synchronized void reserveMore(long bytes) {
        reserve(held + bytes, reservation.bytes() + bytes);
    }

    public synchronized void reserveAtLeast(long bytes) {
        reserve(Math.max(bytes, held), reservation.bytes());
    }

    /** Sets aside heap for transactions, beside what the call holds. Neo4j counts that itself. */
    public synchronized void reserveForNeo4j(long bytes) {
        reservation.resize(held + bytes);
    }

    /** Safe on any thread, but only until the call has ended: Neo4j then reuses the transaction object. */
    public boolean isTerminated() {
        try {
            context.guard.check();
            return false;
        } catch (TransactionTerminatedException terminated) {
            return true;
        }
    }

    /**
     * Opens a transaction with the caller's rights. It has no timeout, since the server's default may be shorter than the
     * caller's; whoever opens it must end it once the call is terminated.
     */
    public Transaction beginInnerTransaction() {
        return context.database.beginTx(0, TimeUnit.MILLISECONDS);
    }

    /** Runs a read that may wait for a lock, in a transaction that ends when the caller's is terminated. */
    @SuppressWarnings("try") // The watch works by being open.
    public void inOwnTransaction(Consumer<Transaction> read) {
        job.withoutCore(() -> {
            try (Transaction own = beginInnerTransaction();
                    Host.Watch watch = Host.get().watch(() -> {
                        if (isTerminated()) {
                            own.terminate();
                        }
                    })) {
                read.accept(own);
            }
        });
    }

    /** Whether so many items are worth reading in parallel, and other transactions see them as the caller does. */
    public boolean mayReadInParallel(long count) {
        return count >= PARALLEL_READING && !caller().holdsLocks();
    }

    /** Gives each range a transaction of its own. */
    public void readInParallel(int count, long workPerItem, RangeReader range) {
        job.forEach(count, workPerItem, (worker, from, to) -> {
            try (Transaction own = beginInnerTransaction()) {
                range.read(own, from, to);
            }
        });
    }

    /** Runs when the call is done with its data: on closing, or else when its stream ends. */
    public void onRelease(Runnable release) {
        releases.push(release);
    }

    /** Keeps the memory, and Neo4j's account of it, for a stream that outlives the call and ends with {@link #closeStream}. */
    public void keepForStream() {
        streaming = true;
    }

    /** On the query's thread only. */
    public void closeStream() {
        release();
        tracker.close();
    }

    /** For a stream, which may have no row to carry them. */
    public void logWarnings() {
        job.warnings().forEach(warning -> context.log.warn("%s: %s", procedure, warning));
    }

    /** Asked once, at first need. */
    public CallerState caller() {
        if (callerState == null) {
            callerState = CallerState.of(transaction);
        }
        return callerState;
    }

    @Override
    public void close() {
        job.close();
        if (!streaming) {
            release();
            tracker.close();
        }
        try {
            context.status.setStatusDetails("");
        } catch (TransactionTerminatedException over) {
            // There is no status left to clear.
        }
    }

    /** Returns the memory to the budget. A stream may call it on any thread, under its own lock. */
    public void release() {
        while (!releases.isEmpty()) {
            releases.pop().run();
        }
    }

    private void show(String progress) {
        context.status.setStatusDetails(procedure + ": " + progress);
        if (System.nanoTime() - loggedAt > LOG_NANOS) {
            loggedAt = System.nanoTime();
            context.log.info("%s: %s", procedure, progress);
        }
    }
}
