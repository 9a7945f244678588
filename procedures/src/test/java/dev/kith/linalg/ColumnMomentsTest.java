package dev.kith.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.kith.testing.Jobs;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ColumnMomentsTest {
    @Test
    void slabsAddUpToTheMomentsOfTheWhole() {
        int count = 5000;
        float[][] rows = new float[count][];
        Arrays.setAll(rows, row -> new float[] {1e7f + row, 0.1f, row % 10 == 0 ? 1 : 0});
        ColumnMoments moments = Jobs.run(job -> ColumnMoments.of(rows, job));

        assertThat(moments.mean(0)).isCloseTo(1e7 + (count - 1) / 2.0, withinPercentage(1e-10));
        assertThat(moments.variance(0)).isCloseTo((count * count - 1) / 12.0, withinPercentage(1e-7));
        assertThat(moments.variance(1)).isZero();
        assertThat(moments.nonZeros(2)).isEqualTo(count / 10);
    }
}
