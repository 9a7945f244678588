package dev.kith.sandbox;

import dev.kith.sandbox.demo.Example;
import dev.kith.sandbox.demo.Findings;
import dev.kith.sandbox.page.GuideServer;
import dev.kith.sandbox.page.Pages;
import dev.kith.sandbox.server.Server;
import dev.kith.sandbox.server.ServerBuilder;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "serve",
        description = "Runs the demo, then stays up with Neo4j Browser and a guide to the graph, on ports 7687 and"
                + " 7474 by default. The database is temporary.")
class ServeCommand extends SandboxCommand {
    @Override
    ServerBuilder withDefaultPorts(ServerBuilder builder) {
        return builder.boltPort(7687).httpPort(7474);
    }

    @Override
    void run(ServerBuilder builder, List<Example> examples) throws IOException, InterruptedException {
        try (GuideServer guide = new GuideServer();
                Server server = guide.announceIn(builder).start()) {
            List<Findings> findings = demonstrate(server, examples);
            guide.serve(Pages.guide(server, findings.getLast()), server);
            out().println("Open Neo4j Browser, which starts with a guide to this graph:");
            out().println("  " + server.browserUrl());
            out().println("To see the guide again, enter:");
            out().println("  :play " + guide.url());
            out().println("Drivers connect to " + server.boltUri() + " with no authentication.");
            out().println("Ctrl-C stops the server and deletes its database.");
            stayUp(server);
        }
    }

    void stayUp(Server server) throws IOException, InterruptedException {
        throw new IOException("Neo4j ended with status " + server.awaitExit() + ".");
    }
}
