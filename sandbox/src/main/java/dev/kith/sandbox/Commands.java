package dev.kith.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileSystemException;
import org.neo4j.driver.exceptions.Neo4jException;
import picocli.CommandLine;

/** The manners that all commands share: UTF-8 output, and expected failures as one message with no stack trace. */
public final class Commands {
    private Commands() {}

    public static CommandLine of(Object command) {
        return new CommandLine(command)
                .setOut(new PrintWriter(System.out, true, UTF_8))
                .setErr(new PrintWriter(System.err, true, UTF_8))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, commandLine, parsed) -> report(failure, commandLine));
    }

    private static int report(Exception failure, CommandLine commandLine) throws Exception {
        if (isExiting()) {
            return 1;
        }
        if (!(failure instanceof IOException || failure instanceof Neo4jException)) {
            throw failure;
        }
        // The message of a file system error is only a path; its class is the cause.
        String message = failure instanceof FileSystemException ? failure.toString() : failure.getMessage();
        commandLine.getErr().println("kith: " + message);
        return 1;
    }

    /** After Ctrl-C the server is stopped under the running command, whose failure is then no news. */
    private static boolean isExiting() {
        try {
            Runtime.getRuntime().removeShutdownHook(new Thread(() -> {}));
            return false;
        } catch (IllegalStateException shutdownInProgress) {
            return true;
        }
    }
}
