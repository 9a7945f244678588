package dev.kith.neo4j.output;

import dev.kith.method.Words;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.compat.Entities;
import dev.kith.neo4j.compat.Failures;
import dev.kith.neo4j.projection.Stored;
import dev.kith.neo4j.value.Column;
import dev.kith.neo4j.value.StoredValues;
import dev.kith.neo4j.value.Tokens;
import dev.kith.runtime.KithException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.apache.commons.lang3.stream.Streams;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Entity;
import org.neo4j.graphdb.Transaction;
import org.neo4j.graphdb.schema.IndexDefinition;
import org.neo4j.graphdb.schema.IndexSetting;
import org.neo4j.graphdb.schema.IndexType;

/** Refuses a write that would fail or destroy something, before anything is written. */
public record WriteChecks<E extends Entity>(Stored<E> items, int[] targets, boolean overwrite) {
    /** An index or constraint that a write would break, for the entities that it covers. */
    private record Guard<E>(Predicate<E> covers, String refusal) {}

    private interface StoredValueVisitor {
        void visit(int item, Entity stored, Object old);
    }

    /** Neo4j reveals that a database is read-only at the first write, so this makes one and rolls it back. */
    public static void requireWritable(Call call) {
        try (Transaction trial = call.beginInnerTransaction()) {
            trial.createNode();
        } catch (RuntimeException refused) {
            // A user may be allowed to set properties but not to create nodes; only the one cause counts here.
            if (Failures.isReadOnlyDatabase(refused)) {
                throw new KithException(
                        "This database is read-only. Use stream or mutate, or write on one that is not.");
            }
        }
    }

    /**
     * For results that are still to be computed: refuses a stored value whose type or width shows that it would change.
     *
     * @return whether any target has a stored value that {@link #checkValues} must compare with the result
     */
    public boolean checkBeforeComputing(List<Output> outputs) {
        checkSchema(outputs);
        AtomicBoolean anyStored = new AtomicBoolean();
        for (Output output : outputs) {
            forEachStoredValue(output.property(), (item, stored, old) -> {
                if (!output.mayEqual(old)) {
                    throw createConflict(stored, output.property(), old, "replace it with " + output.describe());
                }
                if (!anyStored.get()) {
                    anyStored.set(true);
                }
            });
        }
        return anyStored.get();
    }

    /** Refuses to change or remove a stored value. */
    public void checkValues(Column column) {
        forEachStoredValue(
                column.name(),
                (item, stored, old) -> requireUnchanged(stored, column.name(), old, items.value(column, item)));
    }

    static void requireUnchanged(Entity stored, String property, Object old, @Nullable Object value) {
        if (value == null || !StoredValues.areEqual(old, value)) {
            throw createConflict(
                    stored, property, old, value == null ? "remove it" : "replace it with " + Words.show(value));
        }
    }

    private static KithException createConflict(Entity stored, String property, Object old, String effect) {
        return new KithException(
                "The property %s holds %s on the %s, and this call would %s. Choose another property, or pass overwrite: true.",
                Words.show(property), Words.show(old), Entities.describe(stored), effect);
    }

    /** Visits nothing with {@code overwrite}. */
    private void forEachStoredValue(String property, StoredValueVisitor visitor) {
        if (overwrite || !Tokens.properties(items.call().transaction).contains(property)) {
            return;
        }
        items.call().job.phase("checking " + property);
        items.read(targets, (item, stored, reader) -> {
            Object old = stored.getProperty(property, null);
            if (old != null) {
                visitor.visit(item, stored, old);
            }
        });
    }

    /** Refuses to empty a vector index, or to replace unique keys. An unknown width passes: check again once known. */
    public void checkSchema(List<Output> outputs) {
        List<Guard<E>> guards = new ArrayList<>();
        // Reading the schema takes locks, which in the caller's transaction would look like changes of its own.
        items.call().inOwnTransaction(outside -> {
            for (IndexDefinition index : outside.schema().getIndexes()) {
                outputs.forEach(output -> addGuard(index, output, guards));
            }
        });
        if (!guards.isEmpty()) {
            items.read(targets, (item, stored, reader) -> {
                for (Guard<E> guard : guards) {
                    if (guard.covers.test(stored)) {
                        throw new KithException("%s", guard.refusal);
                    }
                }
            });
        }
    }

    private void addGuard(IndexDefinition index, Output output, List<Guard<E>> guards) {
        if (index.getIndexType() == IndexType.LOOKUP
                || Streams.of(index.getPropertyKeys()).noneMatch(output.property()::equals)) {
            return;
        }
        Predicate<E> covers = items.coverage(index).orElse(null);
        if (covers == null) {
            return;
        }
        String property = Words.show(output.property());
        String name = Words.show(index.getName());
        if (index.isConstraintIndex() && !overwrite) {
            guards.add(new Guard<>(
                    covers,
                    "The property " + property + " is a key under the constraint " + name
                            + ". Choose another property."));
        }
        if (index.getIndexType() == IndexType.VECTOR
                && index.getPropertyKeys().iterator().next().equals(output.property())
                && index.getIndexConfiguration().get(IndexSetting.vector_Dimensions()) instanceof Number dimensions
                && output.width().orElse(dimensions.intValue()) != dimensions.intValue()) {
            guards.add(
                    new Guard<>(
                            covers,
                            "The vector index " + name + " on " + property + " has " + dimensions
                                    + " dimensions, and this call gives "
                                    + output.width().getAsInt()
                                    + ", which would empty it. Match its dimension, choose another property, or drop the index."));
        }
    }
}
