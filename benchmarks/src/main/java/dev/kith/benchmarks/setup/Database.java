package dev.kith.benchmarks.setup;

import dev.kith.sandbox.graph.CsvGraph;
import dev.kith.sandbox.graph.KarateClub;
import dev.kith.sandbox.graph.Loader;
import dev.kith.sandbox.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.neo4j.driver.Record;
import org.neo4j.driver.Result;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;

/** A running server that loads datasets and prepares named graphs when they are first needed. */
public final class Database {
    private final Server server;
    private final Path dataFolder;
    private final Set<Dataset> loaded = EnumSet.of(Dataset.LARGE);
    private final Set<String> prepared = new HashSet<>();

    public Database(Server server, Path dataFolder) {
        this.server = server;
        this.dataFolder = dataFolder;
    }

    /** Returns false if the dataset's files are absent. */
    public boolean load(Dataset dataset) throws IOException {
        if (loaded.contains(dataset)) {
            return true;
        }
        Path folder = dataFolder.resolve(dataset.title());
        if (dataset != Dataset.KARATE && !Files.isDirectory(folder)) {
            return false;
        }
        Loader.load(server, dataset.label(), dataset == Dataset.KARATE ? KarateClub.graph() : CsvGraph.read(folder));
        prepare(dataset.preparation());
        loaded.add(dataset);
        return true;
    }

    /** Runs those of the queries that have not been run this way before. */
    public void prepare(List<String> queries) {
        queries.stream().filter(prepared::add).forEach(server::query);
    }

    public List<Record> query(String cypher) {
        return server.query(cypher);
    }

    /** Receives every row, as a client would, and keeps only the first. */
    public Record first(String cypher) {
        try (Session session = server.driver().session(SessionConfig.forDatabase("neo4j"))) {
            Result rows = session.run(cypher);
            Record first = rows.next();
            rows.forEachRemaining(row -> {});
            return first;
        }
    }

    /** The seconds from sending a query to receiving its last row. */
    public double time(String cypher) {
        long start = System.nanoTime();
        first(cypher);
        return (System.nanoTime() - start) / 1e9;
    }

    public static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    /** The name, in quotes, of a graph that Kith keeps, which this projects if need be. */
    public String named(StoredGraph graph, boolean withTimes) {
        String projection = graph.projection() + (withTimes ? ", relationshipTimeProperty: 'time'" : "");
        String name = "'" + projection.replaceAll("\\W", "") + "'";
        prepare(List.of("CALL kith.graph.project(" + name + ", {" + projection + "})"));
        return name;
    }

    /** Gives a loaded dataset the {@code noise} and the {@code time} that generated shapes have. */
    public void addRandomProperties(Dataset dataset) {
        prepare(dataset.randomProperties());
    }

    public Server server() {
        return server;
    }

    /** Terminates the queries that begin with this text, and tells whether there was one. */
    public boolean terminate(String start) {
        return !server.query("""
                SHOW TRANSACTIONS YIELD transactionId AS id, currentQuery
                WHERE currentQuery STARTS WITH $start
                TERMINATE TRANSACTIONS id YIELD message RETURN message""", Map.of("start", start)).isEmpty();
    }
}
