package dev.kith.benchmarks.setup;

import static java.util.stream.Collectors.toSet;

import dev.kith.sandbox.server.Installation;
import dev.kith.sandbox.server.ServerBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Installs the open edition of GDS in a server, from its Maven artifacts. */
public final class Gds {
    private Gds() {}

    public static ServerBuilder addTo(ServerBuilder builder) {
        List<Path> neo4j = Installation.neo4jClassPath();
        Set<Path> inNeo4j = neo4j.stream().map(Gds::artifact).collect(toSet());
        List<Path> added = Installation.classPath(Gds.class, "gds.classpath").stream()
                .filter(jar -> !inNeo4j.contains(artifact(jar)))
                .toList();
        return builder.plugins(added.stream().filter(Gds::holdsProcedures).toList())
                .classPath(Stream.concat(neo4j.stream(), added.stream()).toList())
                .setting("dbms.security.procedures.unrestricted", "gds.*");
    }

    /** The repository folder above the version, so that Neo4j keeps its own version of a shared library. */
    private static Path artifact(Path jar) {
        return jar.resolve("../..").normalize();
    }

    /** Neo4j looks for procedures only in its plugins folder. */
    private static boolean holdsProcedures(Path jar) {
        return jar.getFileName().toString().startsWith("proc");
    }
}
