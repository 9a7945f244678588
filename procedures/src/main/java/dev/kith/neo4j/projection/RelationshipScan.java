package dev.kith.neo4j.projection;

import dev.kith.method.Config;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.compat.Entities;
import dev.kith.neo4j.compat.PartitionedRelationshipScan;
import dev.kith.neo4j.compat.RelationshipCursor;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Selection;
import dev.kith.neo4j.value.Moment;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Direction;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.NotFoundException;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.ResourceIterator;
import org.neo4j.graphdb.Transaction;

/**
 * Reads the relationships of a selection by the cheapest route: a pass over the store, the index of types, or
 * expansion node by node. The first and the last can be split among threads, unless the caller has changes, which only
 * its own transaction sees.
 */
public final class RelationshipScan {
    /** What a relationship costs by each route, relative to a pass over the whole store. */
    private static final int TYPE_INDEX_COST = 3;

    private static final int EXPANSION_COST = 3;
    private static final double PARTITIONED_SCAN_COST = 0.5;
    /** A partitioned scan may take at most this many times the CPU of the serial route, however many threads there are. */
    private static final int MAX_EXTRA_WORK = 4;

    private static final int RELATIONSHIPS_PER_PARTITION = 1 << 14;
    private static final int WORK_PER_RELATIONSHIP = 8;
    private static final int CHECK_EVERY = 1 << 12;

    /**
     * Takes a selected relationship, pointing as the orientation says. The time is null without a time property. One
     * thread calls it at a time.
     */
    public interface Sink {
        void accept(long id, String type, int source, int target, double weight, @Nullable Moment time);
    }

    private final Selection selection;
    private final Nodes nodes;
    private final Call call;
    private final Sink sink;
    private final RelationshipType[] types;
    private final boolean reversed;
    private final @Nullable String weightProperty;
    private final RelationshipValues values;
    private final @Nullable String timeProperty;
    private final @Nullable Moment from;
    private final @Nullable Moment until;

    public RelationshipScan(Selection selection, Nodes nodes, Sink sink) {
        this.selection = selection;
        this.nodes = nodes;
        this.call = nodes.call();
        this.sink = sink;
        Config config = selection.config();
        types = selection.types().stream().map(RelationshipType::withName).toArray(RelationshipType[]::new);
        reversed = config.get(Keys.ORIENTATION) == Keys.Orientation.REVERSE;
        weightProperty = config.find(Keys.WEIGHT_PROPERTY).orElse(null);
        values = new RelationshipValues(config.find(Keys.DEFAULT_WEIGHT).orElse(null));
        timeProperty = config.find(Keys.TIME_PROPERTY).orElse(null);
        from = config.find(Keys.FROM).orElse(null);
        until = config.find(Keys.UNTIL).orElse(null);
    }

    /** On one thread, so that the same store gives the same order. */
    public void run(StoreCounts counts) {
        call.job.phase("reading relationships");
        if (expansionCost(counts) < scanCost(counts)) {
            new Reader(call.transaction, sink, counts.edges()).expand(call.transaction, 0, nodes.count());
        } else if (scanCost(counts) < counts.allEdges()) {
            Reader reader = new Reader(call.transaction, sink, counts.ofTypes());
            for (RelationshipType type : types) {
                reader.take(call.transaction.findRelationships(type), false);
            }
        } else {
            new Reader(call.transaction, sink, counts.allEdges())
                    .take(call.transaction.getAllRelationships().iterator(), counts.ofTypes() < counts.allEdges());
        }
        values.requireSomeWeight();
    }

    /**
     * On many threads where that is faster. Threads do not make expansion the route for much of the store: it jumps
     * about, and costs some fifty passes once the store outgrows the page cache.
     */
    void runInAnyOrder(StoreCounts counts) {
        boolean expands = expansionCost(counts) < scanCost(counts);
        if (expands && call.mayReadInParallel(nodes.count())) {
            expandInParallel(counts);
        } else if (expands || !isWorthPartitioning(counts) || !scanInParallel(counts)) {
            run(counts);
            return;
        }
        // Charges what the sink reserved on worker threads to the calling transaction.
        call.reserveMore(0);
        values.requireSomeWeight();
    }

    private boolean isWorthPartitioning(StoreCounts counts) {
        return PARTITIONED_SCAN_COST * counts.allEdges()
                        < (double) Math.min(call.job.threads(), MAX_EXTRA_WORK) * scanCost(counts)
                && call.mayReadInParallel(counts.allEdges());
    }

    private void expandInParallel(StoreCounts counts) {
        call.job.phase("reading relationships");
        long workPerNode = WORK_PER_RELATIONSHIP * (4 + counts.atNodes() / nodes.count());
        call.readInParallel(nodes.count(), workPerNode, (transaction, first, end) -> {
            RelationshipBatch batch = new RelationshipBatch(sink);
            new Reader(transaction, batch, 0).expand(transaction, first, end);
            batch.flush();
        });
    }

    /** Returns false, having read nothing, if this Neo4j version offers no partitioned scan. */
    private boolean scanInParallel(StoreCounts counts) {
        call.job.phase("reading relationships");
        boolean mixedTypes = counts.ofTypes() < counts.allEdges();
        int partitionCount = Math.toIntExact(Math.ceilDiv(counts.allEdges(), RELATIONSHIPS_PER_PARTITION));
        try (Transaction transaction = call.beginInnerTransaction();
                PartitionedRelationshipScan scan = PartitionedRelationshipScan.open(
                                transaction, partitionCount, call.job.threads())
                        .orElse(null)) {
            if (scan == null) {
                return false;
            }
            call.job.forEachPart(scan.getPartitionCount(), (worker, _) -> {
                RelationshipBatch batch = new RelationshipBatch(sink);
                Reader reader = new Reader(null, batch, 0);
                scan.readPartition(worker, relationship -> reader.take(relationship, mixedTypes));
                batch.flush();
            });
            return true;
        }
    }

    private long scanCost(StoreCounts counts) {
        return Math.min(counts.allEdges(), types.length == 0 ? Long.MAX_VALUE : TYPE_INDEX_COST * counts.ofTypes());
    }

    private long expansionCost(StoreCounts counts) {
        return EXPANSION_COST * (counts.atNodes() + nodes.count());
    }

    /** One thread's reading. */
    private final class Reader {
        private final @Nullable Transaction transaction;
        private final Sink receiver;
        private final long expected;
        private long seen;

        /**
         * @param transaction null in a partitioned scan, whose transaction the threads share
         * @param expected 0 within a parallel loop, which tells its progress itself
         */
        Reader(@Nullable Transaction transaction, Sink receiver, long expected) {
            this.transaction = transaction;
            this.receiver = receiver;
            this.expected = expected;
        }

        void expand(Transaction reader, int first, int end) {
            for (int node = first; node < end; node++) {
                checkNowAndThen();
                Node stored = nodes.find(reader, node);
                try {
                    if (stored != null) {
                        take(
                                (types.length == 0
                                                ? stored.getRelationships(Direction.OUTGOING)
                                                : stored.getRelationships(Direction.OUTGOING, types))
                                        .iterator(),
                                false);
                    }
                } catch (NotFoundException deletedMeanwhile) {
                    // It took its relationships with it.
                }
            }
        }

        void take(ResourceIterator<Relationship> relationships, boolean mixedTypes) {
            try (relationships) {
                while (relationships.hasNext()) {
                    take(RelationshipCursor.of(relationships.next()), mixedTypes);
                }
            }
        }

        void take(RelationshipCursor relationship, boolean mixedTypes) {
            checkNowAndThen();
            try {
                int start = nodes.ids().nodeOf(relationship.getStartNodeId());
                int end = nodes.ids().nodeOf(relationship.getEndNodeId());
                if (start != NodeIds.ABSENT
                        && end != NodeIds.ABSENT
                        && (!mixedTypes || hasSelectedType(relationship))) {
                    offer(relationship, reversed ? end : start, reversed ? start : end);
                }
            } catch (NotFoundException deletedMeanwhile) {
                // Reading is no snapshot: this is the same as one deleted a moment earlier.
            }
        }

        private boolean hasSelectedType(RelationshipCursor relationship) {
            return selection.types().contains(relationship.getTypeName());
        }

        private void offer(RelationshipCursor relationship, int source, int target) {
            Moment time = timeProperty == null ? null : time(relationship, timeProperty);
            if (time != null && ((from != null && time.isBefore(from)) || (until != null && !time.isBefore(until)))) {
                return;
            }
            double weight = weightProperty == null ? 1 : weight(relationship, weightProperty);
            if (weight > 0) {
                receiver.accept(relationship.getId(), relationship.getTypeName(), source, target, weight, time);
            }
        }

        private double weight(RelationshipCursor relationship, String property) {
            Object value = values.hasDefaultWeight()
                    ? relationship.getProperty(property)
                    : readRequired(relationship, property);
            return values.weight(property, value, () -> describe(relationship));
        }

        private Moment time(RelationshipCursor relationship, String property) {
            return RelationshipValues.time(
                    property, readRequired(relationship, property), () -> describe(relationship));
        }

        private @Nullable Object readRequired(RelationshipCursor relationship, String property) {
            Object value = relationship.getProperty(property);
            return value != null
                    ? value
                    : readInTransaction(reader -> Optional.ofNullable(Entities.settledProperty(
                                    reader, Entities.requireRelationship(reader, relationship.getId()), property)))
                            .orElse(null);
        }

        private String describe(RelationshipCursor relationship) {
            return readInTransaction(
                    reader -> Entities.describe(Entities.requireRelationship(reader, relationship.getId())));
        }

        private <T> T readInTransaction(Function<Transaction, T> read) {
            if (transaction != null) {
                return read.apply(transaction);
            }
            try (Transaction own = call.beginInnerTransaction()) {
                return read.apply(own);
            }
        }

        private void checkNowAndThen() {
            if (++seen % CHECK_EVERY == 0) {
                call.job.check();
                if (expected > 0) {
                    call.job.progress(seen, expected);
                }
            }
        }
    }
}
