package dev.kith.neo4j.output;

import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.call.Host;
import dev.kith.neo4j.compat.Refusal;
import dev.kith.neo4j.projection.Stored;
import dev.kith.runtime.KithException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Entity;

/**
 * Rows made as the client pulls them, for nodes or relationships that still exist. The first carries the call's
 * warnings. The result behind them is freed when the stream closes, or when its transaction ends, of which Neo4j does not
 * notify an idle stream.
 */
public final class Rows<E extends Entity, T> extends Spliterators.AbstractSpliterator<T> {
    /** The rows of one item. */
    public interface Maker<E, T> {
        List<Row<T>> rows(E stored, int item);
    }

    /** A row that lacks only its {@code warnings} column. */
    public interface Row<T> {
        T withWarnings(List<String> warnings);
    }

    /** Everything that refers to the result, so that clearing one reference frees it. */
    private record Held<E extends Entity, T>(
            Stored<E> items, int[] targets, Maker<E, T> maker, Queue<Row<T>> pendingRows) {}

    private final Call call;
    private volatile @Nullable Held<E, T> held;

    private List<String> undeliveredWarnings;
    private int next;

    private Rows(Held<E, T> held) {
        super(Long.MAX_VALUE, Spliterator.ORDERED);
        this.held = held;
        call = held.items.call();
        undeliveredWarnings = call.job.warnings();
    }

    public static <E extends Entity, T> Stream<T> of(Stored<E> items, int[] targets, Maker<E, T> maker) {
        Rows<E, T> rows = new Rows<>(new Held<>(items, targets, maker, new ArrayDeque<>()));
        rows.call.logWarnings();
        Host.Watch watch = Host.get().watch(rows::freeIfEnded);
        rows.call.keepForStream();
        return StreamSupport.stream(rows, false).onClose(() -> {
            watch.close();
            rows.close();
        });
    }

    @Override
    public boolean tryAdvance(Consumer<? super T> action) {
        T row;
        try {
            row = createNextRow();
        } catch (KithException fault) {
            throw Refusal.of(fault);
        }
        if (row != null) {
            action.accept(row);
        }
        return row != null;
    }

    private @Nullable T createNextRow() {
        Held<E, T> result = held;
        while (result == null || result.pendingRows.isEmpty()) {
            call.context.guard.check();
            if (result == null || next == result.targets.length) {
                return null;
            }
            int item = result.targets[next++];
            E stored = result.items.find(call.transaction, item);
            if (stored != null) {
                result.maker.rows(stored, item).forEach(result.pendingRows::add);
            }
        }
        T row = result.pendingRows.remove().withWarnings(undeliveredWarnings);
        undeliveredWarnings = List.of();
        return row;
    }

    private synchronized void freeIfEnded() {
        if (held != null && call.context.hasTransactionEnded()) {
            held = null;
            call.release();
        }
    }

    private synchronized void close() {
        held = null;
        call.closeStream();
    }
}
