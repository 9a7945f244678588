package dev.kith.neo4j.output;

import dev.kith.method.Config;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.call.Host;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Keys.Commit;
import dev.kith.neo4j.projection.Stored;
import dev.kith.neo4j.value.Column;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.KithException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Entity;
import org.neo4j.graphdb.NotFoundException;
import org.neo4j.graphdb.Transaction;

/** Stores columns on nodes or relationships, in the caller's transaction or in batches. With {@code overwrite}, a null value removes the property. */
public final class Writer {
    /** Up to here, a write is made in the caller's transaction by default. */
    private static final long SMALL = 32 * Bytes.MEBIBYTE;

    /** What a changed entity takes in a transaction beside its values, as measured on the heap. */
    private static final long BYTES_PER_CHANGE = 700;

    /** The value in the transaction's state, and at commit in records of 128 bytes with their objects. */
    private static final int HEAP_PER_VALUE_BYTE = 5;

    /** Items and properties written, and items that have been deleted or have no value. */
    public record Report(long items, long properties, long skipped) {
        static final Report NOTHING = new Report(0, 0, 0);

        Report plus(Report other) {
            return new Report(items + other.items, properties + other.properties, skipped + other.skipped);
        }
    }

    public record Outcome(Report report, Commit commit, long millis) {}

    /** What becomes of a value that an item has when it is written, even one that was committed since the checks. */
    public enum ExistingValues {
        REFUSE_CHANGE,
        KEEP,
        OVERWRITE;

        public static ExistingValues of(Config config) {
            if (config.get(Keys.ONLY_MISSING)) {
                return KEEP;
            }
            return config.get(Keys.OVERWRITE) ? OVERWRITE : REFUSE_CHANGE;
        }
    }

    private final Stored<?> items;
    private final List<Column> columns;
    private final ExistingValues existingValues;

    public Writer(Stored<?> items, List<Column> columns, ExistingValues existingValues) {
        this.items = items;
        this.columns = columns;
        this.existingValues = existingValues;
    }

    /** Resolves {@code auto}. Only the caller's own transaction can write to what it has locked. */
    public static Commit choose(Commit asked, long count, List<Output> outputs, Call call) {
        if (asked != Commit.AUTO) {
            return asked;
        }
        long bytes = count * outputs.stream().mapToLong(Output::bytes).sum();
        boolean small = bytes <= SMALL
                && 4 * count * heapPerItem(outputs) <= Host.get().memory.limit();
        return small || call.caller().holdsLocks() ? Commit.CALLER : Commit.BATCHES;
    }

    /** The heap that Neo4j's transactions take for a write. */
    public static long bytes(Commit commit, long count, List<Output> outputs, int threads) {
        long atOnce = commit == Commit.CALLER
                ? count
                : Math.min(count, (long) threads * BatchWriter.batchSize(heapPerItem(outputs)));
        return atOnce * heapPerItem(outputs);
    }

    /** Adds the way out to a refusal of memory for a write in the caller's transaction. */
    public static KithException explain(KithException refusal) {
        return new KithException(
                "%s A write in the caller's transaction holds all its changes in memory; commit: 'batches' does not.",
                refusal);
    }

    static long heapPerItem(List<Output> outputs) {
        return BYTES_PER_CHANGE
                + HEAP_PER_VALUE_BYTE
                        * outputs.stream().mapToLong(Output::bytes).sum();
    }

    public Outcome write(int[] targets, Commit asked) {
        Call call = items.call();
        long start = System.nanoTime();
        List<Output> outputs = columns.stream().map(Output::of).toList();
        Commit commit = choose(asked, targets.length, outputs, call);
        Report report = Report.NOTHING;
        int[] rest = targets;
        if (commit == Commit.BATCHES) {
            call.reserveForNeo4j(bytes(commit, targets.length, outputs, call.job.threads()));
            BatchWriter batches = new BatchWriter(this, call, BatchWriter.batchSize(heapPerItem(outputs)));
            report = batches.write(targets);
            rest = batches.leftToCaller();
        }
        Report own;
        try {
            reserveForCaller(bytes(Commit.CALLER, rest.length, outputs, 1), commit);
            own = writeAsCaller(rest);
        } catch (RuntimeException failure) {
            throw commit == Commit.BATCHES ? stopped(failure, report, targets.length) : failure;
        }
        if (commit == Commit.BATCHES && own.items() > 0) {
            call.job.warn(own.items() + " " + items.plural()
                    + " were written in the caller's transaction, which had locked or created some of them.");
        }
        return new Outcome(report.plus(own), commit, (System.nanoTime() - start) / 1_000_000);
    }

    /** The error of a write in batches, which leaves what it has committed. It keeps the status of {@code cause}. */
    KithException stopped(RuntimeException cause, Report committed, int total) {
        KithException failure = new KithException(
                "The write stopped after %,d of %,d %s, which keep their new values. Run the same call again to"
                        + " finish it, once the cause is gone: %s",
                committed.items(),
                total,
                items.plural(),
                String.valueOf(ExceptionUtils.getRootCause(cause).getMessage()));
        failure.initCause(cause);
        return failure;
    }

    private void reserveForCaller(long bytes, Commit commit) {
        try {
            items.call().reserveForNeo4j(bytes);
        } catch (KithException refusal) {
            throw commit == Commit.CALLER ? explain(refusal) : refusal;
        }
    }

    private Report writeAsCaller(int[] targets) {
        Call call = items.call();
        Report[] report = {Report.NOTHING};
        call.job.phase("writing");
        // It may wait for another transaction's lock, and that transaction may be waiting for a core.
        call.job.withoutCore(() -> {
            for (int i = 0; i < targets.length; i++) {
                call.job.check();
                call.job.progress(i, targets.length);
                report[0] =
                        report[0].plus(writeItem(call.transaction, targets[i]).orElse(new Report(0, 0, 1)));
            }
        });
        return report[0];
    }

    /** Gives nothing if the item does not exist for this transaction. */
    Optional<Report> writeItem(Transaction transaction, int item) {
        Entity stored = items.find(transaction, item);
        if (stored == null) {
            return Optional.empty();
        }
        int written = 0;
        try {
            for (Column column : columns) {
                if (column.covers(item) && writeValue(transaction, stored, column.name(), items.value(column, item))) {
                    written++;
                }
            }
        } catch (NotFoundException deletedMeanwhile) {
            return Optional.empty();
        }
        return Optional.of(written > 0 ? new Report(1, written, 0) : new Report(0, 0, 1));
    }

    /** Returns whether the property counts as written, as one that had the value already does. */
    private boolean writeValue(Transaction transaction, Entity stored, String property, @Nullable Object value) {
        if (existingValues != ExistingValues.OVERWRITE) {
            if (value == null) {
                return false;
            }
            // The lock that the write would take, so that the value read stays current.
            transaction.acquireWriteLock(stored);
            Object old = stored.getProperty(property, null);
            if (old != null && existingValues == ExistingValues.KEEP) {
                return false;
            }
            if (old != null) {
                WriteChecks.requireUnchanged(stored, property, old, value);
                return true;
            }
        }
        if (value != null) {
            stored.setProperty(property, value);
        } else if (stored.hasProperty(property)) {
            stored.removeProperty(property);
        }
        return value != null;
    }
}
