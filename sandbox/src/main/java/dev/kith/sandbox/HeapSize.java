package dev.kith.sandbox;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The value of {@code --heap}. The JVM and Neo4j would answer a bad one late, and without naming the option. */
final class HeapSize {
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,6}(?:\\.\\d+)?) ?([mg])(?:i?b)?");
    private static final long LEAST_MEBIBYTES = 512;

    private HeapSize() {}

    static String forJvm(String typed) throws IOException {
        Matcher size = SIZE.matcher(typed.strip());
        long mebibytes = size.matches()
                ? Math.round(Double.parseDouble(size.group(1)) * (size.group(2).equalsIgnoreCase("g") ? 1024 : 1))
                : 0;
        if (mebibytes < LEAST_MEBIBYTES) {
            throw new IOException(
                    "--heap must be a size from %sm up, such as 4g, not '%s'.".formatted(LEAST_MEBIBYTES, typed));
        }
        return mebibytes + "m";
    }
}
