package dev.kith.benchmarks.survey;

import dev.kith.benchmarks.setup.Database;
import dev.kith.sandbox.server.Installation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.neo4j.driver.Session;
import org.neo4j.driver.SessionConfig;
import org.neo4j.driver.Transaction;

/** Watches what a call holds of a server's heap, by full collections at even intervals, and what it reserves. */
public final class HeapWatch {
    /** The server needs this, or a full collection would leave some garbage in place. */
    public static final String EXACT_COLLECTIONS = "-XX:MarkSweepDeadRatio=0";

    private static final Pattern LOGGED =
            Pattern.compile("Pause Full \\(Diagnostic Command\\) \\d+M->(\\d+)M\\S+ (\\d+)[.,]\\d+ms");
    private static final double SECONDS_PER_SAMPLE = 0.12;
    private static final int POLLS = 200;

    /**
     * What a call added to the heap and to the reservations that stood before it.
     *
     * @param seconds without the forced collections
     */
    record Usage(double seconds, long peakBytes, long reservedBytes) {}

    private record Pause(long heldBytes, double seconds) {}

    private final Database database;
    private final Path log;

    HeapWatch(Database database) throws IOException {
        this.database = database;
        log = database.server().home().resolve("gc.log");
        if (!Files.exists(log)) {
            command("VM.log output=" + log + " what=gc");
        }
    }

    /** Collects about {@code samples} times during a call that should take {@code expectedSeconds}. */
    Usage watch(String call, double expectedSeconds, int samples) throws IOException {
        long heldBefore = samples > 0 ? collect().heldBytes : 0;
        long availableBefore = available();
        // A brief call is repeated, so that the samples meet it at work.
        int repeats = (int) Math.ceil(SECONDS_PER_SAMPLE * (samples + 1) / expectedSeconds);
        String repeated = repeats == 1 ? call : "UNWIND range(1, " + repeats + ") AS run " + call;
        long start = System.nanoTime();
        CompletableFuture<Double> running = CompletableFuture.supplyAsync(() -> database.time(repeated));
        long peak = 0;
        long reserved = 0;
        double paused = 0;
        for (int taken = 0; !running.isDone(); ) {
            reserved = Math.max(reserved, availableBefore - available());
            double worked = (System.nanoTime() - start) / 1e9 - paused;
            if (samples > 0 && worked > (taken + 0.5) * repeats * expectedSeconds / samples) {
                Pause pause = collect();
                peak = Math.max(peak, pause.heldBytes - heldBefore);
                paused += running.isDone() ? 0 : pause.seconds;
                taken++;
            }
            LockSupport.parkNanos((long) (1e9 * expectedSeconds / POLLS));
        }
        return new Usage((running.join() - paused) / repeats, peak, reserved);
    }

    /** What a stream holds once it has given its first row: the whole result, which is often the peak. */
    long heldAtFirstRow(String stream) throws IOException {
        long heldBefore = collect().heldBytes;
        try (Session session = database.server()
                        .driver()
                        .session(SessionConfig.builder().withFetchSize(1).build());
                Transaction transaction = session.beginTransaction()) {
            transaction.run(stream).next();
            return collect().heldBytes - heldBefore;
        }
    }

    private Pause collect() throws IOException {
        command("GC.run");
        MatchResult last = LOGGED.matcher(Files.readString(log))
                .results()
                .reduce((earlier, later) -> later)
                .orElseThrow();
        return new Pause(Long.parseLong(last.group(1)) << 20, Long.parseLong(last.group(2)) / 1e3);
    }

    private void command(String command) throws IOException {
        String jcmd = Installation.java().resolveSibling("jcmd").toString();
        String pid = Long.toString(database.server().pid());
        Process ended = new ProcessBuilder(jcmd, "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", pid, command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start()
                .onExit()
                .join();
        if (ended.exitValue() != 0) {
            throw new IOException("jcmd could not reach the server.");
        }
    }

    private long available() {
        return database.query("CALL kith.version()")
                .get(0)
                .get("availableBytes")
                .asLong();
    }
}
