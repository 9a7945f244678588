package dev.kith.sandbox;

import dev.kith.sandbox.demo.Example;
import dev.kith.sandbox.server.Server;
import dev.kith.sandbox.server.ServerBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "demo",
        description = "Finds roles and communities in a temporary Neo4j server on a free port, prints them,"
                + " writes a report with pictures and stops.")
final class DemoCommand extends SandboxCommand {
    static final String DEFAULT_REPORT = "kith-report.html";

    DemoCommand() {
        report = Path.of(DEFAULT_REPORT);
    }

    @Override
    ServerBuilder withDefaultPorts(ServerBuilder builder) {
        return builder.boltPort(0);
    }

    @Override
    void run(ServerBuilder builder, List<Example> examples) throws IOException, InterruptedException {
        try (Server server = builder.start()) {
            demonstrate(server, examples);
        }
        out().println("Done. To explore the results in Neo4j Browser, run serve in place of demo.");
    }
}
