package dev.kith.embed.structural;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.floats.FloatList;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LogBinsTest {
    private static final float[] VALUES = {8, 7, 6, 5, 4, 3, 2, 1};

    @Test
    void eachBinTakesItsFractionOfWhatIsLeftWithTies() {
        assertThat(LogBins.of(VALUES, 0.5)).containsExactly(3, 2, 1, 1, 0, 0, 0, 0);
        assertThat(LogBins.tops(VALUES, 0.25)).containsExactly(2, 4, 5, 6, 7, 8);
        assertThat(LogBins.of(new float[] {1, 1, 1, 2}, 0.5)).containsExactly(0, 0, 0, 1);
    }

    @Test
    void storedTopsBinOtherValuesAndClampAtBothEnds() {
        assertThat(LogBins.of(new float[] {-5, 4, 4.5f, 99}, LogBins.tops(VALUES, 0.5)))
                .containsExactly(0, 0, 1, 3);
    }

    @Property(tries = 100, seed = "1")
    void topsAreThoseOfASortedList(@ForAll long seed) {
        Random random = new Random(seed);
        float[] values = new float[1 + random.nextInt(3000)];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float)
                    (random.nextBoolean() ? Math.rint(random.nextGaussian()) : Math.pow(random.nextGaussian(), 5));
        }
        List<Float> left = new ArrayList<>(FloatList.of(values));
        left.sort(null);
        for (float top : LogBins.tops(values, 0.3)) {
            assertThat(top + 0f).isEqualTo(left.get((int) Math.ceil(0.3 * left.size()) - 1) + 0f);
            left.removeIf(value -> value <= top);
        }
        assertThat(left).isEmpty();
    }

    @Test
    void aTinyFractionStillFitsAByte() {
        float[] values = new float[1000];
        for (int i = 0; i < values.length; i++) {
            values[i] = i;
        }
        float[] tops = LogBins.tops(values, 1e-6);
        assertThat(tops).hasSize(LogBins.MAX_BINS).endsWith(999);
        assertThat(LogBins.of(values, tops)).isSorted().endsWith(127);
    }
}
