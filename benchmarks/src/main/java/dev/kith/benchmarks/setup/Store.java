package dev.kith.benchmarks.setup;

import static java.util.stream.Collectors.joining;

import dev.kith.sandbox.graph.Loader;
import dev.kith.sandbox.server.Installation;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import org.apache.commons.io.FileUtils;

/**
 * Generated graphs as a Neo4j store, made once by the bulk importer and kept under {@code .kith/}. Servers start from a
 * copy, so whatever a run writes or leaves half done, the next one meets the same store.
 */
public enum Store {
    LARGE,
    /** Ten times {@link #LARGE}, under the same label. */
    HUGE,
    /** Every {@link GeneratedGraph}, with the random properties {@code noise}, {@code time} and {@code weight}. */
    SHAPES;

    private static final long SEED = 1;

    public List<GeneratedGraph> graphs() {
        return switch (this) {
            case LARGE -> List.of(new GeneratedGraph(Dataset.LARGE.label(), Shape.PLANTED, 500_000));
            case HUGE -> List.of(new GeneratedGraph(Dataset.LARGE.label(), Shape.PLANTED, 5_000_000));
            case SHAPES -> GeneratedGraph.all().toList();
        };
    }

    /** The data folder of the store, which is imported first if need be. */
    public Path dataFolder(PrintWriter log) throws IOException, InterruptedException {
        Path cache = Files.createDirectories(Installation.root().resolve(".kith"));
        Path store = cache.resolve(name().toLowerCase(Locale.ROOT));
        if (!Files.isDirectory(store)) {
            log.println("Generating graphs and importing them into " + store + "...");
            Path home = Files.createTempDirectory(cache, "import-");
            try {
                List<String> inputs = new ArrayList<>();
                for (GeneratedGraph graph : graphs()) {
                    inputs.addAll(writeCsv(graph, home));
                }
                runImporter(inputs, home);
                Files.move(home.resolve("data"), store);
            } finally {
                FileUtils.deleteDirectory(home.toFile());
            }
        }
        return store;
    }

    /** Gives the importer's arguments for the two files. */
    private List<String> writeCsv(GeneratedGraph graph, Path folder) throws IOException {
        Shape.Generated drawn = graph.shape().generate(graph.size(), SEED);
        SplittableRandom random = new SplittableRandom(SEED);
        String label = graph.label();
        boolean withProperties = this == SHAPES;
        try (Writer nodes = Files.newBufferedWriter(folder.resolve(label + ".nodes"))) {
            nodes.write("id:ID(" + label + "),label:long" + (withProperties ? ",noise:float[]\n" : "\n"));
            for (int node = 0; node < drawn.blockOf().length; node++) {
                nodes.write(node + "," + drawn.blockOf()[node] + (withProperties ? noise(random) : "") + "\n");
            }
        }
        try (Writer edges = Files.newBufferedWriter(folder.resolve(label + ".edges"))) {
            edges.write(":START_ID(" + label + "),:END_ID(" + label + ")");
            edges.write(withProperties ? ",time:long,weight:float\n" : "\n");
            for (long edge : drawn.edges()) {
                edges.write(Shape.source(edge) + "," + Shape.target(edge));
                edges.write(withProperties ? timeAndWeight(random) + "\n" : "\n");
            }
        }
        // The importer refuses a path without a parent directory.
        return List.of(
                "--nodes=" + label + "=./" + label + ".nodes",
                "--relationships=" + Loader.RELATIONSHIP_TYPE + "=./" + label + ".edges");
    }

    private static String noise(SplittableRandom random) {
        return random.doubles(Dataset.NOISE_WIDTH)
                .mapToObj(value -> Float.toString((float) value))
                .collect(joining(";", ",", ""));
    }

    private static String timeAndWeight(SplittableRandom random) {
        return "," + random.nextInt(1_000_000) + "," + (float) Math.exp(2 * random.nextGaussian());
    }

    private static void runImporter(List<String> inputs, Path home) throws IOException, InterruptedException {
        Path conf = Files.createDirectories(home.resolve("conf"));
        Files.writeString(conf.resolve("neo4j.conf"), "db.tx_log.preallocate=false\n");
        Path output = home.resolve("import.log");
        List<String> command = new ArrayList<>(List.of(
                Installation.java().toString(),
                "-Xmx2g",
                "--enable-native-access=ALL-UNNAMED",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--add-opens=java.base/java.io=ALL-UNNAMED",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "-cp",
                Installation.neo4jClassPath().stream().map(Path::toString).collect(joining(File.pathSeparator))));
        command.addAll(List.of("org.neo4j.cli.AdminTool", "database", "import", "full", "neo4j", "--id-type=integer"));
        command.addAll(inputs);
        ProcessBuilder importer = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        importer.environment().put("NEO4J_HOME", home.toString());
        importer.environment().put("NEO4J_CONF", conf.toString());
        if (importer.start().waitFor() != 0) {
            throw new IOException("Neo4j's bulk importer failed:\n" + Files.readString(output));
        }
    }
}
