package dev.kith.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs a command, and holds what it has printed so far. */
final class Console {
    private final StringWriter out = new StringWriter();

    Outcome run(Object command, String... args) {
        StringWriter err = new StringWriter();
        int status = Commands.of(command)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(args);
        return new Outcome(status, out(), err.toString());
    }

    String out() {
        return out.toString();
    }

    /** The first group of the first match. */
    String find(String regex) {
        Matcher match = Pattern.compile(regex).matcher(out());
        assertThat(match.find()).as("'%s' in %s", regex, out).isTrue();
        return match.group(1);
    }

    int percentWithCommonest(String words) {
        return Integer.parseInt(find("(\\d+)% of nodes have the commonest " + words));
    }
}
