package dev.kith.sandbox.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Where the build left the parts of a server. */
public final class Installation {
    private Installation() {}

    /** The root of the source tree: the system property {@code kith.root}, else the working directory. */
    public static Path root() {
        return Path.of(System.getProperty("kith.root", "")).toAbsolutePath();
    }

    /** The system property {@code kith.jar}, else the jar that the build makes. */
    public static Path kithJar() {
        String chosen = System.getProperty("kith.jar");
        return chosen == null ? root().resolve("procedures/target/kith.jar") : Path.of(chosen);
    }

    /** Public graphs for tests and benchmarks: the system property {@code kith.data}. The folder may be absent. */
    public static Path data() {
        String chosen = System.getProperty("kith.data");
        return (chosen == null ? root().resolve("../shared/data") : Path.of(chosen)).normalize();
    }

    public static Path java() {
        return Path.of(System.getProperty("java.home"), "bin", "java");
    }

    /** Neo4j Community and Neo4j Browser. */
    public static List<Path> neo4jClassPath() {
        return classPath(Installation.class, "neo4j.classpath");
    }

    /** Reads a resource that Maven's {@code dependency:build-classpath} wrote beside a class. */
    public static List<Path> classPath(Class<?> neighbour, String resource) {
        try (InputStream in = neighbour.getResourceAsStream(resource)) {
            Objects.requireNonNull(in, resource + " is missing; build with Maven");
            return Arrays.stream(new String(in.readAllBytes(), UTF_8).strip().split(File.pathSeparator))
                    .map(Path::of)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Path locationOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
