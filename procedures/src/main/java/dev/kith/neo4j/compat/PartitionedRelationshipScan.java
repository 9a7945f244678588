package dev.kith.neo4j.compat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Transaction;
import org.neo4j.internal.kernel.api.PartitionedScan;
import org.neo4j.internal.kernel.api.PropertyCursor;
import org.neo4j.internal.kernel.api.RelationshipScanCursor;
import org.neo4j.kernel.api.ExecutionContext;
import org.neo4j.kernel.api.KernelTransaction;
import org.neo4j.kernel.api.Statement;
import org.neo4j.kernel.impl.coreapi.InternalTransaction;
import org.neo4j.storageengine.api.PropertySelection;

/**
 * A scan of all relationships that threads share. The storage engine partitions it, so it assumes nothing of the ids.
 * The public API has no such scan. The cursors have the rights of the transaction, which must have no changes.
 */
public final class PartitionedRelationshipScan implements AutoCloseable {
    private final Statement statement;
    private final PartitionedScan<RelationshipScanCursor> scan;
    private final List<WorkerCursor> cursors;

    private PartitionedRelationshipScan(KernelTransaction transaction, int partitionCount, int workerCount) {
        statement = transaction.acquireStatement();
        scan = transaction.dataRead().allRelationshipsScan(partitionCount, transaction.cursorContext());
        cursors = Stream.generate(() -> new WorkerCursor(transaction.createExecutionContext()))
                .limit(workerCount)
                .toList();
    }

    /** Empty if the kernel API of this Neo4j version differs from the one that Kith was built for. */
    public static Optional<PartitionedRelationshipScan> open(
            Transaction transaction, int partitionCount, int workerCount) {
        try {
            return transaction instanceof InternalTransaction internal
                    ? Optional.of(
                            new PartitionedRelationshipScan(internal.kernelTransaction(), partitionCount, workerCount))
                    : Optional.empty();
        } catch (LinkageError _) {
            return Optional.empty();
        }
    }

    /** It may differ from the count that was requested. */
    public int getPartitionCount() {
        return scan.getNumberOfPartitions();
    }

    /** Visits the relationships of one partition that has not been read yet, with the cursors of {@code worker}. */
    public void readPartition(int worker, Consumer<RelationshipCursor> visitor) {
        WorkerCursor cursor = cursors.get(worker);
        if (scan.reservePartition(cursor.relationships, cursor.context)) {
            while (cursor.relationships.next()) {
                visitor.accept(cursor);
            }
        }
    }

    @Override
    public void close() {
        try (statement) {
            cursors.forEach(WorkerCursor::close);
        }
    }

    private static final class WorkerCursor implements RelationshipCursor {
        private final ExecutionContext context;
        private final RelationshipScanCursor relationships;
        private final PropertyCursor properties;
        private final Map<String, PropertySelection> selections = new HashMap<>();

        WorkerCursor(ExecutionContext context) {
            this.context = context;
            relationships =
                    context.cursors().allocateRelationshipScanCursor(context.cursorContext(), context.memoryTracker());
            properties = context.cursors().allocatePropertyCursor(context.cursorContext(), context.memoryTracker());
        }

        @Override
        public long getId() {
            return relationships.relationshipReference();
        }

        @Override
        public long getStartNodeId() {
            return relationships.sourceNodeReference();
        }

        @Override
        public long getEndNodeId() {
            return relationships.targetNodeReference();
        }

        @Override
        public String getTypeName() {
            return context.tokenRead().relationshipTypeGetName(relationships.type());
        }

        @Override
        public @Nullable Object getProperty(String key) {
            PropertySelection selection = selections.get(key);
            if (selection == null) {
                selection = PropertySelection.selection(context.tokenRead().propertyKey(key));
                selections.put(key, selection);
            }
            relationships.properties(properties, selection);
            return properties.next() ? properties.propertyValue().asObjectCopy() : null;
        }

        void close() {
            properties.close();
            relationships.close();
            context.complete();
            context.close();
        }
    }
}
