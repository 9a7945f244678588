package dev.kith.neo4j.catalog;

import dev.kith.method.Words;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.call.ProcedureContext;
import dev.kith.neo4j.compat.HostedDatabase;
import dev.kith.runtime.KithException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * The named graphs. A projection holds what its maker could see, so each user has their own, in each database. They
 * end with the user or the database.
 */
public final class Catalog {
    /** Neo4j has no listener for the system database, so the users are polled while any of them has a graph. */
    private static final long USER_POLL_MILLIS = 1000;

    private static final Map<String, Deletions> DATABASES = new ConcurrentHashMap<>();
    private static final Map<GraphOwner, SortedMap<String, NamedGraph>> GRAPHS = new HashMap<>();
    private static boolean isPollingUsers;

    /** A graph with the current name of its owner. */
    record OwnedGraph(GraphOwner owner, String username, NamedGraph graph) {}

    private Catalog() {}

    public static void start(HostedDatabase database) {
        DATABASES.put(database.getName(), new Deletions(database));
    }

    public static void stop(HostedDatabase database) {
        DATABASES.remove(database.getName());
        dropAll(owner -> owner.database().equals(database.getName()));
    }

    public static NamedSource open(String name, Call call) {
        NamedSource source = open(getOwner(call.context), name, call);
        source.named().deletions.reconcileRemoteCommits(source, call);
        return source;
    }

    static GraphOwner getOwner(ProcedureContext context) {
        return GraphOwner.of(getDeletions(context).database, context);
    }

    static Deletions getDeletions(ProcedureContext context) {
        Deletions deletions = DATABASES.get(context.database.databaseName());
        if (deletions == null) {
            throw new KithException(
                    "Named graphs need kith.jar in plugins/ when the database starts. Restart the server.");
        }
        return deletions;
    }

    static synchronized List<NamedGraph> list(GraphOwner owner) {
        return List.copyOf(graphsOf(owner).values());
    }

    /** The graphs of every user in every database. It drops those of users who no longer exist. */
    static List<OwnedGraph> listAll() {
        List<OwnedGraph> graphs = new ArrayList<>();
        Map<String, Map<String, String>> usernamesByDatabase = new HashMap<>();
        // The owners are listed first, so that none can be newer than the users that are read.
        for (GraphOwner owner : listOwners()) {
            Deletions running = DATABASES.get(owner.database());
            if (running != null) {
                owner.findUsername(usernamesByDatabase.computeIfAbsent(
                                owner.database(), _ -> running.database.readUsernames()))
                        .ifPresentOrElse(
                                username -> list(owner)
                                        .forEach(graph -> graphs.add(new OwnedGraph(owner, username, graph))),
                                () -> dropAll(owner::equals));
            }
        }
        return graphs;
    }

    static synchronized NamedGraph require(GraphOwner owner, String name) {
        NamedGraph graph = graphsOf(owner).get(name);
        if (graph == null) {
            throw new KithException(
                    "You have no graph named %s in this database. %s To make one, call kith.graph.project.",
                    Words.show(name), Words.suggest(name, graphsOf(owner).keySet(), "graphs"));
        }
        return graph;
    }

    static synchronized void requireFree(GraphOwner owner, String name) {
        if (graphsOf(owner).containsKey(name)) {
            throw new KithException(
                    "You have a graph named %s already. Choose another name, or drop it with kith.graph.drop.",
                    Words.show(name));
        }
    }

    static synchronized void add(GraphOwner owner, NamedGraph graph) {
        requireFree(owner, graph.name);
        GRAPHS.computeIfAbsent(owner, _ -> new TreeMap<>()).put(graph.name, graph);
        if (!isPollingUsers) {
            scheduleUserPoll();
        }
    }

    static synchronized Optional<NamedGraph> remove(GraphOwner owner, String name) {
        SortedMap<String, NamedGraph> graphs = graphsOf(owner);
        NamedGraph removed = graphs.remove(name);
        if (graphs.isEmpty()) {
            GRAPHS.remove(owner);
        }
        return Optional.ofNullable(removed);
    }

    private static synchronized NamedSource open(GraphOwner owner, String name, Call call) {
        return require(owner, name).openFor(call);
    }

    private static void pollUsers() {
        try {
            listAll();
        } catch (RuntimeException _) {
            // The system database is unavailable; the next poll tries again.
        } finally {
            scheduleUserPoll();
        }
    }

    /** Each poll has its own thread, since it may wait for the system database. */
    private static synchronized void scheduleUserPoll() {
        isPollingUsers = GRAPHS.keySet().stream().anyMatch(GraphOwner::isNative);
        if (isPollingUsers) {
            CompletableFuture.delayedExecutor(USER_POLL_MILLIS, TimeUnit.MILLISECONDS, Thread::startVirtualThread)
                    .execute(Catalog::pollUsers);
        }
    }

    private static synchronized List<GraphOwner> listOwners() {
        return List.copyOf(GRAPHS.keySet());
    }

    private static synchronized void dropAll(Predicate<GraphOwner> isDropped) {
        listOwners().stream().filter(isDropped).forEach(owner -> {
            list(owner).forEach(NamedGraph::drop);
            GRAPHS.remove(owner);
        });
    }

    private static SortedMap<String, NamedGraph> graphsOf(GraphOwner owner) {
        return GRAPHS.getOrDefault(owner, new TreeMap<>());
    }
}
