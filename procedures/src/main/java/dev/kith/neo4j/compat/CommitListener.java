package dev.kith.neo4j.compat;

import org.neo4j.graphdb.event.TransactionEventListenerAdapter;
import org.neo4j.kernel.internal.event.InternalTransactionEventListener;

/** Is notified of every commit made on this server. A public listener would miss those of only tokens or schema. */
public abstract class CommitListener extends TransactionEventListenerAdapter<Object>
        implements InternalTransactionEventListener<Object> {}
