package dev.kith.neo4j.gds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles stand-ins for GDS at test time, because the layouts of its versions reuse class names. */
final class StandInCompiler {
    /** A resource holds many compilation units, each beginning with its package declaration. */
    private static final Pattern UNIT_START = Pattern.compile("(?m)^(?=package )");

    private static final Pattern TYPE_NAME = Pattern.compile("(?m)^public \\w+ (\\w+)");

    private StandInCompiler() {}

    /** Returns a loader of the classes in the resources {@code common.txt} and {@code <layout>.txt}. */
    static URLClassLoader compileLayout(String layout, Path outputDirectory) throws IOException {
        List<JavaFileObject> units = UNIT_START
                .splitAsStream(readResource("common") + readResource(layout))
                .skip(1)
                .map(StandInCompiler::createUnit)
                .toList();
        URL testClasses =
                StandInGraph.class.getProtectionDomain().getCodeSource().getLocation();
        List<String> options = List.of(
                "-proc:none",
                "-d",
                outputDirectory.toString(),
                "-cp",
                Path.of(URI.create(testClasses.toString())).toString());
        StringWriter diagnostics = new StringWriter();
        boolean isCompiled = ToolProvider.getSystemJavaCompiler()
                .getTask(diagnostics, null, null, options, null, units)
                .call();
        assertThat(isCompiled).as(diagnostics.toString()).isTrue();
        return new URLClassLoader(new URL[] {outputDirectory.toUri().toURL()}, StandInGraph.class.getClassLoader());
    }

    private static JavaFileObject createUnit(String source) {
        String typeName =
                TYPE_NAME.matcher(source).results().findFirst().orElseThrow().group(1);
        return SimpleJavaFileObject.forSource(URI.create("memory:/" + typeName + ".java"), source);
    }

    private static String readResource(String name) throws IOException {
        try (InputStream input = StandInCompiler.class.getResourceAsStream(name + ".txt")) {
            return new String(input.readAllBytes(), UTF_8);
        }
    }
}
