package dev.kith.neo4j.compat;

import java.util.Map;
import java.util.Optional;
import org.neo4j.graphdb.GraphDatabaseService;

/** A running database on this server, with full rights. Nothing that it returns may reach a user unchecked. */
public interface HostedDatabase {
    String getName();

    GraphDatabaseService getService();

    /** Whether other cluster members can commit to it. A {@link CommitListener} is not notified of those commits. */
    boolean isReplicated();

    /** Counts the commits of all members that this one has received. */
    long getLastCommittedTransactionId();

    /** The store shows every commit up to this id. */
    long getLastAppliedTransactionId();

    void addCommitListener(CommitListener listener);

    void removeCommitListener(CommitListener listener);

    /** The name of each user in the system database, by an id that survives renaming and is never reused. */
    Map<String, String> readUsernames();

    /** Empty for a user of an external identity provider, and if authentication is off. */
    Optional<String> findUserId(String username);
}
