package dev.kith.sandbox;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Other programs that tests run. */
final class Programs {
    private Programs() {}

    /** The first of these on the PATH. Without any the test is skipped, or fails where {@code .ci/run} runs it. */
    static String find(String... names) {
        Optional<Path> found = Stream.of(names)
                .flatMap(name -> Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
        if (found.isEmpty()) {
            String absence = names[0] + " is not on the PATH";
            assertThat(System.getenv("KITH_CI")).as(absence).isNull();
            // Maven counts skipped tests, but does not print the reason.
            System.err.println("Skipping a test, because " + absence + ".");
            abort(absence);
        }
        return found.orElseThrow().toString();
    }

    /** Installs the folder's locked packages, and gives what the script printed. */
    static String node(Path folder, Map<String, String> environment, String script)
            throws IOException, InterruptedException {
        String node = find("node");
        run(folder, Map.of(), find("npm"), "ci", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund");
        return run(folder, environment, node, script);
    }

    /** Gives what the command printed, and fails if it does. */
    static String run(Path folder, Map<String, String> environment, String... command)
            throws IOException, InterruptedException {
        Path output = Files.createTempFile("kith-test-", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            boolean ended = process.waitFor(5, MINUTES);
            String printed = Files.readString(output);
            assertThat(ended && process.exitValue() == 0)
                    .withFailMessage("%s failed:%n%s", String.join(" ", command), printed)
                    .isTrue();
            return printed;
        } finally {
            process.destroy();
            Files.delete(output);
        }
    }
}
