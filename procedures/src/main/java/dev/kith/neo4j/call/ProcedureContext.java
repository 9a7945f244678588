package dev.kith.neo4j.call;

import dev.kith.neo4j.compat.InternalContext;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Transaction;
import org.neo4j.logging.Log;
import org.neo4j.procedure.Context;
import org.neo4j.procedure.StatusDetailsAccessor;
import org.neo4j.procedure.TerminationGuard;

/** What Neo4j injects into each class of procedures. None of these types needs an unrestricted setting. */
public abstract class ProcedureContext extends InternalContext {
    /** Transactions opened on it keep the caller's rights. */
    @Context
    public GraphDatabaseService database;

    @Context
    public Transaction transaction;

    @Context
    public TerminationGuard guard;

    @Context
    public StatusDetailsAccessor status;

    @Context
    public Log log;

    public Owner owner() {
        return new Owner(database.databaseName(), getUsername());
    }

    /**
     * Whether the calling transaction has been terminated or closed; safe on any thread, also after the call. The guard
     * cannot tell, as it passes to the next transaction. The transaction object does not, and then refuses every call;
     * this one has no other effect.
     */
    public boolean hasTransactionEnded() {
        try {
            transaction.traversalDescription();
            return false;
        } catch (RuntimeException _) {
            return true;
        }
    }
}
