package dev.kith.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.method.Config;
import dev.kith.method.Embedder;
import dev.kith.testing.Graphs;
import dev.kith.testing.TestGraph;
import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the method that the architecture page shows, from the page's own text. */
class ExampleMethodTest {
    @TempDir
    Path folder;

    @Test
    void aCliquesCoreNumberReachesAlongItsTailOneHopAColumn() throws Exception {
        TestGraph lollipop = Graphs.clique(4).beside(TestGraph.of(3));
        lollipop.link(3, 4);
        lollipop.link(4, 5);
        lollipop.link(5, 6);

        compile(Page.of("docs/architecture.md").blocks("java").get(0).code());

        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            Embedder method = loader.loadClass("dev.kith.embed.structural.CoreReach")
                    .asSubclass(Embedder.class)
                    .getConstructor()
                    .newInstance();
            assertThat(method.width(Config.DEFAULTS)).hasValue(3);
            assertThat(lollipop.run(method, Config.DEFAULTS).rows()).isDeepEqualTo(new float[][] {
                {3, 3, 3}, {3, 3, 3}, {3, 3, 3}, {3, 3, 3}, {1, 3, 3}, {1, 1, 3}, {1, 1, 1}
            });
        }
    }

    private void compile(String source) throws Exception {
        Path file = Files.writeString(folder.resolve("CoreReach.java"), source);
        String[] arguments = {
            "-proc:none",
            "-encoding",
            "UTF-8",
            "-cp",
            System.getProperty("java.class.path"),
            "-d",
            folder.toString(),
            file.toString()
        };
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments);
        assertThat(status).as(messages.toString(UTF_8)).isZero();
    }
}
