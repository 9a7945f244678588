package dev.kith.testing;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.commons.io.FileUtils;
import org.neo4j.configuration.Config;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.configuration.connectors.BoltConnector;
import org.neo4j.configuration.connectors.ConnectorPortRegister;
import org.neo4j.configuration.connectors.ConnectorType;
import org.neo4j.configuration.helpers.SocketAddress;
import org.neo4j.dbms.api.DatabaseManagementService;
import org.neo4j.dbms.api.DatabaseManagementServiceBuilder;
import org.neo4j.exceptions.KernelException;
import org.neo4j.fleetmanagement.FleetManagementSettings;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Result;
import org.neo4j.graphdb.Transaction;
import org.neo4j.graphdb.schema.ConstraintDefinition;
import org.neo4j.graphdb.schema.IndexType;
import org.neo4j.kernel.api.procedure.GlobalProcedures;
import org.neo4j.kernel.internal.GraphDatabaseAPI;
import org.neo4j.procedure.Procedure;

/** An embedded DBMS with every procedure that is defined, so that a new one can miss neither tests nor manual. */
public final class EmbeddedNeo4j implements AutoCloseable {
    private static final List<JavaClass> PROCEDURE_CLASSES = new ClassFileImporter()
            .importPackages("dev.kith.neo4j").stream()
                    .filter(type ->
                            type.getMethods().stream().anyMatch(method -> method.isAnnotatedWith(Procedure.class)))
                    .toList();

    private final Path homeDirectory;
    private final DatabaseManagementServiceBuilder builder;
    private DatabaseManagementService service;

    private EmbeddedNeo4j(Path homeDirectory, DatabaseManagementServiceBuilder builder) {
        this.homeDirectory = homeDirectory;
        this.builder = builder;
        startService();
    }

    /** Starts an empty DBMS in a temporary directory. It opens no port. */
    public static EmbeddedNeo4j start() {
        return start(UnaryOperator.identity());
    }

    public static EmbeddedNeo4j start(UnaryOperator<DatabaseManagementServiceBuilder> configurer) {
        try {
            Path homeDirectory = Files.createTempDirectory("kith-embedded-");
            return new EmbeddedNeo4j(homeDirectory, configurer.apply(createBuilder(homeDirectory)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts an empty DBMS whose Bolt connector listens on a free port of the loopback address. */
    public static EmbeddedNeo4j startWithBolt(String databaseName, boolean authenticationEnabled) {
        return start(builder -> builder.setConfig(BoltConnector.enabled, true)
                .setConfig(BoltConnector.listen_address, new SocketAddress("127.0.0.1", 0))
                .setConfig(GraphDatabaseSettings.auth_enabled, authenticationEnabled)
                .setConfig(GraphDatabaseSettings.initial_default_database, databaseName));
    }

    /** The settings of every test DBMS: Cypher 25, and nothing that sends data or announces the server. */
    public static DatabaseManagementServiceBuilder createBuilder(Path homeDirectory) {
        return new DatabaseManagementServiceBuilder(homeDirectory)
                .setConfig(GraphDatabaseSettings.default_language, GraphDatabaseSettings.CypherVersion.Cypher25)
                .setConfig(BoltConnector.enable_discovery, false)
                .setConfig(FleetManagementSettings.fleet_manager_enabled, false)
                .setConfig(GraphDatabaseSettings.udc_enabled, false)
                .setConfig(GraphDatabaseSettings.preallocate_logical_logs, false)
                .setConfig(GraphDatabaseSettings.pagecache_memory, 64L << 20);
    }

    public GraphDatabaseService getDatabase() {
        return service.database(resolve(Config.class).get(GraphDatabaseSettings.initial_default_database));
    }

    public GraphDatabaseService getSystemDatabase() {
        return service.database(GraphDatabaseSettings.SYSTEM_DATABASE_NAME);
    }

    public String getBoltUri() {
        return "bolt://" + resolve(ConnectorPortRegister.class).getLocalAddress(ConnectorType.BOLT);
    }

    /** An internal component of the DBMS. */
    public <T> T resolve(Class<T> type) {
        return ((GraphDatabaseAPI) getSystemDatabase()).getDependencyResolver().resolveDependency(type);
    }

    /** Removes all but the names of labels, types and properties, which Neo4j never forgets. */
    public void clear() {
        getDatabase()
                .executeTransactionally(
                        "CALL kith.graph.list() YIELD graphName AS name CALL kith.graph.drop(name) YIELD bytes RETURN bytes",
                        Map.of(),
                        Result::resultAsString);
        getDatabase().executeTransactionally("MATCH (n) DETACH DELETE n");
        try (Transaction transaction = getDatabase().beginTx()) {
            transaction.schema().getConstraints().forEach(ConstraintDefinition::drop);
            transaction.commit();
        }
        try (Transaction transaction = getDatabase().beginTx()) {
            transaction.schema().getIndexes().forEach(index -> {
                if (index.getIndexType() != IndexType.LOOKUP) {
                    index.drop();
                }
            });
            transaction.commit();
        }
    }

    public void restart() {
        service.shutdown();
        startService();
    }

    @Override
    public void close() {
        service.shutdown();
        FileUtils.deleteQuietly(homeDirectory.toFile());
    }

    private void startService() {
        service = builder.build();
        GlobalProcedures procedures = resolve(GlobalProcedures.class);
        try {
            for (JavaClass type : PROCEDURE_CLASSES) {
                procedures.registerProcedure(type.reflect());
                procedures.registerAggregationFunction(type.reflect());
            }
        } catch (KernelException e) {
            throw new IllegalStateException(e);
        }
    }
}
