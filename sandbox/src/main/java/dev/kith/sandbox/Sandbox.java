package dev.kith.sandbox;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code ./kith demo} and {@code ./kith serve}. */
@Command(
        name = "kith",
        subcommands = {DemoCommand.class, ServeCommand.class})
public final class Sandbox {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    Sandbox() {}

    public static void main(String[] args) {
        System.exit(Commands.of(new Sandbox()).execute(args));
    }
}
