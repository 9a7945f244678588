package dev.kith.method;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
    private static final List<String> KEYS = List.of("walkLength", "k", "embeddingDimension", "embeddingProperty");

    @ParameterizedTest
    @CsvSource({
        "walkLenght, walkLength",
        "WALK_LENGTH, walkLength",
        "dimension, embeddingDimension",
        "embedingProperty, embeddingProperty",
        "K, k"
    })
    void aNearNameIsOffered(String typed, String meant) {
        assertThat(Words.suggest(typed, KEYS, "keys")).isEqualTo("Did you mean '" + meant + "'?");
    }

    @Test
    void otherwiseTheNamesAreListed() {
        assertThat(Words.suggest("colour", KEYS, "keys"))
                .isEqualTo("The keys are: embeddingDimension, embeddingProperty, k, walkLength.");
        assertThat(Words.suggest("colour", List.of(), "keys")).isEqualTo("There are no keys.");
    }

    @Test
    void longInputGivesAShortMessage() {
        List<String> many = IntStream.range(0, 1000).mapToObj(i -> "name" + i).toList();
        assertThat(Words.suggest("x".repeat(1_000_000), many, "labels"))
                .endsWith(" and more.")
                .hasSizeLessThan(400);
        assertThat(Words.show(new double[1000]))
                .startsWith("[0.0, 0.0")
                .endsWith("...")
                .hasSizeLessThan(100);
    }

    @Test
    void onlyTextStandsInQuotes() {
        assertThat(Stream.of("5", 5, new long[] {1, 2}).map(Words::show)).containsExactly("'5'", "5", "[1, 2]");
    }
}
