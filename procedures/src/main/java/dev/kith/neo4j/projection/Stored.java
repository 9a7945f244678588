package dev.kith.neo4j.projection;

import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.value.Column;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Entity;
import org.neo4j.graphdb.NotFoundException;
import org.neo4j.graphdb.Transaction;
import org.neo4j.graphdb.schema.IndexDefinition;

/**
 * The way from a call's nodes, or its relationships, back to the stored ones. They are its items, numbered from 0. It
 * never leads to an entity that has taken over the id of a deleted one.
 */
public interface Stored<E extends Entity> {

    int WORK_PER_ITEM = 64;

    /** Sees an entity that still exists. It may be called from several threads at once. */
    interface Visitor<E> {
        void visit(int item, E stored, Transaction reader);
    }

    Call call();

    int count();

    /** What messages call the items. */
    String plural();

    /** Null if it has been deleted, or if only the caller's uncommitted changes hold it and this is another transaction. */
    @Nullable
    E find(Transaction transaction, int item);

    /** Where a result has the item's value; negative if it has none. */
    int position(int item);

    /** Which of these entities an index covers. The test may outlive the transaction that the index was read in. */
    Optional<Predicate<E>> coverage(IndexDefinition index);

    default int[] all() {
        return IntStream.range(0, count()).toArray();
    }

    /** The stored entities of some items, without those that have been deleted. */
    default List<E> existing(List<Integer> items) {
        return items.stream()
                .map(item -> find(call().transaction, item))
                .filter(Objects::nonNull)
                .toList();
    }

    default @Nullable Object value(Column column, int item) {
        int position = position(item);
        return position < 0 ? null : column.values()[position];
    }

    /** Reads the given items as the caller sees them: in parallel, unless only its own transaction can. */
    default void read(int[] items, Visitor<E> visitor) {
        Call call = call();
        if (!call.mayReadInParallel(items.length)) {
            for (int i = 0; i < items.length; i++) {
                if (i % 1024 == 0) {
                    call.job.check();
                    call.job.progress(i, items.length);
                }
                visit(call.transaction, items[i], visitor);
            }
            return;
        }
        call.readInParallel(items.length, WORK_PER_ITEM, (reader, from, to) -> {
            for (int i = from; i < to; i++) {
                visit(reader, items[i], visitor);
            }
        });
    }

    private void visit(Transaction transaction, int item, Visitor<E> visitor) {
        E stored = find(transaction, item);
        try {
            if (stored != null) {
                visitor.visit(item, stored, transaction);
            }
        } catch (NotFoundException deletedMeanwhile) {
            // Reading is no snapshot: this is the same as one deleted a moment earlier.
        }
    }
}
