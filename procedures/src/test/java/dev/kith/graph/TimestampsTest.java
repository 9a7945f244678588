package dev.kith.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.testing.Jobs;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimestampsTest {
    /** Three clusters of dates a nanosecond apart. Over a century, a double resolves only half a microsecond. */
    @ParameterizedTest
    @ValueSource(longs = {1, 86_400, 1_500_000_000})
    void doublesKeepTheOrderTheTiesAndTheDifferences(long secondsBetweenClusters) {
        SplittableRandom random = new SplittableRandom(1);
        long[] nanos = IntStream.range(0, 60)
                .mapToLong(i -> random.nextInt(3) * secondsBetweenClusters * 1_000_000_000 + random.nextInt(10))
                .toArray();
        Timestamps timestamps = new Timestamps(
                IntStream.range(0, 60)
                        .mapToDouble(i -> 1.7e9 + (double) Math.floorDiv(nanos[i], 1_000_000_000))
                        .toArray(),
                IntStream.range(0, 60)
                        .map(i -> (int) (nanos[i] % 1_000_000_000))
                        .toArray(),
                true);

        double[] times = Jobs.run(timestamps::toDoubles);

        for (int a = 0; a < times.length; a++) {
            for (int b = 0; b < times.length; b++) {
                assertThat(Double.compare(times[a], times[b])).isEqualTo(Long.compare(nanos[a], nanos[b]));
                assertThat(times[a] - times[b])
                        .isCloseTo((nanos[a] - nanos[b]) / 1e9, within(12 * Math.ulp(2.0 * secondsBetweenClusters)));
            }
        }
    }
}
