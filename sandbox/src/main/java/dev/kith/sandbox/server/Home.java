package dev.kith.sandbox.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/** The folder of one server, laid out like a Neo4j installation. */
record Home(Path folder, boolean isTemporary) {
    private static final int SHOWN_LINES = 25;

    static Home temporary() throws IOException {
        return new Home(Files.createTempDirectory("kith-neo4j-"), true);
    }

    static Home kept(Path folder) {
        return new Home(folder.toAbsolutePath(), false);
    }

    Path conf() {
        return folder.resolve("conf");
    }

    Path plugins() {
        return folder.resolve("plugins");
    }

    Path logs() {
        return folder.resolve("logs");
    }

    Path consoleLog() {
        return logs().resolve("console.log");
    }

    Path userLog() {
        return logs().resolve("neo4j.log");
    }

    void install(Map<String, String> settings, List<Path> pluginJars) throws IOException {
        FileUtils.deleteDirectory(plugins().toFile());
        for (Path part : List.of(conf(), plugins(), logs())) {
            Files.createDirectories(part);
        }
        // Copies, so that a rebuild cannot change a jar under the running server.
        for (Path jar : pluginJars) {
            Files.copy(jar, plugins().resolve(jar.getFileName()));
        }
        List<String> lines = settings.entrySet().stream()
                .map(setting -> setting.getKey() + "=" + setting.getValue())
                .toList();
        Files.write(conf().resolve("neo4j.conf"), lines);
    }

    void copyData(Path dataFolder) throws IOException {
        FileUtils.copyDirectory(dataFolder.toFile(), folder.resolve("data").toFile());
    }

    /** The end of what Neo4j and its JVM said, without the frames of stack traces. */
    String lastOutput() throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path log : List.of(userLog(), consoleLog())) {
            if (Files.exists(log)) {
                new String(Files.readAllBytes(log), UTF_8)
                        .lines()
                        .filter(line -> !line.startsWith("\t"))
                        .forEach(lines::add);
            }
        }
        return String.join("\n", lines.subList(Math.max(0, lines.size() - SHOWN_LINES), lines.size()));
    }

    /** Synchronized because Ctrl-C brings the main thread and the exit hook here together. */
    synchronized void close() throws IOException {
        if (isTemporary) {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }
}
