package dev.kith.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.runtime.Seeds;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RowSampleTest {
    @Property(tries = 20, seed = "1")
    void theOrderDependsOnValuesAndSeedAlone(@ForAll long seed, @ForAll @IntRange(min = 30, max = 300) int count) {
        float[][] rows = Matrices.random(count, 3, seed);
        float[][] moved = Arrays.stream(Seeds.permutation(seed, count + 5))
                .mapToObj(row -> row < count ? rows[row] : null)
                .toArray(float[][]::new);
        float[][] shuffled = shuffle(rows, 1);
        assertThat(Arrays.asList(shuffled)).containsExactlyInAnyOrder(rows);
        assertArrayEquals(shuffled, shuffle(moved, 1));
        assertThat(shuffle(rows, 2)).isNotEqualTo(shuffled);
    }

    @Test
    void thinningKeepsTheShareOfRepeatedRowsAndEachColumnsHighest() {
        float[][] rows = IntStream.range(0, 10_000)
                .mapToObj(row -> new float[] {row % 4 == 0 ? 1 : 0, row == 77 ? 9 : 0})
                .toArray(float[][]::new);
        float[][] sample = Jobs.run(job -> RowSample.thin(RowSample.shuffle(rows, 1, job), 100, job));
        assertThat(Arrays.asList(sample)).hasSizeBetween(100, 102).contains(rows[77]);
        assertThat(Arrays.stream(sample).filter(row -> row[0] == 1)).hasSizeBetween(24, 27);
    }

    private static float[][] shuffle(float[][] rows, long seed) {
        return Jobs.run(job -> RowSample.shuffle(rows, seed, job));
    }
}
