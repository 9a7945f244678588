package dev.kith.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.testing.Jobs;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortsTest {
    @ParameterizedTest
    @CsvSource({"0, 1", "1, 1", "8191, 1000", "8192, 1", "70001, 3", "70001, 4000000000000000000"})
    void agreesWithTheJdk(int count, long bound) {
        long[] keys = Seeds.random(1, count).longs(count, -bound, bound).toArray();
        long[] expected = Arrays.stream(keys).sorted().toArray();

        long[] sorted = Jobs.run(3, 0, job -> Sorts.ascending(keys, job));

        assertThat(sorted).isEqualTo(expected);
    }
}
