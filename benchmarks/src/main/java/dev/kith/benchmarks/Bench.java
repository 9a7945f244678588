package dev.kith.benchmarks;

import dev.kith.benchmarks.quality.AnswerTable;
import dev.kith.benchmarks.quality.CommunityTable;
import dev.kith.benchmarks.quality.DiagnosisTable;
import dev.kith.benchmarks.quality.QualityTable;
import dev.kith.benchmarks.quality.RoleTable;
import dev.kith.benchmarks.setup.Database;
import dev.kith.benchmarks.setup.Dataset;
import dev.kith.benchmarks.setup.MethodCall;
import dev.kith.benchmarks.setup.Plugin;
import dev.kith.benchmarks.setup.Store;
import dev.kith.benchmarks.speed.SpeedTable;
import dev.kith.benchmarks.survey.ChoreTable;
import dev.kith.benchmarks.survey.MainJobTable;
import dev.kith.benchmarks.survey.Procedures;
import dev.kith.benchmarks.survey.StoppingTable;
import dev.kith.benchmarks.survey.Subject;
import dev.kith.benchmarks.survey.Survey;
import dev.kith.benchmarks.survey.SurveyTable;
import dev.kith.sandbox.Commands;
import dev.kith.sandbox.server.Installation;
import dev.kith.sandbox.server.Server;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The entry point of {@code ./kith bench}. Standard output is the Markdown report and nothing else. */
@Command(
        name = "kith bench",
        sortOptions = false,
        description = "Prints Kith's speed and quality beside those of Neo4j Graph Data Science (GDS), as Markdown.")
public final class Bench implements Callable<Integer> {
    /** In the order in which they are printed. */
    enum Table {
        SPEED,
        METHODS,
        CHORES,
        STOPPING,
        MAIN_JOB,
        QUALITY,
        ROLE_QUALITY,
        COMMUNITY_QUALITY,
        ANSWERS,
        DIAGNOSIS;

        String title() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    enum VectorModule {
        ON,
        OFF,
        BOTH;

        List<Boolean> settings() {
            return this == BOTH ? List.of(true, false) : List.of(this == ON);
        }
    }

    static final class RowNames implements Iterable<String> {
        static List<String> all() {
            Stream<String> rows = Stream.concat(SpeedTable.rowNames().stream(), QualityTable.rowNames().stream());
            return Stream.concat(Arrays.stream(Table.values()).map(Table::title), rows)
                    .toList();
        }

        @Override
        public Iterator<String> iterator() {
            return all().iterator();
        }
    }

    @Spec
    @Nullable
    CommandSpec spec;

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "ROW",
            completionCandidates = RowNames.class,
            description = "Whole tables or single rows: ${COMPLETION-CANDIDATES}.")
    List<String> only = new ArrayList<>();

    @Option(
            names = "--vector",
            paramLabel = "on|off|both",
            description = "The JDK's vector module. Default: both, a server each.")
    VectorModule vector = VectorModule.BOTH;

    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "Timed runs after the warm-up. Default: ${DEFAULT-VALUE}.")
    int runs = 3;

    @Option(
            names = "--methods",
            split = ",",
            paramLabel = "NAME",
            description = "Narrows the tables that have a row for each: a method, a job, job:method or a question.")
    List<String> methods = new ArrayList<>();

    @Option(
            names = "--seconds",
            paramLabel = "S",
            description = "In the table methods, each gets a graph that takes it this long. Default: ${DEFAULT-VALUE}.")
    double seconds = 1;

    @Option(names = "--skip-gds", description = "Measure Kith alone.")
    boolean skipGds;

    @Option(names = "--skip-kith", description = "Measure GDS alone.")
    boolean skipKith;

    @Option(names = "--jvm-arg", paramLabel = "FLAG", description = "A flag for the server's JVM; may be repeated.")
    List<String> jvmFlags = new ArrayList<>();

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Holds a folder per public graph. Default: ${DEFAULT-VALUE}.")
    Path data = Installation.data();

    @Option(
            names = "--serve",
            description = "Measure nothing; keep the benchmark's server up with its graphs, on free ports.")
    boolean serve;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    Bench() {}

    public static void main(String[] args) {
        System.exit(Commands.of(new Bench()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        checkOptions();
        PrintWriter out = commandLine().getOut();
        Servers servers = new Servers(plugins(), jvmFlags, commandLine().getErr());
        if (serve) {
            serve(servers, out);
        }
        out.println("Machine: " + Machine.describe() + ".");
        if (SpeedTable.rowNames().stream().anyMatch(selectedIn(Table.SPEED))) {
            for (boolean vectorModule : vector.settings()) {
                try (Server server = servers.on(Store.LARGE, vectorModule).start()) {
                    new SpeedTable(plugins(), runs, vectorModule)
                            .print(new Database(server, data), selectedIn(Table.SPEED), out);
                }
            }
        }
        if (isSelected(Table.METHODS, Table.CHORES, Table.STOPPING)) {
            survey(servers, out);
        }
        if (isSelected(Table.MAIN_JOB)) {
            mainJob(servers, out);
        }
        quality(servers, out);
        return 0;
    }

    private void survey(Servers servers, PrintWriter out) throws IOException, InterruptedException {
        boolean compares = vector == VectorModule.BOTH && isSelected(Table.METHODS);
        try (Server first = servers.on(Store.SHAPES, vector != VectorModule.OFF).start();
                Server second = compares ? servers.on(Store.SHAPES, false).start() : null) {
            Database database = new Database(first, data);
            Procedures procedures = new Procedures(database);
            List<Subject> subjects = procedures.subjects(methods);
            if (isSelected(Table.METHODS)) {
                List<Database> all = second == null ? List.of(database) : List.of(database, new Database(second, data));
                SurveyTable.print(subjects, new Survey.Setting(all, seconds, runs), out);
            }
            if (isSelected(Table.CHORES)) {
                ChoreTable.print(database, procedures, runs, out);
            }
            if (isSelected(Table.STOPPING)) {
                new StoppingTable(database, subjects).print(out);
            }
        }
    }

    private void mainJob(Servers servers, PrintWriter out) throws IOException, InterruptedException {
        MainJobTable table = new MainJobTable();
        try (Server server = servers.on(Store.LARGE, vector != VectorModule.OFF).start()) {
            table.measureLarge(new Database(server, data));
        }
        try (Server server = servers.on(Store.HUGE, vector != VectorModule.OFF).start()) {
            table.measureHuge(new Database(server, data));
        }
        table.print(out);
    }

    private void quality(Servers servers, PrintWriter out) throws IOException, InterruptedException {
        boolean besideGds = QualityTable.rowNames().stream().anyMatch(selectedIn(Table.QUALITY));
        if (!besideGds && !isSelected(Table.ROLE_QUALITY, Table.COMMUNITY_QUALITY, Table.ANSWERS, Table.DIAGNOSIS)) {
            return;
        }
        try (Server server = servers.empty(vector != VectorModule.OFF).start()) {
            Database database = new Database(server, data);
            if (besideGds) {
                new QualityTable(plugins()).print(database, selectedIn(Table.QUALITY), out);
            }
            if (isSelected(Table.ROLE_QUALITY)) {
                RoleTable.print(database, out);
            }
            if (isSelected(Table.COMMUNITY_QUALITY)) {
                new CommunityTable(database, chosenMethods(database), !skipGds).print(out);
            }
            if (isSelected(Table.ANSWERS)) {
                new AnswerTable(database, !skipGds).print(out);
            }
            if (isSelected(Table.DIAGNOSIS)) {
                new DiagnosisTable(database, chosenMethods(database), !skipGds).print(out);
            }
        }
    }

    private List<MethodCall> chosenMethods(Database database) {
        return new Procedures(database)
                .subjects(methods).stream()
                        .flatMap(subject -> Stream.ofNullable(subject.method()))
                        .toList();
    }

    private void checkOptions() {
        for (String name : only) {
            if (RowNames.all().stream().noneMatch(name::equalsIgnoreCase)) {
                throw new ParameterException(commandLine(), "No row is named '" + name + "'; see --only below.");
            }
        }
        if (runs < 1) {
            throw new ParameterException(commandLine(), "--runs must be at least 1.");
        }
        if (skipGds && skipKith) {
            throw new ParameterException(commandLine(), "--skip-gds with --skip-kith leaves nothing to measure.");
        }
    }

    private void serve(Servers servers, PrintWriter out) throws IOException, InterruptedException {
        try (Server server =
                servers.on(Store.LARGE, vector != VectorModule.OFF).httpPort(0).start()) {
            Database database = new Database(server, data);
            for (Dataset dataset : Dataset.values()) {
                out.println(dataset.title() + ": " + (database.load(dataset) ? "label " + dataset.label() : "absent"));
            }
            out.println("Process " + server.pid() + " in " + server.home());
            out.println("Neo4j Browser: " + server.browserUrl());
            throw new IOException("Neo4j ended with status " + server.awaitExit() + ".");
        }
    }

    private Predicate<String> selectedIn(Table table) {
        return row -> only.isEmpty()
                || only.stream().anyMatch(name -> name.equalsIgnoreCase(table.title()) || name.equalsIgnoreCase(row));
    }

    /** Whether any of these tables, which all need Kith, is wanted. */
    private boolean isSelected(Table... tables) {
        return !skipKith
                && Arrays.stream(tables).anyMatch(table -> selectedIn(table).test(table.title()));
    }

    private Set<Plugin> plugins() {
        return skipGds ? EnumSet.of(Plugin.KITH) : skipKith ? EnumSet.of(Plugin.GDS) : EnumSet.allOf(Plugin.class);
    }

    private CommandLine commandLine() {
        return Objects.requireNonNull(spec).commandLine();
    }
}
