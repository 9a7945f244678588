package dev.kith.sandbox.server;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Describes a {@link Server}. By default: a stock Neo4j with Kith, a temporary home, a free port and no login. */
public final class ServerBuilder {
    /** What the neo4j.conf of a Neo4j installation passes to the JVM. */
    private static final List<String> STOCK_JVM_FLAGS = List.of(
            "-XX:+UseG1GC",
            "-XX:-OmitStackTraceInFastThrow",
            "-XX:+AlwaysPreTouch",
            "-XX:+UnlockExperimentalVMOptions",
            "-XX:+TrustFinalNonStaticFields",
            "-XX:+DisableExplicitGC",
            "-XX:FlightRecorderOptions=stackdepth=256",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:+DebugNonSafepoints",
            "-Djdk.nio.maxCachedBufferSize=1024",
            "-Dio.netty.tryReflectionSetAccessible=true",
            "-Dlog4j2.disable.jmx=true",
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow",
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "--add-opens=java.base/java.io=ALL-UNNAMED",
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED");

    private static final String MAIN_CLASS = "org.neo4j.server.Neo4jCommunity";

    private final List<String> jvmFlags = new ArrayList<>();
    private final List<Path> plugins = new ArrayList<>();
    private final Map<String, String> settings = new LinkedHashMap<>();
    private @Nullable Path home;
    private @Nullable Path initialData;
    private @Nullable Path kithJar = Installation.kithJar();

    private List<Path> classPath = Installation.neo4jClassPath();

    private String heap = "2g";
    private boolean vectorModule = true;
    private @Nullable String password;
    private int boltPort;
    private @Nullable Integer httpPort;

    ServerBuilder() {}

    /** A home that outlives the server. Its data is kept; its conf and plugins folders are written anew. */
    public ServerBuilder home(Path folder) {
        home = folder;
        return this;
    }

    /** Starts from a copy of another home's data folder. */
    public ServerBuilder copyDataFrom(Path dataFolder) {
        initialData = dataFolder;
        return this;
    }

    /** As for {@code -Xmx}, such as {@code 512m}. */
    public ServerBuilder heap(String size) {
        heap = size;
        return this;
    }

    public ServerBuilder jvmFlags(List<String> flags) {
        jvmFlags.addAll(flags);
        return this;
    }

    /** Replaces Neo4j's own jars. Plugins still come before them. */
    public ServerBuilder classPath(List<Path> jars) {
        classPath = List.copyOf(jars);
        return this;
    }

    /** Adds or replaces a line of neo4j.conf. */
    public ServerBuilder setting(String name, String value) {
        settings.put(name, value);
        return this;
    }

    /** Turns authentication on, with this password (eight characters or more) for {@link Server#ADMIN}. */
    public ServerBuilder authentication(String adminPassword) {
        password = adminPassword;
        return this;
    }

    public ServerBuilder vectorModule(boolean enabled) {
        vectorModule = enabled;
        return this;
    }

    public ServerBuilder kithJar(Path jar) {
        kithJar = jar;
        return this;
    }

    public ServerBuilder withoutKith() {
        kithJar = null;
        return this;
    }

    public ServerBuilder plugins(List<Path> jars) {
        plugins.addAll(jars);
        return this;
    }

    /** Zero picks a free port. */
    public ServerBuilder boltPort(int port) {
        boltPort = port;
        return this;
    }

    /** Turns HTTP and Neo4j Browser on. Zero picks a free port. */
    public ServerBuilder httpPort(int port) {
        httpPort = port;
        return this;
    }

    /** Starts the server and waits until it answers. */
    public Server start() throws IOException, InterruptedException {
        int bolt = Ports.requireFree("Bolt", boltPort);
        Integer http = httpPort == null ? null : Ports.requireFree("HTTP", httpPort);
        if (http != null && http == bolt) {
            throw new IOException("Bolt and HTTP cannot share port " + bolt + ". Give each its own.");
        }
        List<Path> allPlugins = allPlugins();
        Home folder = home == null ? Home.temporary() : Home.kept(home);
        Server server = new Server(folder, command(folder), bolt, http, password);
        try {
            folder.install(configuration(bolt, http), allPlugins);
            if (initialData != null) {
                folder.copyData(initialData);
            }
            server.restart();
            return server;
        } catch (IOException | InterruptedException | RuntimeException e) {
            server.close();
            throw e;
        }
    }

    private List<Path> allPlugins() throws IOException {
        List<Path> all = new ArrayList<>(plugins);
        if (kithJar != null) {
            if (!Files.isRegularFile(kithJar)) {
                throw new IOException("There is no plugin at " + kithJar + ". Build it: mvn -DskipTests package");
            }
            all.add(kithJar);
        }
        return all;
    }

    private Map<String, String> configuration(int bolt, @Nullable Integer http) {
        Map<String, String> all = new LinkedHashMap<>();
        all.put("server.default_listen_address", Ports.LOOPBACK);
        all.put("server.default_advertised_address", Ports.LOOPBACK);
        all.put("server.bolt.enabled", "true");
        all.put("server.bolt.listen_address", Ports.address(bolt));
        all.put("server.bolt.advertised_address", Ports.address(bolt));
        all.put("server.http.enabled", String.valueOf(http != null));
        if (http != null) {
            all.put("server.http.listen_address", Ports.address(http));
            all.put("server.http.advertised_address", Ports.address(http));
        }
        all.put("dbms.security.auth_enabled", String.valueOf(password != null));
        all.put("dbms.usage_report.enabled", "false");
        all.put("client.allow_telemetry", "false");
        all.put("server.bolt.telemetry.enabled", "false");
        all.put("server.fleet_discovery.enabled", "false");
        all.put("dbms.fleet_manager.enabled", "false");
        all.put("db.query.default_language", "CYPHER_25");
        all.put("server.memory.pagecache.size", "512m");
        // Else every throwaway server would claim half a gigabyte of disk at once.
        all.put("db.tx_log.preallocate", "false");
        all.putAll(settings);
        return all;
    }

    private List<String> command(Home folder) {
        List<String> entries = new ArrayList<>();
        entries.add(folder.plugins() + File.separator + "*");
        entries.add(folder.conf() + File.separator + "*");
        classPath.forEach(jar -> entries.add(jar.toString()));
        entries.add(Installation.locationOf(Tether.class).toString());

        List<String> command = new ArrayList<>(List.of(Installation.java().toString(), "-Xms" + heap, "-Xmx" + heap));
        command.addAll(STOCK_JVM_FLAGS);
        if (vectorModule) {
            command.add("--add-modules=jdk.incubator.vector");
        }
        // Set by the build's tests alone, whose servers live too briefly for touching the heap ahead to pay.
        Optional.ofNullable(System.getProperty("kith.compilerDirectives"))
                .ifPresent(
                        file -> command.addAll(List.of("-XX:CompilerDirectivesFile=" + file, "-XX:-AlwaysPreTouch")));
        command.addAll(jvmFlags);
        command.addAll(List.of("-cp", String.join(File.pathSeparator, entries), Tether.class.getName(), MAIN_CLASS));
        command.addAll(List.of("--home-dir=" + folder.folder(), "--config-dir=" + folder.conf()));
        return command;
    }
}
