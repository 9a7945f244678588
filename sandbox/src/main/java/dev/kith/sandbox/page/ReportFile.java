package dev.kith.sandbox.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;

/** The place of a report. A file that is there already is replaced only if it begins as a report does. */
public record ReportFile(Path path) {
    private static final String OPENING = "<!DOCTYPE html>\n<!-- A Kith report. The next one may overwrite it. -->\n";

    public void requireWritable() throws IOException {
        boolean exists = Files.exists(path, NOFOLLOW_LINKS);
        if (exists && !holdsReport()) {
            throw refusal("it exists and is not a Kith report");
        }
        Path folder = Objects.requireNonNull(path.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder)) {
            throw refusal(folder + " is not a folder");
        }
        if (!Files.isWritable(exists ? path : folder)) {
            throw refusal("you may not write there");
        }
    }

    public void write(String html) throws IOException {
        requireWritable();
        Files.write(path, (OPENING + html).getBytes(UTF_8));
    }

    private boolean holdsReport() throws IOException {
        if (!Files.isRegularFile(path)) {
            return false;
        }
        byte[] expected = OPENING.getBytes(UTF_8);
        try (InputStream in = Files.newInputStream(path)) {
            return Arrays.equals(in.readNBytes(expected.length), expected);
        }
    }

    private IOException refusal(String cause) {
        return new IOException("The report cannot go to " + path + ": " + cause + ". Name another file with --report.");
    }
}
