package dev.kith.sandbox.server;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AuthToken;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Config;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.neo4j.driver.NotificationClassification;
import org.neo4j.driver.Record;
import org.neo4j.driver.Result;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.exceptions.AuthenticationException;
import org.neo4j.driver.exceptions.ServiceUnavailableException;
import org.neo4j.driver.exceptions.TransientException;
import org.neo4j.driver.summary.GqlNotification;
import org.neo4j.driver.summary.GqlStatusObject;

/**
 * A Neo4j server in a child process, listening on loopback. It can be stopped or killed and started again on the
 * same home and ports, and it never outlives this JVM. One thread controls it; any thread may query it.
 */
public final class Server implements AutoCloseable {
    public static final String ADMIN = "neo4j";

    private static final Duration START_LIMIT = Duration.ofMinutes(5);
    private static final Duration STOP_LIMIT = Duration.ofMinutes(1);

    /** A field, because the logging framework holds loggers, and so their levels, only weakly. */
    private static final Logger DRIVER_LOGGER = Logger.getLogger("org.neo4j");

    static {
        // The driver logs every refused connection while a server starts or after it is killed.
        DRIVER_LOGGER.setLevel(Level.OFF);
    }

    private final Home home;
    private final List<String> command;
    private final int boltPort;
    private final @Nullable Integer httpPort;
    private final @Nullable String password;
    private final Thread exitHook = new Thread(this::releaseOnExit, "stop-neo4j");
    private final Map<String, String> deprecationsByQuery = new ConcurrentHashMap<>();

    private volatile @Nullable Process process;
    private volatile @Nullable Driver driver;

    Server(Home home, List<String> command, int boltPort, @Nullable Integer httpPort, @Nullable String password) {
        this.home = home;
        this.command = command;
        this.boltPort = boltPort;
        this.httpPort = httpPort;
        this.password = password;
        Runtime.getRuntime().addShutdownHook(exitHook);
    }

    public static ServerBuilder builder() {
        return new ServerBuilder();
    }

    /** Stops the server if it runs, starts it, and waits until it answers. Earlier drivers are closed. */
    public void restart() throws IOException, InterruptedException {
        stop();
        Ports.requireFree("Bolt", boltPort);
        if (httpPort != null) {
            Ports.requireFree("HTTP", httpPort);
        }
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(consoleLog().toFile()))
                .start();
        driver = password == null ? connect(AuthTokens.none()) : connectAs(ADMIN, password);
        Instant deadline = Instant.now().plus(START_LIMIT);
        while (!answers()) {
            if (process().waitFor(100, MILLISECONDS)) {
                throw new IOException("Neo4j exited while starting. Its last output:\n" + home.lastOutput());
            }
            if (Instant.now().isAfter(deadline)) {
                throw new IOException("Neo4j did not start in time. Its last output:\n" + home.lastOutput());
            }
        }
    }

    /** Shuts down cleanly, or by force if that takes over a minute. */
    public void stop() {
        closeDriver();
        Process child = process;
        if (child != null) {
            // Through the handle: Process.destroy also closes standard input, which makes Tether halt the child.
            child.toHandle().destroy();
            child.onExit()
                    .completeOnTimeout(child, STOP_LIMIT.toSeconds(), SECONDS)
                    .join();
        }
        kill();
    }

    /** Ends the server as {@code kill -9} does. */
    public void kill() {
        Process child = process;
        if (child != null) {
            child.destroyForcibly().onExit().join();
        }
        closeDriver();
    }

    /** Blocks until the server ends, and returns its exit status. */
    public int awaitExit() throws InterruptedException {
        return process().waitFor();
    }

    /** The administrator's driver, which this server closes. */
    public Driver driver() {
        return Objects.requireNonNull(driver, "The server is not running");
    }

    /** A new driver, which the caller closes. */
    public Driver connectAs(String user, String userPassword) {
        return connect(AuthTokens.basic(user, userPassword));
    }

    public List<Record> query(String cypher) {
        return query(cypher, Map.of());
    }

    /** Runs one auto-commit query, with no retry. */
    public List<Record> query(String cypher, Map<String, Object> parameters) {
        try (Session session = driver().session(SessionConfig.forDatabase("neo4j"))) {
            Result result = session.run(cypher, parameters);
            List<Record> rows = result.list();
            for (GqlStatusObject status : result.consume().gqlStatusObjects()) {
                if (status instanceof GqlNotification notification
                        && notification.classification().equals(Optional.of(NotificationClassification.DEPRECATION))) {
                    deprecationsByQuery.put(cypher, notification.statusDescription());
                }
            }
            return rows;
        }
    }

    /** Each text passed to {@link #query} that raised a deprecation notification, with that notification. */
    public Map<String, String> getDeprecations() {
        return Map.copyOf(deprecationsByQuery);
    }

    public String boltUri() {
        return "bolt://" + Ports.address(boltPort);
    }

    public String httpUri() {
        return "http://" + Ports.address(Objects.requireNonNull(httpPort, "HTTP is off"));
    }

    /** Without a password, Browser connects by itself. */
    public String browserUrl() {
        return httpUri() + "/browser/?dbms=" + boltUri() + (password == null ? "&preselectAuthMethod=NO_AUTH" : "");
    }

    public long pid() {
        return process().pid();
    }

    public Path home() {
        return home.folder();
    }

    /** Standard output and error, where the JVM reports its own trouble. */
    public Path consoleLog() {
        return home.consoleLog();
    }

    /** Where procedures log. */
    public Path userLog() {
        return home.userLog();
    }

    /** Where the plugin loader warns. */
    public Path debugLog() {
        return home.logs().resolve("debug.log");
    }

    /** Stops the server, and deletes its home if that is temporary. */
    @Override
    public void close() throws IOException {
        stop();
        home.close();
        try {
            Runtime.getRuntime().removeShutdownHook(exitHook);
        } catch (IllegalStateException alreadyExiting) {
            // The hook is running and does the same.
        }
    }

    private void releaseOnExit() {
        try {
            close();
        } catch (IOException e) {
            System.err.println("Could not delete " + home() + ": " + e.getMessage());
        }
    }

    private boolean answers() {
        if (!Ports.isListening(boltPort) || (httpPort != null && !Ports.isListening(httpPort))) {
            return false;
        }
        try {
            query("RETURN 1");
            return true;
        } catch (AuthenticationException firstStart) {
            replaceFactoryPassword();
            return false;
        } catch (ServiceUnavailableException | TransientException stillStarting) {
            return false;
        }
    }

    private void replaceFactoryPassword() {
        try (Driver factory = connectAs(ADMIN, "neo4j");
                Session system = factory.session(SessionConfig.forDatabase("system"))) {
            Map<String, Object> parameters = Map.of("password", Objects.requireNonNull(password));
            system.run("ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $password", parameters)
                    .consume();
        }
    }

    private Driver connect(AuthToken token) {
        return GraphDatabase.driver(
                boltUri(), token, Config.builder().withTelemetryDisabled(true).build());
    }

    private synchronized void closeDriver() {
        Driver open = driver;
        driver = null;
        if (open != null) {
            open.close();
        }
    }

    private Process process() {
        return Objects.requireNonNull(process, "The server has not been started");
    }
}
