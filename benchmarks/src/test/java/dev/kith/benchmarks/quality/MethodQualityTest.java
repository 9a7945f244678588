package dev.kith.benchmarks.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.benchmarks.quality.MethodQuality.Assigned;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MethodQualityTest {
    /** Splitting each of two labels in two gives one bit over the mean of one and two. */
    @ParameterizedTest
    @CsvSource({"7733, 1", "0101, 0", "0000, 0", "0123, 0.6666666667"})
    void mutualInformationHasItsKnownValues(String groups, double expected) {
        double found = MethodQuality.mutualInformation(IntStream.range(0, 4)
                .mapToObj(node -> new Assigned(groups.charAt(node), node < 2 ? "a" : "b"))
                .toList());

        assertThat(found).isCloseTo(expected, within(1e-9));
    }
}
