package dev.kith.neo4j.compat;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.neo4j.dbms.api.DatabaseManagementService;
import org.neo4j.dbms.systemgraph.TopologyGraphDbmsModel.HostedOnMode;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.ResourceIterator;
import org.neo4j.graphdb.Transaction;
import org.neo4j.kernel.extension.ExtensionFactory;
import org.neo4j.kernel.extension.ExtensionType;
import org.neo4j.kernel.extension.context.ExtensionContext;
import org.neo4j.kernel.internal.GraphDatabaseAPI;
import org.neo4j.kernel.lifecycle.Lifecycle;
import org.neo4j.kernel.lifecycle.LifecycleAdapter;
import org.neo4j.storageengine.api.TransactionIdStore;

/** Reports the start and the stop of each database, which the public API gives a plugin no way to observe. */
public abstract class DatabaseExtension extends ExtensionFactory<DatabaseExtension.Dependencies> {
    /** Neo4j implements this. */
    public interface Dependencies {
        DatabaseManagementService getManagementService();

        GraphDatabaseAPI getDatabase();

        TransactionIdStore getTransactionIds();
    }

    protected DatabaseExtension(String name) {
        super(ExtensionType.DATABASE, name);
    }

    protected abstract void databaseStarted(HostedDatabase database);

    protected abstract void databaseStopped(HostedDatabase database);

    @Override
    public Lifecycle newInstance(ExtensionContext context, Dependencies dependencies) {
        HostedDatabase database = new KernelDatabase(dependencies);
        return new LifecycleAdapter() {
            @Override
            public void start() {
                databaseStarted(database);
            }

            @Override
            public void stop() {
                databaseStopped(database);
            }
        };
    }

    private record KernelDatabase(Dependencies dependencies) implements HostedDatabase {
        /** The system database stores each user as a node with this label, a name and an id. */
        private static final Label USER = Label.label("User");

        @Override
        public String getName() {
            return getService().databaseName();
        }

        @Override
        public GraphDatabaseService getService() {
            return dependencies.getDatabase();
        }

        @Override
        public boolean isReplicated() {
            return dependencies.getDatabase().mode() != HostedOnMode.SINGLE;
        }

        @Override
        public long getLastCommittedTransactionId() {
            return dependencies.getTransactionIds().getLastCommittedTransactionId();
        }

        @Override
        public long getLastAppliedTransactionId() {
            return dependencies.getTransactionIds().getHighestGapFreeClosedTransactionId();
        }

        @Override
        public void addCommitListener(CommitListener listener) {
            dependencies.getManagementService().registerTransactionEventListener(getName(), listener);
        }

        @Override
        public void removeCommitListener(CommitListener listener) {
            dependencies.getManagementService().unregisterTransactionEventListener(getName(), listener);
        }

        @Override
        public Map<String, String> readUsernames() {
            Map<String, String> usernames = new HashMap<>();
            try (Transaction transaction = beginSystemTransaction();
                    ResourceIterator<Node> users = transaction.findNodes(USER)) {
                users.forEachRemaining(user -> readText(user, "id")
                        .ifPresent(id -> readText(user, "name").ifPresent(name -> usernames.put(id, name))));
            }
            return usernames;
        }

        @Override
        public Optional<String> findUserId(String username) {
            if (username.isEmpty()) {
                return Optional.empty();
            }
            try (Transaction transaction = beginSystemTransaction()) {
                return Optional.ofNullable(transaction.findNode(USER, "name", username))
                        .flatMap(user -> readText(user, "id"));
            }
        }

        private Transaction beginSystemTransaction() {
            return dependencies.getManagementService().database("system").beginTx();
        }

        private static Optional<String> readText(Node user, String key) {
            return Entities.property(user, key).map(Object::toString);
        }
    }
}
