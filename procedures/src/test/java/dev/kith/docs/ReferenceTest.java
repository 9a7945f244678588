package dev.kith.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.testing.EmbeddedNeo4j;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class ReferenceTest {
    @Test
    void theReferenceMatchesTheDeclarations() throws IOException {
        Page page = Page.of("docs/reference.md");
        String generated;
        try (EmbeddedNeo4j neo4j = EmbeddedNeo4j.start()) {
            generated = Reference.generate(neo4j.getDatabase());
        }
        if (Boolean.getBoolean("kith.regenerate")) {
            Files.writeString(page.path(), generated);
        }

        assertThat(page.text().equals(generated))
                .withFailMessage("%s is out of date. Run: %s", page, Reference.COMMAND)
                .isTrue();
    }
}
