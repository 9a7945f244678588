package dev.kith.analysis.anomaly;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class QuantilesTest {
    @Property(tries = 40, seed = "1")
    void agreeWithSorting(@ForAll long seed) {
        Random random = new Random(seed);
        float[] values = new float[2 + random.nextInt(12_000)];
        for (int i = 0; i < values.length; i++) {
            values[i] = random.nextBoolean() ? random.nextInt(-1, 2) : (float) random.nextGaussian();
        }
        float[] sorted = Arrays.copyOfRange(values, 1, values.length);
        Arrays.sort(sorted);

        for (double share : new double[] {0, 0.05, 0.5, random.nextDouble(), 1}) {
            assertThat(Quantiles.of(values, 1, values.length, share))
                    .isEqualTo(Quantiles.of(values, i -> i > 0, share))
                    .isEqualTo((double) sorted[(int) Math.round(share * (sorted.length - 1))]);
        }
    }
}
