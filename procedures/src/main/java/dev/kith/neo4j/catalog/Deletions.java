package dev.kith.neo4j.catalog;

import dev.kith.method.Words;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.compat.CommitListener;
import dev.kith.neo4j.compat.Entities;
import dev.kith.neo4j.compat.HostedDatabase;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Selection;
import dev.kith.neo4j.projection.NodeIds;
import dev.kith.neo4j.projection.Nodes;
import dev.kith.runtime.KithException;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Transaction;
import org.neo4j.graphdb.event.TransactionData;

/**
 * Follows which nodes of named graphs get deleted. Neo4j gives a deleted node's id, element id and all, to a new node
 * within a second, and leaves no mark of that. The listener is registered only while a database has named graphs, so
 * that other writers pay nothing the rest of the time.
 *
 * <p>In a cluster, a listener is notified only of the commits made on its own member. After any other, a graph checks its nodes
 * by their keys, and without keys it is refused.
 */
public final class Deletions extends CommitListener {
    private static final String CLOSING = "SHOW TRANSACTIONS YIELD database, transactionId, status"
            + " WHERE database = $database AND status = 'Closing' RETURN transactionId";
    private static final long POLL_NANOS = 20_000_000;

    final HostedDatabase database;
    private final List<Log> logs = new CopyOnWriteArrayList<>();

    Deletions(HostedDatabase database) {
        this.database = database;
    }

    /** Starts a log. Any node that the call reads from now on is in it once deleted. */
    Log openLog(Call call) {
        Log log = new Log();
        synchronized (this) {
            if (logs.isEmpty()) {
                database.addCommitListener(this);
            }
            logs.add(log);
        }
        call.onRelease(log::closeUnlessKept);
        call.job.withoutCore(() -> awaitCommitsInFlight(call));
        log.observedCommits.markCompleteUpTo(database.getLastAppliedTransactionId());
        return log;
    }

    @Override
    public void afterCommit(TransactionData data, Object state, GraphDatabaseService service) {
        for (Log log : logs) {
            log.record(data);
            log.observedCommits.add(data.getTransactionId());
        }
    }

    /** A commit that began before the listener was there is never reported, so it must land before the reading. */
    private void awaitCommitsInFlight(Call call) {
        List<Object> waitingFor = closingTransactions();
        while (!waitingFor.isEmpty()) {
            call.job.check();
            LockSupport.parkNanos(POLL_NANOS);
            waitingFor =
                    closingTransactions().stream().filter(waitingFor::contains).toList();
        }
    }

    /** With full rights, since a user sees only their own transactions; nothing of the answer reaches the user. */
    private List<Object> closingTransactions() {
        return database.getService()
                .executeTransactionally(
                        CLOSING,
                        Map.of("database", database.getName()),
                        result -> result.columnAs("transactionId").stream().toList());
    }

    /** The deleted nodes of one graph. */
    final class Log {
        private final LongArrayList deletedWhileReading = new LongArrayList();
        private final BitSet deleted = new BitSet();
        /** Nodes that the projecting transaction made and has not committed; a rollback frees their ids unannounced. */
        private final BitSet uncommitted = new BitSet();

        private final ObservedCommits observedCommits = new ObservedCommits();

        private volatile Optional<KeyHashes> keyHashes = Optional.empty();
        private @Nullable NodeIds ids;
        private long maker;
        private boolean kept;

        /** Until then, threads that read or write nodes need not queue for the lock. */
        private volatile boolean anyMarked;

        /** Narrows the log to the nodes that were read. */
        void follow(Nodes nodes, Selection selection) {
            Call call = nodes.call();
            if (database.isReplicated()) {
                keyHashes = selection.config().find(Keys.NODE_KEY_PROPERTY).flatMap(key -> KeyHashes.read(key, nodes));
            }
            BitSet ownNodes = new BitSet();
            if (call.caller().holdsLocks()) {
                try (Transaction outside = call.beginInnerTransaction()) {
                    for (int node = 0; node < nodes.count(); node++) {
                        call.job.check();
                        ownNodes.set(node, nodes.find(outside, node) == null);
                    }
                }
            }
            synchronized (this) {
                ids = nodes.ids();
                maker = call.caller().number();
                ownNodes.stream().forEach(node -> mark(uncommitted, node, true));
                deletedWhileReading.forEach(id -> mark(deleted, nodes.ids().nodeOf(id), true));
                deletedWhileReading.clear();
                deletedWhileReading.trim();
            }
        }

        /** Accounts for the commits of other cluster members, or refuses the graph if it cannot. */
        void reconcileRemoteCommits(NamedSource source, Call call) {
            long lastId = database.getLastCommittedTransactionId();
            if (!database.isReplicated() || observedCommits.isCompleteUpTo(lastId)) {
                return;
            }
            call.job.withoutCore(() -> awaitCommitsInFlight(call));
            if (observedCommits.isCompleteUpTo(lastId)) {
                return;
            }
            long appliedId = database.getLastAppliedTransactionId();
            keyHashes
                    .orElseThrow(() -> new KithException(
                            "Another cluster member has changed the database since the graph %s was projected, so its node ids may now belong to other nodes."
                                    + " Drop it and project it again, with a nodeKeyProperty that is stored on the nodes to keep it valid.",
                            Words.show(source.named().name)))
                    .forEachMismatch(source.nodes().ids(), call, this::markDeletedIfCommitted);
            observedCommits.markCompleteUpTo(appliedId);
        }

        long getBytes() {
            return keyHashes.map(KeyHashes::getBytes).orElse(0L);
        }

        /** Leaves the log open after the call that made it. */
        synchronized void keep() {
            kept = true;
        }

        IntPredicate asSeenBy(Call call) {
            boolean isMaker = hasUncommitted() && call.caller().number() == maker;
            return node -> anyMarked && isGone(node, isMaker);
        }

        void close() {
            synchronized (Deletions.this) {
                if (logs.remove(this) && logs.isEmpty()) {
                    database.removeCommitListener(Deletions.this);
                }
            }
        }

        private void closeUnlessKept() {
            if (!kept) {
                close();
            }
        }

        private synchronized void markDeletedIfCommitted(int node) {
            if (!uncommitted.get(node)) {
                mark(deleted, node, true);
            }
        }

        private synchronized boolean hasUncommitted() {
            return !uncommitted.isEmpty();
        }

        private synchronized boolean isGone(int node, boolean isMaker) {
            return deleted.get(node) || (!isMaker && uncommitted.get(node));
        }

        private synchronized void record(TransactionData data) {
            for (Node node : data.deletedNodes()) {
                if (ids == null) {
                    deletedWhileReading.add(Entities.id(node));
                } else {
                    mark(deleted, ids.nodeOf(Entities.id(node)), true);
                }
            }
            if (ids != null && !uncommitted.isEmpty() && data.transactionIdentityNumber() == maker) {
                for (Node node : data.createdNodes()) {
                    mark(uncommitted, ids.nodeOf(Entities.id(node)), false);
                }
            }
        }

        private void mark(BitSet nodes, int node, boolean value) {
            if (node != NodeIds.ABSENT) {
                anyMarked = true;
                nodes.set(node, value);
            }
        }
    }
}
