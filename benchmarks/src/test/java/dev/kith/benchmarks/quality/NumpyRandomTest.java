package dev.kith.benchmarks.quality;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The expected values are what {@code numpy.random.default_rng(seed).permutation(size)} prints. */
class NumpyRandomTest {
    @Test
    void permutesAsNumpyDoes() {
        assertThat(NumpyRandom.permutation(0, 12)).containsExactly(9, 2, 7, 4, 5, 11, 0, 3, 6, 10, 8, 1);
        assertThat(NumpyRandom.permutation(1, 12)).containsExactly(8, 11, 4, 7, 5, 0, 1, 9, 2, 10, 6, 3);
    }

    @Test
    void staysInStepOverThousandsOfDraws() {
        assertThat(NumpyRandom.permutation(0, 10_312)).startsWith(7430, 9793, 732, 4819, 10043);
        assertThat(NumpyRandom.permutation(19, 10_312)).startsWith(3333, 2494, 813, 2898, 3220);
    }
}
