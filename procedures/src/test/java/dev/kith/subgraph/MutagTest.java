package dev.kith.subgraph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.method.Config;
import dev.kith.registry.SubgraphRegistry;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each method at its defaults predicts which molecules are mutagens. Always saying yes is right for 0.665 of them. */
class MutagTest {
    private static final double CLEARLY_ABOVE_MAJORITY = 0.765;

    static Stream<Named<SubgraphEmbedder>> methods() {
        return SubgraphRegistry.EMBED.methods().stream()
                .map(method -> Named.of(method.declaration().name(), method));
    }

    @ParameterizedTest
    @MethodSource("methods")
    void withoutClasses(SubgraphEmbedder method) {
        Mutag mutag = Mutag.read();
        assertThat(mutag.accuracy(method, Mutag.BY_ELEMENT, 42, 2)).isGreaterThanOrEqualTo(CLEARLY_ABOVE_MAJORITY);
    }

    @Test
    void rgmOverSeveralSeeds() {
        Mutag mutag = Mutag.read();
        assertThat(LongStream.rangeClosed(1, 3)
                        .mapToDouble(seed -> mutag.accuracy(new Rgm(), Mutag.BY_ELEMENT, seed, 1))
                        .average()
                        .orElseThrow())
                .isGreaterThanOrEqualTo(0.85);
    }

    @Test
    void patchySanOnClassesThatItDidNotSee() {
        Config brief = Mutag.BY_ELEMENT.with(PatchySan.TRAINING.iterations(), 50);
        assertThat(Mutag.read().supervisedAccuracy(new PatchySan(), brief, 1))
                .isGreaterThanOrEqualTo(CLEARLY_ABOVE_MAJORITY);
    }
}
