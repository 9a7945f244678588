package dev.kith.sandbox.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import dev.kith.sandbox.demo.Findings;
import dev.kith.sandbox.server.Server;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/** Fills the templates, which escape every value unless they put it in three braces. */
public final class Pages {
    private static final Mustache.Compiler TEMPLATES =
            Mustache.compiler().withLoader(name -> new StringReader(template(name)));

    private Pages() {}

    /** A page that needs no other file. */
    public static String report(Server server, List<Findings> findings) {
        List<Chapter> chapters =
                findings.stream().map(found -> new Chapter(server, found)).toList();
        return fill("report.html", Map.of("chapters", chapters));
    }

    /** Slides for {@code :play}. */
    public static String guide(Server server, Findings findings) {
        return fill("guide.html", new Chapter(server, findings));
    }

    static String fill(String name, Object values) {
        return TEMPLATES.compile(template(name)).execute(values);
    }

    private static String template(String name) {
        try {
            return IOUtils.resourceToString("/dev/kith/sandbox/page/" + name, UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
