package dev.kith.benchmarks.setup;

import java.io.PrintWriter;
import java.util.Collections;
import java.util.Locale;

/** A table printed row by row, so that a long run shows each result as it comes. */
public final class MarkdownTable {
    public static final String NOT_MEASURED = "-";

    private final PrintWriter out;
    private final int width;

    public MarkdownTable(PrintWriter out, String title, String... columns) {
        this.out = out;
        this.width = columns.length;
        out.println();
        out.println("## " + title);
        out.println();
        row(columns);
        row(Collections.nCopies(width, "---").toArray(String[]::new));
    }

    public void row(String... cells) {
        out.println("| " + String.join(" | ", cells) + " |");
    }

    public void skippedRow(String name, Dataset absent) {
        emptyRow(name, "skipped: no " + absent.title() + " in the data folder");
    }

    public void emptyRow(String name, String reason) {
        row(name, String.join(" | ", Collections.nCopies(width - 2, NOT_MEASURED)), reason);
    }

    public static String time(double seconds) {
        if (seconds < 0.9995) {
            return String.format(Locale.ROOT, seconds < 0.01 ? "%.1f ms" : "%.0f ms", 1000 * seconds);
        }
        return seconds < 600
                ? String.format(Locale.ROOT, seconds < 10 ? "%.2f s" : "%.1f s", seconds)
                : String.format(Locale.ROOT, "%.0f min", seconds / 60);
    }

    public static String factor(double factor) {
        return Double.isNaN(factor)
                ? NOT_MEASURED
                : String.format(Locale.ROOT, factor < 10 ? "%.2f×" : "%.1f×", factor);
    }

    public static String bytes(long bytes) {
        return bytes < 1 << 30
                ? String.format(Locale.ROOT, "%.0f MiB", bytes / 0x1p20)
                : String.format(Locale.ROOT, "%.1f GiB", bytes / 0x1p30);
    }

    public static String verdict(boolean met) {
        return met ? "met" : "**missed**";
    }
}
