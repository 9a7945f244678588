package dev.kith.sandbox;

import dev.kith.sandbox.demo.Demo;
import dev.kith.sandbox.demo.Example;
import dev.kith.sandbox.demo.Findings;
import dev.kith.sandbox.page.Pages;
import dev.kith.sandbox.page.ReportFile;
import dev.kith.sandbox.server.Server;
import dev.kith.sandbox.server.ServerBuilder;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The options and steps that the commands share. They differ in their ports and in what follows the demo. */
abstract class SandboxCommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    @Parameters(
            arity = "0..1",
            paramLabel = "FOLDER",
            description = "Holds nodes.csv (id) and edges.csv (source, target, perhaps weight), plain or gzipped."
                    + " Default: the karate club and a generated organisation.")
    @Nullable
    Path folder;

    @Option(names = "--bolt-port", paramLabel = "PORT", description = "The Bolt port; 0 picks a free one.")
    @Nullable
    Integer boltPort;

    @Option(names = "--http-port", paramLabel = "PORT", description = "The port of Neo4j Browser; 0 picks a free one.")
    @Nullable
    Integer httpPort;

    @Option(names = "--heap", paramLabel = "SIZE", description = "The server's heap. Default: ${DEFAULT-VALUE}.")
    String heap = "2g";

    @Option(names = "--no-vector", description = "Run without the JDK's vector module, and so without SIMD.")
    boolean noVector;

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Where to write the HTML report; only an earlier report is overwritten. Default: "
                    + DemoCommand.DEFAULT_REPORT + " for demo, none for serve.")
    @Nullable
    Path report;

    abstract ServerBuilder withDefaultPorts(ServerBuilder builder);

    abstract void run(ServerBuilder builder, List<Example> examples) throws IOException, InterruptedException;

    @Override
    public final Integer call() throws IOException, InterruptedException {
        String heapSize = HeapSize.forJvm(heap);
        if (report != null) {
            new ReportFile(report).requireWritable();
        }
        List<Example> examples = folder == null ? Example.builtIn() : List.of(Example.from(folder));

        ServerBuilder builder =
                withDefaultPorts(Server.builder()).heap(heapSize).vectorModule(!noVector);
        if (boltPort != null) {
            builder.boltPort(boltPort);
        }
        if (httpPort != null) {
            builder.httpPort(httpPort);
        }
        out().println("Starting Neo4j with Kith...");
        run(builder, examples);
        return 0;
    }

    /** Runs the main job on each graph, and writes the report if there is a place for it. */
    final List<Findings> demonstrate(Server server, List<Example> examples) throws IOException {
        List<Findings> findings = examples.stream()
                .map(example -> new Demo(server, example, out()).run())
                .toList();
        out().println();
        if (report != null) {
            new ReportFile(report).write(Pages.report(server, findings));
            out().println("Report with pictures: "
                    + report.toAbsolutePath().normalize().toUri());
        }
        return findings;
    }

    final PrintWriter out() {
        return Objects.requireNonNull(spec).commandLine().getOut();
    }
}
