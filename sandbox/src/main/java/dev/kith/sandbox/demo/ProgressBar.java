package dev.kith.sandbox.demo;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.kith.sandbox.server.Server;
import java.io.PrintWriter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Draws what Kith reports in {@code SHOW TRANSACTIONS} while a call runs. */
final class ProgressBar {
    private static final String STATUS =
            "SHOW TRANSACTIONS YIELD statusDetails WHERE statusDetails STARTS WITH 'kith.' RETURN statusDetails";
    private static final Pattern PHASE_AND_PERCENT = Pattern.compile("kith\\S*: (.*) (\\d{1,3})%");
    private static final String CLEAR_LINE = "\r\033[K";
    private static final int WIDTH = 30;
    private static final int POLL_MILLIS = 150;

    private final Server server;
    private final PrintWriter out;
    private final boolean visible;

    ProgressBar(Server server, PrintWriter out, boolean visible) {
        this.server = server;
        this.out = out;
        this.visible = visible;
    }

    <T> T during(Supplier<T> call) {
        if (!visible) {
            return call.get();
        }
        CompletableFuture<T> result = CompletableFuture.supplyAsync(call);
        CompletableFuture<Boolean> ended = result.handle((value, failure) -> true);
        try {
            while (!ended.copy()
                    .completeOnTimeout(false, POLL_MILLIS, MILLISECONDS)
                    .join()) {
                server.query(STATUS).forEach(row -> draw(render(row.get(0).asString())));
            }
            return result.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        } finally {
            draw("");
        }
    }

    static String render(String status) {
        Matcher parts = PHASE_AND_PERCENT.matcher(status);
        if (!parts.matches()) {
            return "  " + status;
        }
        int percent = Math.min(100, Integer.parseInt(parts.group(2)));
        int filled = WIDTH * percent / 100;
        return "  [" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] " + percent + "% " + parts.group(1);
    }

    private void draw(String text) {
        out.print(CLEAR_LINE + text);
        out.flush();
    }
}
