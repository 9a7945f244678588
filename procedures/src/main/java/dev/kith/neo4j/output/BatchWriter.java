package dev.kith.neo4j.output;

import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.call.Host;
import dev.kith.neo4j.compat.Failures;
import dev.kith.neo4j.output.Writer.Report;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.KithException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.neo4j.graphdb.Transaction;

/**
 * Writes in parallel transactions of its own.
 *
 * <p>Neo4j cannot see that the caller waits for these, so a batch that needs one of the caller's locks would wait
 * forever. A watchdog therefore ends any batch that stalls. If the caller holds locks, that batch is left to its
 * transaction, and after a few in a row all the rest; if not, the lock is a third party's, and the batch starts over,
 * holding up no one meanwhile.
 */
final class BatchWriter {
    private static final long BATCH_HEAP = 8 * Bytes.MEBIBYTE;
    private static final int STALL_TICKS = (int) (500 / Host.WATCH_MILLIS);
    private static final int MAX_STALLS_IN_A_ROW = 3;
    private static final long MAX_BACKOFF_NANOS = 100_000_000;

    private final Writer writer;
    private final Call call;
    private final int batchSize;
    private final boolean callerHoldsLocks;
    private final IntArrayList leftToCaller = new IntArrayList();
    private Report committed = Report.NOTHING;
    private final AtomicInteger stallsInARow = new AtomicInteger();

    BatchWriter(Writer writer, Call call, int batchSize) {
        this.writer = writer;
        this.call = call;
        this.batchSize = batchSize;
        this.callerHoldsLocks = call.caller().holdsLocks();
    }

    /** By bytes, so that a commit is short and small at any dimension. */
    static int batchSize(long heapPerItem) {
        return (int) Math.max(1, BATCH_HEAP / heapPerItem);
    }

    Report write(int[] targets) {
        call.job.phase("writing");
        try {
            call.job.forEachPart((int) ((targets.length + (long) batchSize - 1) / batchSize), (worker, batch) -> {
                int from = batch * batchSize;
                writeBatch(targets, from, from + Math.min(batchSize, targets.length - from));
            });
        } catch (RuntimeException cause) {
            KithException failure = writer.stopped(cause, committed, targets.length);
            call.context.log.warn("%s", failure);
            throw failure;
        }
        return committed;
    }

    /** Items that no batch could find or lock: deleted ones, and the caller's own. */
    int[] leftToCaller() {
        return leftToCaller.toIntArray();
    }

    private void writeBatch(int[] targets, int from, int to) {
        while (stallsInARow.get() < MAX_STALLS_IN_A_ROW) {
            Attempt attempt = new Attempt();
            try {
                attempt.run(targets, from, to);
                stallsInARow.set(0);
                return;
            } catch (RuntimeException failure) {
                call.job.check();
                if (attempt.stalled && callerHoldsLocks) {
                    stallsInARow.incrementAndGet();
                    break;
                } else if (attempt.stalled || Failures.isDeadlock(failure)) {
                    call.job.withoutCore(() ->
                            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(MAX_BACKOFF_NANOS)));
                } else {
                    throw failure;
                }
            }
        }
        record(Report.NOTHING, IntArrayList.wrap(Arrays.copyOfRange(targets, from, to)));
    }

    private synchronized void record(Report report, IntArrayList unwritten) {
        committed = committed.plus(report);
        leftToCaller.addAll(unwritten);
    }

    /** One transaction, and the watch on it. */
    private final class Attempt {
        private final Transaction transaction = call.beginInnerTransaction();
        private final AtomicInteger idleTicks = new AtomicInteger();
        private volatile boolean stalled;

        void run(int[] targets, int from, int to) {
            Host.Watch watch = Host.get().watch(this::tick);
            try (transaction) {
                Report report = Report.NOTHING;
                IntArrayList notFound = new IntArrayList();
                try (watch) {
                    for (int i = from; i < to; i++) {
                        Optional<Report> written = writer.writeItem(transaction, targets[i]);
                        report = report.plus(written.orElse(Report.NOTHING));
                        if (written.isEmpty()) {
                            notFound.add(targets[i]);
                        }
                        idleTicks.setRelease(0);
                    }
                }
                // Termination frees the caller's locks and lets ids be reused, so nothing may be committed after it.
                call.context.guard.check();
                transaction.commit();
                record(report, notFound);
            }
        }

        /** Counts ticks rather than time, so that a pause of the whole JVM is no stall. */
        private void tick() {
            stalled = idleTicks.incrementAndGet() > STALL_TICKS || stalled;
            if (stalled || call.isTerminated()) {
                transaction.terminate();
            }
        }
    }
}
